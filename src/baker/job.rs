//! A unit of baking, and what it makes.

use std::fmt::Display;

use formats::Bitmap;
use serde::{Deserialize, Serialize};

use crate::Files;

/// Why a bake stopped, starting with the place at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct BakeError {
    place: String,
    cause: String,
}

impl BakeError {
    pub fn in_file(file: impl Display, cause: impl Display) -> Self {
        Self { place: file.to_string(), cause: cause.to_string() }
    }

    pub fn at_line(file: impl Display, line: usize, cause: impl Display) -> Self {
        Self::in_file(format_args!("{file}:{line}"), cause)
    }
}

/// One named item of the archive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Content {
    Sheet(Vec<Bitmap>),
    /// Packed compressed.
    Bytes(Vec<u8>),
    /// Packed as they are, so that the game can use them in place.
    Stored(Vec<u8>),
}

impl Entry {
    pub fn sheet(name: impl Into<String>, frames: Vec<Bitmap>) -> Self {
        Self { name: name.into(), content: Content::Sheet(frames) }
    }

    pub fn bytes(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), content: Content::Bytes(bytes) }
    }

    pub fn stored(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), content: Content::Stored(bytes) }
    }
}

type Work = dyn Fn(&Files) -> Result<Vec<Entry>, BakeError> + Send + Sync;

/// Work whose result depends only on its name and its inputs, and so can be cached.
pub struct Job {
    pub name: String,
    pub(crate) inputs: Vec<String>,
    pub(crate) work: Box<Work>,
}

impl Job {
    /// `inputs` are files or folders, by their path in the repository: the data that `work` reads, and the baker's
    /// source files that it runs. `work` is handed these and no others, so a data file cannot be left out of the key.
    pub fn new(
        name: impl Into<String>,
        inputs: impl IntoIterator<Item = impl Into<String>>,
        work: impl Fn(&Files) -> Result<Vec<Entry>, BakeError> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), inputs: inputs.into_iter().map(Into::into).collect(), work: Box::new(work) }
    }
}
