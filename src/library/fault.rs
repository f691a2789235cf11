//! What is wrong with a file.

use chronicle::StoreError;
use engine::text::Catalog;
use formats::FileError;
use rules::Problem;
use thiserror::Error;

#[derive(Debug, Error)]
pub enum Fault {
    #[error(transparent)]
    Problem(#[from] Problem),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{file}: {detail}")]
    Film { file: String, detail: String },
    /// The decoder's own words are for the terminal: a player is told what kinds of file would do.
    #[error("{file}: {detail}")]
    Sound { file: String, detail: String },
}

impl Fault {
    /// The fault in the player's language.
    pub fn told(&self, words: &Catalog) -> String {
        match self {
            Self::Problem(Problem { file, line, cause, detail }) => {
                let cause = words.name("cause", cause.into());
                words.fill("fault.problem", &[("file", file), ("line", line), ("cause", &cause), ("detail", detail)])
            }
            Self::File(FileError::Text { origin, cause }) => {
                words.fill("fault.encoding", &[("file", origin), ("line", &cause.line)])
            }
            Self::Film { file, detail } => words.fill("fault.film", &[("file", file), ("detail", detail)]),
            Self::Sound { file, .. } => words.fill("fault.sound", &[("file", file)]),
            Self::File(error) => words.fill("fault.unreadable", &[("detail", error)]),
            Self::Store(error @ (StoreError::Damaged(file, _) | StoreError::Unreadable(file, _))) => {
                format!("{}\n{}", file.display(), reason(error, words))
            }
            Self::Store(error @ StoreError::Unwritable(file, _)) => {
                format!("{}\n{}", reason(error, words), file.display())
            }
        }
    }
}

/// Why a save or replay cannot be used, in the player's language.
pub fn reason(error: &StoreError, words: &Catalog) -> String {
    match error {
        StoreError::Damaged(_, damage) => words.name("damage", damage.into()),
        StoreError::Unreadable(_, cause) => words.fill("fault.unreadable", &[("detail", cause)]),
        StoreError::Unwritable(_, cause) => words.fill("fault.unwritable", &[("detail", cause)]),
    }
}
