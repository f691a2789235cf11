//! Opens a mod: a folder or a zip file, with its sprite sheets.
//!
//! It only reads, and only what lies inside the mod.

mod colours;
mod picture;
mod sprites;
mod zip;

use std::path::{Path, PathBuf};

use formats::{Archive, Files};
use library::{Fault, Library};
pub use picture::Picture;

/// The built-in content with a mod laid over it.
pub fn open(built_in: Archive<'static>, path: &Path) -> Result<Library, Fault> {
    let files = if is_zip(path) {
        Files::with_packed(built_in, path, zip::entries(path)?)?
    } else {
        Files::with_mod(built_in, path)?
    };
    let library = Library { files };
    let sheets = sprites::import(&library)?;
    Ok(Library { files: library.files.with_sheets(&sheets) })
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) && !path.is_dir()
}

/// The mods in a folder, in order.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut mods: Vec<_> = paths.filter(|path| path.is_dir() || is_zip(path)).collect();
    mods.sort();
    mods
}
