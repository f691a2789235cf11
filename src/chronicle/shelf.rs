//! The folders of saves and replays, and the names of the files in them.
//!
//! The game names its own files by series and number in a folder apart, so that pruning can never reach a player's.

use std::fs;
use std::path::{Path, PathBuf};

use percent_encoding::{percent_decode_str, percent_encode_byte};
use strum::{EnumString, IntoStaticStr};

use crate::label::since_1970;
use crate::{Format, Label, Replay, Save, StoreError};

const AUTOMATIC: &str = "automatic";
/// What some file system reads as more than a letter, and the escape itself.
const RESERVED: &str = r#"/\:*?"<>|%"#;
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Saves,
    Replays,
}

/// Files that the game names by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Series {
    Quick,
    Auto,
    Recovered,
    Recording,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Name {
    Given(String),
    Numbered(Series, u32),
}

pub struct Listed {
    pub path: PathBuf,
    pub name: Name,
    pub label: Result<Label, StoreError>,
    /// In milliseconds since 1970: by the label, or else by the file system.
    pub written: u64,
}

impl Shelf {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Saves => "save",
            Self::Replays => "replay",
        }
    }

    fn format(self) -> Format {
        match self {
            Self::Saves => Save::FORMAT,
            Self::Replays => Replay::FORMAT,
        }
    }

    fn folder(self, home: &Path) -> PathBuf {
        home.join(format!("{}s", self.extension()))
    }

    /// Where a file is, or would be, in the player's folder.
    pub fn path(self, home: &Path, name: &Name) -> PathBuf {
        let (folder, extension) = (self.folder(home), self.extension());
        match name {
            Name::Given(name) => folder.join(format!("{}.{extension}", escaped(name))),
            Name::Numbered(series, number) => {
                folder.join(AUTOMATIC).join(format!("{}-{number}.{extension}", <&str>::from(series)))
            }
        }
    }

    /// Verifies every checksum of a file, and returns its label.
    pub fn label(self, path: &Path) -> Result<Label, StoreError> {
        self.format().load(path, |bytes| Label::among(&bytes, &self.format().reader(&bytes)?.finish()?))
    }

    /// The newest first.
    pub(crate) fn list(self, home: &Path) -> Vec<Listed> {
        let folder = self.folder(home);
        let given = self.files(&folder).map(|path| (Name::Given(stem(&path)), path));
        let automatic = self.files(&folder.join(AUTOMATIC)).map(|path| match numbered(&path) {
            Some((series, number)) => (Name::Numbered(series, number), path),
            None => (Name::Given(stem(&path)), path),
        });
        let listed = given.chain(automatic).map(|(name, path)| {
            let label = self.label(&path);
            let modified = || path.metadata().and_then(|it| it.modified()).map_or(0, |it| since_1970(it).as_millis());
            Listed { written: label.as_ref().map_or_else(|_| modified() as u64, |it| it.written), label, name, path }
        });
        let mut listed: Vec<_> = listed.collect();
        listed.sort_by(|one, other| (other.written, &one.path).cmp(&(one.written, &other.path)));
        listed
    }

    pub(crate) fn files(self, folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(move |path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(self.extension())))
    }
}

/// Every save and replay in the player's folder, each folder after its files. No link to a folder is followed.
pub fn stored_files(home: &Path) -> Vec<PathBuf> {
    let shelves = [Shelf::Saves, Shelf::Replays].map(|shelf| (shelf, shelf.folder(home)));
    let shelves = shelves.into_iter().filter(|(_, folder)| !folder.is_symlink());
    let folders = shelves.flat_map(|(shelf, folder)| [(shelf, folder.join(AUTOMATIC)), (shelf, folder)]);
    let folders = folders.chain([(Shelf::Replays, home.join(crate::journal::FOLDER))]);
    let folders = folders.filter(|(_, folder)| !folder.is_symlink());
    folders.flat_map(|(shelf, folder)| shelf.files(&folder).chain([folder])).collect()
}

impl Series {
    /// How many of the newest are kept.
    pub const fn kept(self) -> usize {
        match self {
            Self::Quick | Self::Recovered => 3,
            Self::Auto => 5,
            Self::Recording => 20,
        }
    }

    fn shelf(self) -> Shelf {
        if self == Self::Recording { Shelf::Replays } else { Shelf::Saves }
    }

    /// The highest number first. Numbers, unlike times, do not go back with the clock.
    pub(crate) fn files(self, home: &Path) -> Vec<(u32, PathBuf)> {
        let files = self.shelf().files(&self.shelf().folder(home).join(AUTOMATIC));
        let mut files: Vec<_> =
            files.filter_map(|path| Some((numbered(&path).filter(|&(series, _)| series == self)?.1, path))).collect();
        files.sort_by(|one, other| other.cmp(one));
        files
    }

    pub(crate) fn next_path(self, home: &Path) -> PathBuf {
        let number = self.files(home).first().map_or(1, |(newest, _)| newest.saturating_add(1));
        self.shelf().path(home, &Name::Numbered(self, number))
    }

    /// Deletes all but the newest. What cannot be read may be a later release's, and is left alone.
    pub(crate) fn prune(self, home: &Path) {
        let old = self.files(home).into_iter().skip(self.kept()).map(|(_, path)| path);
        for path in old.filter(|path| self.shelf().label(path).is_ok()) {
            _ = fs::remove_file(&path).inspect_err(|error| log::warn!("{}: {error}", path.display()));
        }
    }
}

fn numbered(path: &Path) -> Option<(Series, u32)> {
    let (series, number) = path.file_stem()?.to_str()?.split_once('-')?;
    Some((series.parse().ok()?, number.parse().ok()?))
}

fn stem(path: &Path) -> String {
    percent_decode_str(&path.file_stem().unwrap_or_default().to_string_lossy()).decode_utf8_lossy().into_owned()
}

/// A name as the stem of one visible file, on every system.
fn escaped(name: &str) -> String {
    let first_word = name.split(['.', ' ']).next().unwrap_or(name).trim_end_matches(|it: char| it.is_ascii_digit());
    let starts_badly = name.starts_with('.') || DEVICES.iter().any(|device| first_word.eq_ignore_ascii_case(device));
    let escape = |(at, letter): (usize, char)| {
        if letter.is_ascii_control() || RESERVED.contains(letter) || at == 0 && starts_badly {
            percent_encode_byte(letter as u8).to_owned()
        } else {
            letter.to_string()
        }
    };
    name.char_indices().map(escape).collect()
}
