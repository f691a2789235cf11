//! Walks the chunks of a RIFF file in order, stepping into lists. It needs no index, and trusts no list's length.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use byteorder::{ByteOrder, LE};

pub type Tag = [u8; 4];

pub struct Chunks<R> {
    source: BufReader<R>,
    /// What is unread of the present chunk, and then its padding.
    left: u64,
    padding: u64,
}

impl<R: Read + Seek> Chunks<R> {
    pub fn new(source: R) -> Self {
        Self { source: BufReader::new(source), left: 0, padding: 0 }
    }

    /// False if the file ends first.
    fn fill(&mut self, bytes: &mut [u8]) -> io::Result<bool> {
        match self.source.read_exact(bytes) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
            other => other.map(|()| true),
        }
    }

    /// The tag and length of the next chunk. A list comes as its kind, with no length.
    pub fn next(&mut self) -> io::Result<Option<(Tag, u32)>> {
        self.source.seek_relative((std::mem::take(&mut self.left) + std::mem::take(&mut self.padding)) as i64)?;
        let (mut tag, mut length) = ([0; 4], [0; 4]);
        if !self.fill(&mut tag)? || !self.fill(&mut length)? {
            return Ok(None);
        }
        if &tag == b"RIFF" || &tag == b"LIST" {
            return Ok(self.fill(&mut tag)?.then_some((tag, 0)));
        }
        let length = LE::read_u32(&length);
        (self.left, self.padding) = (length.into(), u64::from(length % 2));
        Ok(Some((tag, length)))
    }

    /// Reads as much of the present chunk as the file has, up to a limit.
    pub fn body(&mut self, limit: usize, into: &mut Vec<u8>) -> io::Result<()> {
        into.clear();
        self.take(limit as u64).read_to_end(into).map(drop)
    }

    /// Only between chunks, or at the head of a list.
    pub fn position(&mut self) -> io::Result<u64> {
        self.source.stream_position()
    }

    pub fn go_to(&mut self, position: u64) -> io::Result<()> {
        (self.left, self.padding) = (0, 0);
        self.source.seek(SeekFrom::Start(position)).map(drop)
    }
}

/// Reads the present chunk.
impl<R: Read> Read for Chunks<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.source.by_ref().take(self.left).read(bytes)?;
        self.left -= count as u64;
        Ok(count)
    }
}

/// What a chunk holds for a stream, such as `dc` or `wb`, if it belongs to that stream.
pub fn kind_for(stream: u8, tag: Tag) -> Option<[u8; 2]> {
    (tag[..2] == [b'0' + stream / 10, b'0' + stream % 10]).then_some([tag[2], tag[3]])
}
