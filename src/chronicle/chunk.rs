//! The parts of a file after its header. Each checksum carries on from the one before, so that none can be moved.

use std::ops::Range;

use byteorder::{ByteOrder, LittleEndian};
use serde::Serialize;
use strum::FromRepr;

use crate::Damage;
use crate::packing::pack;

/// A kind, a tick and a length.
const HEAD: usize = 9;
const CHECKSUM: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum Kind {
    /// The one value of a small file.
    Value = b'D',
    Label = b'L',
    View = b'V',
    Snapshot = b'S',
    Turns = b'T',
    End = b'E',
}

#[derive(Clone)]
pub struct Chunk {
    pub kind: Kind,
    pub tick: u32,
    /// Where its packed value lies in the file.
    pub value: Range<usize>,
}

/// Adds chunks to a file.
#[derive(Clone, Default)]
pub struct Writer {
    /// What has not yet been taken away to be stored.
    pub bytes: Vec<u8>,
    checksum: u32,
}

impl Writer {
    /// Adds some parts, and then the checksum so far.
    pub fn seal(&mut self, parts: &[&[u8]]) {
        for part in parts {
            self.checksum = carry(self.checksum, part);
            self.bytes.extend_from_slice(part);
        }
        self.bytes.extend(self.checksum.to_le_bytes());
    }

    pub fn add(&mut self, kind: Kind, tick: u32, value: &impl Serialize) -> Result<(), Damage> {
        pack(value).map(|packed| self.add_packed(kind, tick, &packed))
    }

    pub fn end(&mut self, tick: u32) {
        self.add_packed(Kind::End, tick, &[]);
    }

    fn add_packed(&mut self, kind: Kind, tick: u32, packed: &[u8]) {
        let mut head = [kind as u8; HEAD];
        LittleEndian::write_u32_into(&[tick, packed.len() as u32], &mut head[1..]);
        self.seal(&[&head, packed]);
    }
}

/// Takes a file apart from its start.
pub struct Reader<'a> {
    bytes: &'a [u8],
    /// The length of what has been found sound.
    pub sound: usize,
    checksum: u32,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, sound: 0, checksum: 0 }
    }

    /// The next bytes, if the checksum that follows them is right.
    pub fn unseal(&mut self, length: usize) -> Result<&'a [u8], Damage> {
        let (sealed, rest) = self.bytes[self.sound..].split_at_checked(length).ok_or(Damage::Truncated)?;
        let checksum = LittleEndian::read_u32(rest.get(..CHECKSUM).ok_or(Damage::Truncated)?);
        if checksum != carry(self.checksum, sealed) {
            return Err(Damage::Altered);
        }
        (self.sound, self.checksum) = (self.sound + length + CHECKSUM, checksum);
        Ok(sealed)
    }

    pub fn chunk(&mut self) -> Result<Chunk, Damage> {
        let start = self.sound + HEAD;
        let head = self.bytes.get(self.sound..start).ok_or(Damage::Truncated)?;
        let (tick, length) = (LittleEndian::read_u32(&head[1..]), LittleEndian::read_u32(&head[5..]) as usize);
        self.unseal(length.saturating_add(HEAD))?;
        let kind = Kind::from_repr(head[0]).ok_or_else(|| Damage::impossible("a chunk of an unknown kind"))?;
        Ok(Chunk { kind, tick, value: start..start + length })
    }

    /// Every chunk of a finished file, its end included.
    pub fn finish(mut self) -> Result<Vec<Chunk>, Damage> {
        let mut chunks = vec![self.chunk()?];
        while chunks.last().is_some_and(|last| last.kind != Kind::End) {
            chunks.push(self.chunk()?);
        }
        if self.sound == self.bytes.len() { Ok(chunks) } else { Err(Damage::Altered) }
    }

    /// A writer whose chunks follow those that have been read.
    pub fn carry_on(&self) -> Writer {
        Writer { bytes: Vec::new(), checksum: self.checksum }
    }
}

/// The value of the last chunk of a kind.
pub fn last_value<T: serde::de::DeserializeOwned>(bytes: &[u8], chunks: &[Chunk], kind: Kind) -> Result<T, Damage> {
    let chunk = chunks.iter().rfind(|chunk| chunk.kind == kind);
    crate::packing::unpack(&bytes[chunk.ok_or_else(|| Damage::impossible(format!("no {kind:?} chunk")))?.value.clone()])
}

fn carry(checksum: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
    hasher.update(bytes);
    hasher.finalize()
}
