//! A folder that setup works in, and paths that cannot leave it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::trouble::at;
use crate::{Cause, Trouble};

/// Plain names joined by `/`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Inside(String);

impl TryFrom<String> for Inside {
    type Error = &'static str;

    fn try_from(path: String) -> Result<Self, Self::Error> {
        // Windows drops the dots and spaces that end a name, and gives a colon and a backslash meanings.
        let is_plain =
            |name: &str| !name.is_empty() && !name.ends_with(['.', ' ']) && !name.contains([':', '\\', '\0']);
        path.split('/').all(is_plain).then_some(Self(path)).ok_or("the path leads outside")
    }
}

impl Inside {
    /// For the names that setup itself gives.
    pub fn new(path: impl Into<String>) -> Self {
        Self::try_from(path.into()).expect("setup's own names are plain")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The folders that lead to it, outermost first.
    pub fn folders(&self) -> impl Iterator<Item = Self> {
        self.0.match_indices('/').map(|(end, _)| Self(self.0[..end].to_owned()))
    }

    /// Where its next contents wait until all are written.
    pub fn part(&self) -> Self {
        Self(format!("{}.redcliffs-part", self.0))
    }

    pub fn is_program(&self) -> bool {
        self.0.starts_with("bin/")
    }
}

/// Tells a file from a changed one. It guards against accidents, not against forgers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest(String);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(format!("{:032x}", xxh3_128(bytes)))
    }

    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut hasher = Xxh3::new();
        io::copy(&mut File::open(path)?, &mut hasher)?;
        Ok(Self(format!("{:032x}", hasher.digest128())))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    Nothing,
    File,
    Folder,
    /// This is a link or a device, or a file where a folder should be. It may lie on the way.
    Obstacle(PathBuf),
}

/// Absolute, and free of links when it was found. It need not exist.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Root(PathBuf);

impl Root {
    /// Links in the path that the player gives are the only ones that setup resolves.
    pub fn find(wish: &Path) -> Result<Self, Trouble> {
        let bad = || Cause::BadFolder.at(wish);
        let absolute = std::path::absolute(wish).map_err(|_| bad())?;
        let existing = absolute.ancestors().find(|folder| folder.symlink_metadata().is_ok()).ok_or_else(bad)?;
        let mut root = dunce::canonicalize(existing).ok().filter(|real| real.is_dir()).ok_or_else(bad)?;
        for component in absolute.components().skip(existing.components().count()) {
            let Component::Normal(name) = component else { return Err(bad()) };
            root.push(name);
        }
        // Launchers hold the path as a line of text.
        root.to_str().is_some_and(|text| !text.contains(char::is_control)).then_some(Self(root)).ok_or_else(bad)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn join(&self, inside: &Inside) -> PathBuf {
        inside.0.split('/').fold(self.0.clone(), |path, name| path.join(name))
    }

    /// How many of the folders that end its path do not exist yet.
    pub fn missing_levels(&self) -> usize {
        self.0.ancestors().take_while(|folder| !folder.exists()).count()
    }

    pub fn free_space(&self) -> Option<u64> {
        fs4::available_space(self.0.ancestors().nth(self.missing_levels())?).ok()
    }

    /// Looks without following any link.
    pub fn look(&self, inside: &Inside) -> Result<Found, Trouble> {
        for step in inside.folders().chain([inside.clone()]) {
            let path = self.join(&step);
            match fs::symlink_metadata(&path) {
                Ok(found) if found.is_dir() => {}
                Ok(found) if found.is_file() && step == *inside => return Ok(Found::File),
                Ok(_) => return Ok(Found::Obstacle(path)),
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Found::Nothing),
                Err(error) => return Err(at(&path)(error)),
            }
        }
        Ok(Found::Folder)
    }

    /// None unless there is a plain file.
    pub fn digest(&self, inside: &Inside) -> Result<Option<Digest>, Trouble> {
        let path = self.join(inside);
        (self.look(inside)? == Found::File).then(|| Digest::of_file(&path).map_err(at(&path))).transpose()
    }

    /// Whether a file has some contents and, if it is a program, can be run.
    pub fn holds(&self, inside: &Inside, digest: &Digest) -> Result<bool, Trouble> {
        Ok(self.digest(inside)?.as_ref() == Some(digest) && (!inside.is_program() || can_run(&self.join(inside))))
    }

    /// Leaves anything but a plain file.
    pub fn remove_file(&self, inside: &Inside) -> Result<(), Trouble> {
        let path = self.join(inside);
        if self.look(inside)? == Found::File { fs::remove_file(&path).map_err(at(&path)) } else { Ok(()) }
    }

    /// Refuses beforehand what would stop work halfway: a program that is running, or a folder that is locked.
    pub fn ensure_replaceable(&self, inside: &Inside) -> Result<(), Trouble> {
        const WINDOWS_SHARING_VIOLATION: i32 = 32;
        let path = self.join(inside);
        let is_busy = |error: io::Error| {
            error.kind() == ErrorKind::ExecutableFileBusy
                || (cfg!(windows) && error.raw_os_error() == Some(WINDOWS_SHARING_VIOLATION))
        };
        if inside.is_program() && !is_this_program(&path) && File::options().write(true).open(&path).is_err_and(is_busy)
        {
            return Err(Cause::Running.at(path));
        }
        // On Windows that mark means nothing for a folder.
        let is_locked = |folder: &&Path| cfg!(unix) && folder.metadata().is_ok_and(|it| it.permissions().readonly());
        path.parent().filter(is_locked).map_or(Ok(()), |folder| Err(Cause::ReadOnly.at(folder)))
    }
}

pub fn is_this_program(path: &Path) -> bool {
    std::env::current_exe().and_then(dunce::canonicalize).is_ok_and(|this| this == path)
}

#[cfg(unix)]
fn can_run(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.permissions().mode() & 0o100 != 0)
}

#[cfg(not(unix))]
fn can_run(_: &Path) -> bool {
    true
}
