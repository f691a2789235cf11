//! Why a stored file cannot be used.

use std::io;
use std::path::{Path, PathBuf};

use strum::IntoStaticStr;
use thiserror::Error;

/// What is wrong with a file's bytes.
#[derive(Clone, Debug, PartialEq, Eq, Error, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Damage {
    #[error("the file is empty")]
    Empty,
    #[error("this is a file of another kind")]
    Foreign,
    #[error("the file is of format version {0}, which needs a newer release of the game")]
    Newer(u32),
    #[error("the file is too large: the limit is {0} bytes")]
    TooLarge(usize),
    #[error("the file is truncated")]
    Truncated,
    #[error("the file is damaged: its checksum is wrong")]
    Altered,
    #[error("the file holds something impossible: {0}")]
    Impossible(String),
}

impl Damage {
    pub(crate) fn impossible(what: impl ToString) -> Self {
        const LONGEST: usize = 160;
        Self::Impossible(what.to_string().chars().filter(|it| !it.is_control()).take(LONGEST).collect())
    }

    pub fn in_file(self, path: &Path) -> StoreError {
        StoreError::Damaged(path.into(), self)
    }
}

#[derive(Debug, Error)]
pub enum StoreError {
    #[error("{}: {}", .0.display(), .1)]
    Damaged(PathBuf, Damage),
    #[error("{}: cannot be read: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("{}: cannot be written: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

impl StoreError {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::Unreadable(path.into(), cause)
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::Unwritable(path.into(), cause)
    }
}
