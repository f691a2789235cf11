//! `redcliffs mod export`.

use std::fs::{self, File};
use std::io::{self, Write, stdout};
use std::path::{Path, PathBuf};

use clap::Subcommand;
use library::{Fault, Library};

use super::Failure;

/// The folders of the archive whose files a mod can replace.
const FOLDERS: [&str; 2] = ["data/", "lang/"];

#[derive(Subcommand)]
pub enum Mod {
    /// Write the built-in content into a folder, as a mod to edit. No file is overwritten
    Export {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

impl Mod {
    pub fn run(self, library: &Library) -> Result<(), Failure> {
        let Self::Export { folder } = self;
        let names = FOLDERS.map(|prefix| library.files.list(prefix)).concat();
        if let Some(taken) = names.iter().map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok()) {
            return Err(Failure::Exists(taken));
        }
        for name in &names {
            let (path, bytes) = (folder.join(name), library.files.bytes(name).map_err(Fault::from)?);
            write_new(&path, &bytes).map_err(|cause| Failure::Unwritable { path, cause })?;
        }
        Ok(writeln!(stdout(), "{}: {} files", folder.display(), names.len())?)
    }
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(bytes)
}
