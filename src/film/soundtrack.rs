//! The sound of a film, read apart from its pictures.

use std::io::{self, Read, Seek};

use crate::FilmError;
use crate::header::Stream;
use crate::riff::{Chunks, kind_for};

/// Reads as the body of a WAV file's `data` chunk does.
pub struct Soundtrack<R> {
    chunks: Chunks<R>,
    stream: Stream,
}

impl<R: Read + Seek> Soundtrack<R> {
    /// `None` for a silent film.
    pub fn open(source: R) -> Result<Option<Self>, FilmError> {
        let mut chunks = Chunks::new(source);
        Ok(Stream::find(&mut chunks, b"auds")?.map(|stream| Self { chunks, stream }))
    }

    /// The body of a WAV file's `fmt ` chunk.
    pub fn format(&self) -> &[u8] {
        &self.stream.format
    }
}

impl<R: Read + Seek> Read for Soundtrack<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.chunks.read(bytes)?;
            if count > 0 || bytes.is_empty() {
                return Ok(count);
            }
            loop {
                match self.chunks.next()? {
                    Some((tag, _)) if kind_for(self.stream.number, tag) == Some(*b"wb") => break,
                    Some(_) => {}
                    None => return Ok(0),
                }
            }
        }
    }
}
