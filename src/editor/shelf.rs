//! Where the editor keeps maps, and the draft that survives a crash.

use std::path::{Path, PathBuf};
use std::{fs, io};

use library::{Fault, Library, map_name};
use rules::{Map, Rules};

use crate::document::Document;

const DRAFT: &str = "editor-draft.txt";
const LONGEST_NAME: usize = 60;

/// The player's data folder.
#[derive(Clone)]
pub struct Shelf(pub PathBuf);

impl Shelf {
    /// The file for a name, unless some system would refuse the name or take it for a path.
    pub(crate) fn file_for(&self, name: &str) -> Option<PathBuf> {
        let is_barred = |character: char| character.is_control() || r#"/\:*?"<>|"#.contains(character);
        let is_plain = !name.is_empty()
            && name.chars().count() <= LONGEST_NAME
            && !name.starts_with('.')
            && !name.contains(is_barred);
        is_plain.then(|| self.0.join("maps").join(format!("{name}.map")))
    }

    pub(crate) fn maps(&self) -> Vec<PathBuf> {
        library::maps_in(&self.0.join("maps"))
    }

    /// The first line names the document.
    pub(crate) fn keep_draft(&self, document: &Document, rules: &Rules) -> io::Result<()> {
        formats::write_file(
            &self.0.join(DRAFT),
            format!("{}\n{}", document.name, document.map.to_text(rules)).as_bytes(),
        )
    }

    pub(crate) fn drop_draft(&self) {
        // A draft that stays is only offered back once more.
        _ = fs::remove_file(self.0.join(DRAFT));
    }

    pub(crate) fn draft(&self, rules: &Rules) -> Option<Result<Document, Fault>> {
        let file = Some(self.0.join(DRAFT)).filter(|file| file.exists())?;
        Some(formats::read_text(&file).map_err(Fault::from).and_then(|text| {
            let (name, text) = text.split_once('\n').unwrap_or_default();
            let mut document =
                Document::new(Map::parse_draft(&file.display().to_string(), text, rules)?, name.to_owned(), None);
            document.set_saved(false);
            Ok(document)
        }))
    }
}

/// A map with faults opens too, so that they can be mended. One of the library's has no file to be saved to.
pub(crate) fn open(library: &Library, rules: &Rules, map: &Path) -> Result<Document, Fault> {
    let (origin, text) = library.map_text(map)?;
    let file = (Path::new(&origin) == map).then(|| map.to_owned());
    Ok(Document::new(Map::parse_draft(&origin, &text, rules)?, map_name(map), file))
}
