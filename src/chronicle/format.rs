//! A kind of stored file, and the header that tells it from any other.

use std::path::Path;

use byteorder::{ByteOrder, LittleEndian};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::chunk::{Kind, Reader, Writer, last_value};
use crate::{Damage, StoreError, disk};

const MAGIC: &[u8; 4] = b"RCLF";
/// The magic, a tag and a version.
const HEADER: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub tag: [u8; 4],
    /// The version that is written. It and every earlier one are read.
    pub version: u32,
    /// The most bytes in a file.
    pub largest: usize,
}

/// Files that hold one value.
impl Format {
    /// Writes atomically, making the folder if need be.
    pub fn write(self, path: &Path, value: &impl Serialize) -> Result<(), StoreError> {
        disk::make_room_for(path)?;
        self.store(path, self.encode(value))
    }

    pub fn read<T: DeserializeOwned>(self, path: &Path) -> Result<T, StoreError> {
        self.load(path, |bytes| self.decode(&bytes))
    }

    pub fn encode(self, value: &impl Serialize) -> Result<Vec<u8>, Damage> {
        let mut writer = self.writer();
        writer.add(Kind::Value, 0, value)?;
        writer.end(0);
        self.check_size(&writer.bytes).map(|()| writer.bytes)
    }

    pub fn decode<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, Damage> {
        last_value(bytes, &self.reader(bytes)?.finish()?, Kind::Value)
    }
}

impl Format {
    pub(crate) fn writer(self) -> Writer {
        let mut writer = Writer::default();
        writer.seal(&[MAGIC, &self.tag, &self.version.to_le_bytes()]);
        writer
    }

    /// A reader that stands after the header.
    pub(crate) fn reader(self, bytes: &[u8]) -> Result<Reader<'_>, Damage> {
        if bytes.is_empty() {
            return Err(Damage::Empty);
        } else if !bytes.iter().zip(MAGIC.iter().chain(&self.tag)).all(|(found, wanted)| found == wanted) {
            return Err(Damage::Foreign);
        }
        self.check_size(bytes)?;
        // Before the checksum, which a later version may make differently.
        match LittleEndian::read_u32(bytes.get(HEADER - 4..HEADER).ok_or(Damage::Truncated)?) {
            version if version > self.version => Err(Damage::Newer(version)),
            _ => {
                let mut reader = Reader::new(bytes);
                reader.unseal(HEADER).map(|_| reader)
            }
        }
    }

    pub(crate) fn load<T>(
        self,
        path: &Path,
        decode: impl FnOnce(Vec<u8>) -> Result<T, Damage>,
    ) -> Result<T, StoreError> {
        decode(disk::read(&disk::open(path)?, path, self.largest)?).map_err(|damage| damage.in_file(path))
    }

    /// What could not be read back is not written.
    pub(crate) fn store(self, path: &Path, encoded: Result<Vec<u8>, Damage>) -> Result<(), StoreError> {
        let bytes = encoded.and_then(|bytes| self.check_size(&bytes).map(|()| bytes));
        disk::write_atomically(path, &bytes.map_err(|damage| damage.in_file(path))?)
    }

    fn check_size(self, bytes: &[u8]) -> Result<(), Damage> {
        if bytes.len() > self.largest { Err(Damage::TooLarge(self.largest)) } else { Ok(()) }
    }
}
