//! What is wrong with a rules or map file, and where.

use strum::{IntoStaticStr, VariantArray};
use thiserror::Error;

#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{file}:{line}: {cause}: {detail}")]
pub struct Problem {
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    pub cause: Cause,
    /// The offending text or the limit that was passed, which needs no translation.
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    #[error("the file is missing")]
    MissingFile,
    #[error("the file is too large")]
    TooLarge,
    #[error("this line cannot be read")]
    Syntax,
    #[error("unknown key")]
    UnknownKey,
    #[error("a key is missing")]
    MissingKey,
    #[error("this value does not fit its key")]
    BadValue,
    #[error("out of range")]
    OutOfRange,
    #[error("nothing has this name")]
    UnknownName,
    #[error("given twice")]
    Duplicate,
    #[error("unknown terrain letter")]
    UnknownTerrain,
    #[error("this row's length differs from the first")]
    RaggedRow,
    #[error("off the map")]
    OffMap,
    #[error("this place is blocked")]
    Blocked,
    #[error("this start cannot be reached by land or water")]
    Unreachable,
}

impl Problem {
    pub fn new(file: &str, line: u32, cause: Cause, detail: impl ToString) -> Self {
        const LONGEST_DETAIL: usize = 60;
        Self { file: file.to_owned(), line, cause, detail: detail.to_string().chars().take(LONGEST_DETAIL).collect() }
    }
}
