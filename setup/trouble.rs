//! Why setup stops, or what it finds amiss.

use std::io;
use std::path::{Path, PathBuf};

use engine::text::Catalog;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    /// The path is empty, is not text, or leads through something that is not a folder.
    BadFolder,
    NotInstalled,
    DamagedManifest,
    /// A file, folder or link that is not setup's own is in the way.
    Foreign,
    Running,
    /// Another setup is at work in the folder.
    Busy,
    ReadOnly,
    NoSpace,
    /// A program that setup installs does not lie beside it.
    NeedsBundle,
    Missing,
    Changed,
    Unfinished,
    Moved,
    System,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trouble {
    pub cause: Cause,
    pub path: PathBuf,
    detail: String,
}

impl Cause {
    pub fn at(self, path: impl Into<PathBuf>) -> Trouble {
        Trouble { cause: self, path: path.into(), detail: String::new() }
    }
}

impl Trouble {
    pub fn told(&self, words: &Catalog) -> String {
        let key = format!("setup.trouble.{}", <&str>::from(self.cause));
        words.fill(&key, &[("path", &self.path.display()), ("detail", &self.detail)])
    }
}

/// Blames a path for what the system refused.
pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Trouble {
    move |error| match error.kind() {
        io::ErrorKind::StorageFull => Cause::NoSpace.at(path),
        _ => Trouble { detail: error.to_string(), ..Cause::System.at(path) },
    }
}
