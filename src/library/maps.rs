//! Finds maps by name or by path.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use engine::text::Catalog;
use mapgen::Recipe;
use rules::{Map, Rules};

use crate::campaign::MISSIONS;
use crate::{Fault, Library};

const FOLDER: &str = "data/maps/";
const EXTENSION: &str = ".map";

/// What a map is called, whether it is given by name or by path.
pub fn map_name(map: &Path) -> String {
    map.file_stem().unwrap_or(map.as_os_str()).to_string_lossy().into_owned()
}

/// A map's seats and cells, in words.
pub fn map_size(words: &Catalog, map: &Map) -> String {
    let (width, height) = (map.terrain.width(), map.terrain.height());
    words.fill("skirmish.size", &[("seats", &map.seats()), ("width", &width), ("height", &height)])
}

impl Library {
    pub fn map_names(&self) -> Vec<String> {
        self.stems(FOLDER, EXTENSION)
    }

    /// The name of the library's map that is the same as this one.
    pub fn name_of(&self, map: &Map, rules: &Rules) -> Option<String> {
        self.map_names().into_iter().find(|name| {
            let text = self.files.text(&format!("{FOLDER}{name}{EXTENSION}")).unwrap_or_default();
            // Looking for its first comment is far quicker than parsing.
            map.notes.first().is_none_or(|note| text.contains(note))
                && Map::parse(name, &text, rules).as_ref() == Ok(map)
        })
    }

    /// Where the library keeps the map or mission of a name.
    fn entry_of(&self, map: &Path) -> Option<String> {
        [FOLDER, MISSIONS].into_iter().find_map(|folder| {
            let name =
                self.stems(folder, EXTENSION).into_iter().find(|name| map.as_os_str().eq_ignore_ascii_case(name))?;
            Some(format!("{folder}{name}{EXTENSION}"))
        })
    }

    /// A map or mission of the library, or a random one by its name in any letter case, or else the file at a path.
    pub fn map(&self, map: &Path, rules: &Rules) -> Result<Arc<Map>, Fault> {
        if let Ok(recipe) = map.to_string_lossy().parse::<Recipe>() {
            return Ok(Arc::new(recipe.generate()));
        }
        let (origin, text) = self.map_text(map)?;
        Ok(Arc::new(Map::parse(&origin, &text, rules)?))
    }

    /// What to call such a map's file, and its text.
    pub fn map_text(&self, map: &Path) -> Result<(String, String), Fault> {
        Ok(match self.entry_of(map) {
            Some(entry) => (self.files.origin(&entry), self.files.text(&entry)?),
            None => (map.display().to_string(), formats::read_text(map)?),
        })
    }
}

/// The map files in a folder, in order.
pub fn maps_in(folder: &Path) -> Vec<PathBuf> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut maps: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("map"))).collect();
    maps.sort();
    maps
}
