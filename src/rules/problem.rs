//! What is wrong with a rules or map file, and where.

use std::ops::Range;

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

    /// Explains an error from reading `text` as TOML.
    pub fn from_toml(file: &str, text: &str, error: &toml::de::Error) -> Self {
        let (span, cause, detail) = explain_toml(text, error);
        let line = line_at(text, span.start);
        if cause == Cause::BadValue && toml::de::DeTable::parse(text).is_err() {
            return Self::new(file, line, Cause::Syntax, text.lines().nth(line as usize - 1).unwrap_or(""));
        }
        Self::new(file, line, cause, detail)
    }
}

/// A fault at a span of a text.
pub(crate) type Fault = (Range<usize>, Cause, String);

pub(crate) fn line_at(text: &str, offset: usize) -> u32 {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32
}

pub(crate) fn explain_toml(text: &str, error: &toml::de::Error) -> Fault {
    let (span, message) = (error.span().unwrap_or(0..0), error.message());
    let quoted = || message.split('`').nth(1).unwrap_or(message).to_owned();
    let written = text.get(span.clone()).and_then(|text| text.lines().next()).unwrap_or("").to_owned();
    match message {
        _ if message.starts_with("unknown field") => (span, Cause::UnknownKey, quoted()),
        _ if message.starts_with("missing field") => (span, Cause::MissingKey, quoted()),
        _ if message.starts_with("duplicate") => (span, Cause::Duplicate, written),
        _ => (span, Cause::BadValue, written),
    }
}
