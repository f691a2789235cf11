//! `redcliffs check`.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use clap::Args;
use library::{Fault, Library};
use screens::{Game, Launch, Settings};

use super::{Failure, library_with};

#[derive(Args)]
pub struct Check {
    /// A map, a rules, layout, language or settings file, or a mod's folder; without it, the built-in data
    path: Option<PathBuf>,
}

impl Check {
    pub fn run(self, library: &Library) -> Result<(), Failure> {
        let faults = match &self.path {
            None => faults_of(library),
            Some(folder) if folder.is_dir() => faults_of(&library_with(Some(folder))?),
            Some(file) => faults_of_file(file, library)?,
        };
        if faults.is_empty() {
            let checked = self.path.map_or_else(|| "the game's data".to_owned(), |path| path.display().to_string());
            return Ok(writeln!(stdout(), "{checked}: no faults")?);
        }
        faults.iter().for_each(|fault| eprintln!("{fault}"));
        Err(Failure::Check(faults.len()))
    }
}

/// A file with the name of one of the game's is checked in its place. Any other is taken for a map.
fn faults_of_file(file: &Path, library: &Library) -> Result<Vec<String>, Fault> {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let entries = ["data/", "lang/"].map(|folder| library.files.list(folder)).concat();
    match entries.iter().find(|entry| entry.to_lowercase().ends_with(&format!("/{name}")) && !name.ends_with(".map")) {
        Some(entry) => return Ok(faults_of(&Library { files: library.files.clone().with_file(entry, file) })),
        None if name.starts_with("settings") => _ = Settings::read(file)?,
        None => _ = library.map(file, &*library.rules()?)?,
    }
    Ok(Vec::new())
}

fn faults_of(library: &Library) -> Vec<String> {
    let rules = match Game::new(library.clone(), Launch::default()).and_then(|_| library.rules()) {
        Ok(rules) => rules,
        Err(fault) => return vec![fault.to_string()],
    };
    let maps = library.map_names().into_iter().filter_map(|name| library.map(name.as_ref(), &rules).err());
    maps.map(|fault| fault.to_string()).chain(library.proofread(&rules)).collect()
}
