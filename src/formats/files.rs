//! The archive, with a mod folder's loose files laid over it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::archive::ENTRY_LIMIT;
use crate::{Archive, ArchiveError, ArchiveWriter, Bitmap, Sheet, TextError, decode_text};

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

/// [`replace_file`], making its folder if need be.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    replace_file(path, bytes)
}

/// Whatever goes wrong, the path holds either all of `bytes` or what it held before.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would replace a device or a pipe.
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    io::Write::write_all(&mut file, bytes)?;
    file.commit()
}

/// [`read_file`], then [`decode_text`].
pub fn read_text(path: &Path) -> Result<String, FileError> {
    decode_text(&read_file(path)?).map_err(|cause| FileError::Text { origin: path.display().to_string(), cause })
}

#[derive(Clone)]
struct Loose {
    name: String,
    path: PathBuf,
    /// What it holds, if it came in a packed mod. Its path is then only for messages.
    unpacked: Option<Arc<[u8]>>,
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
                    files.add(Loose { name: format!("{prefix}{leaf}"), path, unpacked: None })?;
                }
            }
        }
        Ok(files)
    }

    /// The same for a mod that was one file, given each name in it and its bytes.
    pub fn with_packed(
        archive: Archive<'static>,
        file: &Path,
        entries: Vec<(String, Vec<u8>)>,
    ) -> Result<Self, FileError> {
        if entries.len() > MOD_ENTRY_LIMIT {
            return Err(FileError::TooMany(file.into()));
        }
        let mut files = Self::new(archive);
        for (name, bytes) in entries {
            files.add(Loose {
                path: format!("{}/{name}", file.display()).into(),
                name,
                unpacked: Some(bytes.into()),
            })?;
        }
        Ok(files)
    }

    fn add(&mut self, loose: Loose) -> Result<(), FileError> {
        let path = loose.path.clone();
        self.loose
            .insert(loose.name.to_lowercase(), loose)
            .map_or(Ok(()), |twin| Err(FileError::Ambiguous(path, twin.path)))
    }

    /// These files, with more sheets. Like the archive's own, they stay in memory until the program ends.
    pub fn with_sheets(self, sheets: &BTreeMap<String, Vec<Bitmap>>) -> Self {
        let mut writer = ArchiveWriter::default();
        sheets.iter().for_each(|(name, frames)| writer.add_sheet(name, frames));
        let over = Archive::open(writer.finish().leak()).expect("the writer makes whole archives");
        Self { archive: self.archive.under(Box::leak(Box::new(over))), ..self }
    }

    /// These files, with one that the player has named in place of an entry.
    pub fn with_file(mut self, name: &str, path: &Path) -> Self {
        self.loose.insert(name.to_lowercase(), Loose { name: name.to_owned(), path: path.into(), unpacked: None });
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
            Some(Loose { unpacked: Some(bytes), .. }) => Ok(bytes.to_vec().into()),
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
        self.loose.get(&name.to_lowercase()).filter(|loose| loose.unpacked.is_none()).map(|loose| loose.path.as_path())
    }

    /// What to call a file in a message: its real path if it is loose, or else its name.
    pub fn origin(&self, name: &str) -> String {
        self.loose.get(&name.to_lowercase()).map_or_else(|| name.into(), |loose| loose.path.display().to_string())
    }
}
