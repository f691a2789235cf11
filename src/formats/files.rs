//! The archive, with a mod folder's loose files laid over it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::archive::ENTRY_LIMIT;
use crate::{Archive, ArchiveError, Sheet, TextError, decode_text};

/// The most files and folders in a mod.
const MOD_ENTRY_LIMIT: usize = 20_000;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    #[error("{}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}: the file is larger than {ENTRY_LIMIT} bytes", .0.display())]
    TooLarge(PathBuf),
    #[error("{}: the mod holds more than {MOD_ENTRY_LIMIT} files", .0.display())]
    TooMany(PathBuf),
    #[error("{}: only its letter case tells it from {}", .0.display(), .1.display())]
    Ambiguous(PathBuf, PathBuf),
    #[error("{}: the link leads out of the mod's folder", .0.display())]
    Outside(PathBuf),
    #[error("{origin}: {cause}")]
    Text { origin: String, cause: TextError },
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> FileError {
    |cause| FileError::Unreadable { path: path.into(), cause }
}

/// Reads a file of at most [`ENTRY_LIMIT`] bytes.
pub fn read_file(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(ENTRY_LIMIT as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(unreadable(path))? > ENTRY_LIMIT { Err(FileError::TooLarge(path.into())) } else { Ok(bytes) }
}

/// [`read_file`], then [`decode_text`].
pub fn read_text(path: &Path) -> Result<String, FileError> {
    decode_text(&read_file(path)?).map_err(|cause| FileError::Text { origin: path.display().to_string(), cause })
}

#[derive(Clone)]
struct Loose {
    name: String,
    path: PathBuf,
}

#[derive(Clone)]
pub struct Files {
    archive: Archive<'static>,
    /// By name in lower case. A name is only ever looked up here, and never joined to a path.
    loose: BTreeMap<String, Loose>,
}

impl Files {
    pub fn new(archive: Archive<'static>) -> Self {
        Self { archive, loose: BTreeMap::new() }
    }

    /// Hidden files and folders, and links to folders, are passed over.
    pub fn with_mod(archive: Archive<'static>, folder: &Path) -> Result<Self, FileError> {
        let root = folder.canonicalize().map_err(unreadable(folder))?;
        let mut files = Self::new(archive);
        let (mut folders, mut seen) = (vec![(folder.to_path_buf(), String::new())], 0);
        while let Some((here, prefix)) = folders.pop() {
            for entry in here.read_dir().map_err(unreadable(&here))? {
                seen += 1;
                if seen > MOD_ENTRY_LIMIT {
                    return Err(FileError::TooMany(folder.into()));
                }
                let entry = entry.map_err(unreadable(&here))?;
                let (path, leaf) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
                if leaf.starts_with('.') {
                    continue;
                }
                if entry.file_type().map_err(unreadable(&path))?.is_dir() {
                    folders.push((path, format!("{prefix}{leaf}/")));
                } else if !path.canonicalize().map_err(unreadable(&path))?.starts_with(&root) {
                    return Err(FileError::Outside(path));
                } else if path.is_file() {
                    let name = format!("{prefix}{leaf}");
                    if let Some(twin) = files.loose.insert(name.to_lowercase(), Loose { name, path: path.clone() }) {
                        return Err(FileError::Ambiguous(path, twin.path));
                    }
                }
            }
        }
        Ok(files)
    }

    /// These files, with one that the player has named in place of an entry.
    pub fn with_file(mut self, name: &str, path: &Path) -> Self {
        self.loose.insert(name.to_lowercase(), Loose { name: name.to_owned(), path: path.into() });
        self
    }

    pub fn archive(&self) -> Archive<'static> {
        self.archive
    }

    pub fn sheet(&self, name: &str) -> Result<Sheet<'static>, FileError> {
        Ok(self.archive.sheet(name)?)
    }

    /// Borrowed if it is a plain entry of the archive.
    pub fn bytes(&self, name: &str) -> Result<Cow<'static, [u8]>, FileError> {
        match self.loose.get(&name.to_lowercase()) {
            Some(loose) => read_file(&loose.path).map(Cow::Owned),
            None => Ok(self.archive.bytes(name)?),
        }
    }

    pub fn text(&self, name: &str) -> Result<String, FileError> {
        decode_text(&self.bytes(name)?).map_err(|cause| FileError::Text { origin: self.origin(name), cause })
    }

    /// The names that begin with a prefix, in order. One that the archive has too is spelt as it is there;
    /// in another, the prefix is spelt as asked and the extension in lower case.
    pub fn list(&self, prefix: &str) -> Vec<String> {
        let mut names: Vec<String> = self.archive.names(prefix).map(String::from).collect();
        let packed: BTreeSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
        for (_, loose) in self.loose.iter().filter(|(key, _)| !packed.contains(*key)) {
            if let Some((head, rest)) = loose.name.split_at_checked(prefix.len())
                && head.eq_ignore_ascii_case(prefix)
            {
                let (stem, extension) = rest.split_at(rest.rfind('.').unwrap_or(rest.len()));
                names.push(format!("{prefix}{stem}{}", extension.to_lowercase()));
            }
        }
        names.sort();
        names
    }

    /// Where a file lies if it is loose, for a reader that streams it.
    pub fn path(&self, name: &str) -> Option<&Path> {
        self.loose.get(&name.to_lowercase()).map(|loose| loose.path.as_path())
    }

    /// What to call a file in a message: its real path if it is loose, or else its name.
    pub fn origin(&self, name: &str) -> String {
        self.path(name).map_or_else(|| name.into(), |path| path.display().to_string())
    }
}
