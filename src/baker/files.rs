//! A snapshot of the files that jobs read and are keyed on.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use crate::BakeError;

/// The folders of the repository that go into a bake.
pub const FOLDERS: [&str; 2] = ["data", "lang"];

const SOURCES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// File contents by their path in the repository, written with `/`.
#[derive(Clone, Debug, Default)]
pub struct Files(BTreeMap<String, Arc<[u8]>>);

impl Files {
    /// Reads the [`FOLDERS`] of a checkout, and adds the baker's source files as they were compiled.
    pub fn read(root: &Path) -> Result<Self, BakeError> {
        let mut files: Self = SOURCES.iter().copied().collect();
        for folder in FOLDERS.map(|folder| root.join(folder)).into_iter().filter(|folder| folder.is_dir()) {
            let visible = |file: &walkdir::DirEntry| !file.file_name().as_encoded_bytes().starts_with(b".");
            for file in WalkDir::new(&folder).into_iter().filter_entry(visible) {
                let file = file.map_err(|error| BakeError::in_file(folder.display(), error))?;
                if file.file_type().is_file() {
                    let path = file.path().strip_prefix(root).unwrap_or(file.path());
                    let path = path.to_string_lossy().replace('\\', "/");
                    let bytes = fs::read(file.path()).map_err(|error| BakeError::in_file(&path, error))?;
                    files.0.insert(path, bytes.into());
                }
            }
        }
        Ok(files)
    }

    /// The file at `path`, or all those in the folder at `path`, in order of their paths.
    pub fn under<'a>(&'a self, path: &'a str) -> impl Iterator<Item = (&'a str, &'a [u8])> {
        let inside =
            move |name: &str| name.strip_prefix(path).is_some_and(|end| end.is_empty() || end.starts_with('/'));
        self.0.iter().filter(move |(name, _)| inside(name)).map(|(name, bytes)| (name.as_str(), &**bytes))
    }

    pub fn text(&self, path: &str) -> Result<&str, BakeError> {
        let bytes = self.0.get(path).ok_or_else(|| BakeError::in_file(path, "no such file among the job's inputs"))?;
        str::from_utf8(bytes).map_err(|error| BakeError::in_file(path, error))
    }

    pub fn toml<T: DeserializeOwned>(&self, path: &str) -> Result<T, BakeError> {
        toml::from_str(self.text(path)?).map_err(|error| BakeError::in_file(path, error))
    }

    /// Only the named files and folders. A name that matches nothing is a mistake, since it would key nothing.
    pub(crate) fn select<'a>(&self, paths: impl IntoIterator<Item = &'a str>) -> Result<Self, BakeError> {
        let mut chosen = BTreeMap::new();
        for path in paths {
            let mut found = self.under(path).peekable();
            found.peek().ok_or_else(|| BakeError::in_file(path, "no such file or folder"))?;
            chosen.extend(found.map(|(name, _)| (name.to_owned(), Arc::clone(&self.0[name]))));
        }
        Ok(Self(chosen))
    }

    pub(crate) fn digest(&self) -> u128 {
        let mut hasher = Xxh3::new();
        for part in self.0.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]) {
            hasher.update(&(part.len() as u64).to_le_bytes());
            hasher.update(part);
        }
        hasher.digest128()
    }
}

impl<'a, B: AsRef<[u8]>> FromIterator<(&'a str, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (&'a str, B)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, bytes)| (path.to_owned(), bytes.as_ref().into())).collect())
    }
}
