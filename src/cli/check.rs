//! `redcliffs check`.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use clap::Args;
use engine::text::Progress;
use library::Library;
use screens::{Game, Launch, Settings};
use sound::Shelf;

use super::{Failure, library_with, overflow};

#[derive(Args)]
pub struct Check {
    /// A map, a rules, layout, language or settings file, or a mod's folder; without it, the built-in data
    path: Option<PathBuf>,
}

impl Check {
    pub fn run(self, library: &Library) -> Result<(), Failure> {
        let faults = match &self.path {
            None => faults_of(library),
            Some(folder) if folder.is_dir() || mods::is_zip(folder) => faults_of(&library_with(Some(folder))?),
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
fn faults_of_file(file: &Path, library: &Library) -> Result<Vec<String>, Failure> {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let entries = library.files.list("data/");
    match entries.iter().find(|entry| entry.to_lowercase().ends_with(&format!("/{name}")) && !name.ends_with(".map")) {
        _ if name.ends_with(".po") => return faults_of_translation(file, library),
        Some(entry) => return Ok(faults_of(&Library { files: library.files.clone().with_file(entry, file) })),
        None if name.starts_with("settings") => _ = Settings::read(file)?,
        None => _ = library.map(file, &*library.rules()?)?,
    }
    Ok(Vec::new())
}

/// Also says how far the translation has come.
fn faults_of_translation(file: &Path, library: &Library) -> Result<Vec<String>, Failure> {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let code = library.languages().into_iter().find(|code| code.eq_ignore_ascii_case(&stem)).unwrap_or(stem.into());
    let library = Library { files: library.files.clone().with_file(&format!("lang/{code}.po"), file) };
    let Progress { translated, fuzzy, untranslated } = library.translation(&code)?.progress;
    writeln!(stdout(), "{}: {translated} translated, {fuzzy} fuzzy, {untranslated} untranslated", file.display())?;
    Ok(faults_of(&library))
}

fn faults_of(library: &Library) -> Vec<String> {
    let rules = match Game::new(library.clone(), Launch::default()).and_then(|_| library.rules()) {
        Ok(rules) => rules,
        Err(fault) => return vec![fault.to_string()],
    };
    let maps = library.map_names().into_iter().filter_map(|name| library.map(name.as_ref(), &rules).err());
    let mut faults: Vec<_> = maps.map(|fault| fault.to_string()).collect();
    let stories = library.story_names().into_iter().filter_map(|name| library.story(&name, &rules).err());
    faults.extend(stories.map(|fault| fault.to_string()));
    // Screens play on the maps, so one that is broken would be told of twice.
    let overflows = if faults.is_empty() { overflow::faults(library) } else { Ok(Vec::new()) };
    faults.extend(library.proofread(&rules));
    faults.extend(Shelf::new(&library.files).iter().flat_map(Shelf::check).map(|fault| fault.to_string()));
    faults.extend(overflows.unwrap_or_else(|failure| vec![failure.to_string()]));
    faults
}
