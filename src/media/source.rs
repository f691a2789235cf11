//! Where media is streamed from.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;

use formats::{ArchiveError, Files};

pub trait Reader: Read + Seek + Send {}

impl<R: Read + Seek + Send> Reader for R {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Memory(&'static [u8]),
    Inflated(Arc<[u8]>),
    File(PathBuf),
}

impl Source {
    /// A mod's loose file, or else the archive's entry.
    pub fn find(files: &Files, name: &str) -> Result<Self, ArchiveError> {
        match files.path(name) {
            Some(path) => Ok(Self::File(path.into())),
            None => Ok(match files.bytes(name).map_err(|_| ArchiveError::Missing(name.into()))? {
                Cow::Borrowed(bytes) => Self::Memory(bytes),
                Cow::Owned(bytes) => Self::Inflated(bytes.into()),
            }),
        }
    }

    pub fn reader(&self) -> io::Result<Box<dyn Reader>> {
        match self {
            Self::Memory(bytes) => Ok(Box::new(Cursor::new(*bytes))),
            Self::Inflated(bytes) => Ok(Box::new(Cursor::new(bytes.clone()))),
            // Opening a pipe would wait for ever.
            Self::File(path) if !path.metadata()?.is_file() => Err(io::Error::other("not a regular file")),
            Self::File(path) => Ok(Box::new(BufReader::new(File::open(path)?))),
        }
    }
}
