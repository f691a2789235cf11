//! The record of what setup has made. `docs/installing.md` gives its format.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::root::{Digest, Found, Inside, Root};
use crate::trouble::at;
use crate::{Cause, Trouble, menu};

const SEAL: &str = "# Written by redcliffs-setup. Checksum of the rest: ";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    pub version: String,
    /// False from before the first change of an install or uninstall until after its last.
    pub is_finished: bool,
    pub prefix: Ledger,
    pub menu: Ledger,
}

/// What is setup's own in one folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    /// As read from a manifest, this is only ever compared with the folder that setup has found for itself.
    pub root: Root,
    /// How many of the folders that end the root's path setup made.
    pub levels: usize,
    pub folders: BTreeSet<Inside>,
    pub files: BTreeMap<Inside, Digest>,
    /// Each of these may be unwritten, in its part file, or in place.
    pub coming: BTreeMap<Inside, Digest>,
}

impl Manifest {
    pub fn place() -> Inside {
        Inside::new("lib/redcliffs/manifest.toml")
    }

    pub fn read(prefix: &Root) -> Result<Option<Self>, Trouble> {
        let path = prefix.join(&Self::place());
        match prefix.look(&Self::place())? {
            Found::Nothing => Ok(None),
            Found::File => {
                let manifest = formats::read_text(&path).ok().and_then(|text| Self::parse(&text));
                manifest.map(Some).ok_or_else(|| Cause::DamagedManifest.at(path))
            }
            Found::Folder => Err(Cause::Foreign.at(path)),
            Found::Obstacle(obstacle) => Err(Cause::Foreign.at(obstacle)),
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (seal, body) = text.strip_prefix(SEAL)?.split_once('\n')?;
        let manifest: Self = toml::from_str(body).ok().filter(|_| Digest::of(body.as_bytes()).as_str() == seal)?;
        let Ledger { folders, files, coming, .. } = &manifest.menu;
        (folders.is_empty() && files.keys().chain(coming.keys()).all(menu::is_launcher)).then_some(manifest)
    }

    pub fn sealed(body: &str) -> String {
        format!("{SEAL}{}\n{body}", Digest::of(body.as_bytes()).as_str())
    }

    pub fn write(&self, prefix: &Root) -> Result<(), Trouble> {
        let path = prefix.join(&Self::place());
        let text = Self::sealed(&toml::to_string(self).expect("a root's path is text"));
        formats::replace_file(&path, text.as_bytes()).map_err(at(&path))
    }

    pub fn ledgers(&self) -> [&Ledger; 2] {
        [&self.menu, &self.prefix]
    }

    /// Removes those of the folders that are empty, innermost first.
    pub fn remove_folders(&self) {
        let mut folders = self.ledgers().map(Ledger::own_folders).concat();
        folders.sort();
        // A folder that holds anything, or is gone already, is meant to be left.
        folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

impl Ledger {
    pub fn empty(root: &Root) -> Self {
        Self { root: root.clone(), ..Self::default() }
    }

    /// Counts as placed whatever an interrupted install had put in place.
    pub fn settle(&mut self) -> Result<(), Trouble> {
        for (place, digest) in &self.coming {
            if self.root.digest(place)?.as_ref() == Some(digest) {
                self.files.insert(place.clone(), digest.clone());
            }
        }
        Ok(())
    }

    pub fn remove_parts(&self) -> Result<(), Trouble> {
        self.coming.keys().try_for_each(|place| self.root.remove_file(&place.part()))
    }

    /// The files that are still as setup wrote them.
    pub fn unchanged(&self) -> Result<Vec<&Inside>, Trouble> {
        let mut unchanged = Vec::new();
        for (place, digest) in &self.files {
            unchanged.extend((self.root.digest(place)?.as_ref() == Some(digest)).then_some(place));
        }
        Ok(unchanged)
    }

    /// Notes the folders that will have to be made for a file.
    pub fn claim_folders_of(&mut self, place: &Inside) -> Result<(), Trouble> {
        self.levels = self.levels.max(self.root.missing_levels());
        for folder in place.folders() {
            if self.root.look(&folder)? == Found::Nothing {
                self.folders.insert(folder);
            }
        }
        Ok(())
    }

    fn own_folders(&self) -> Vec<PathBuf> {
        let inner = self.folders.iter().filter(|folder| self.root.look(folder) == Ok(Found::Folder));
        let outer = self.root.path().ancestors().take(self.levels).map(PathBuf::from);
        inner.map(|folder| self.root.join(folder)).chain(outer).collect()
    }
}
