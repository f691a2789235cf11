//! What every screen draws with: the art, and one language's words and glyphs.

use std::collections::BTreeMap;

use formats::{Files, Sheet, Sprite};

use crate::text::{Catalog, Typeface};
use crate::{Key, Tint};

pub struct Kit {
    pub files: Files,
    pub words: Catalog,
    pub typeface: Typeface,
    /// Darkens what lies behind a dialog or a line of text.
    pub veil: Tint,
    /// What is printed on the character keys of the player's keyboard, where that is known.
    pub key_caps: BTreeMap<Key, char>,
}

impl Kit {
    pub fn sheet(&self, name: &str) -> Option<Sheet<'static>> {
        self.files.sheet(name).ok()
    }

    pub fn sprite(&self, name: &str, frame: usize) -> Option<Sprite<'static>> {
        self.sheet(name).filter(|sheet| frame < sheet.len()).map(|sheet| sheet.frame(frame))
    }

    pub fn key_cap(&self, key: Key) -> String {
        let name = <&str>::from(key);
        match (key, self.key_caps.get(&key)) {
            // Some layouts have digits only with Shift, but everybody knows those keys by number.
            _ if name.starts_with("Digit") => name["Digit".len()..].to_owned(),
            (_, Some(printed)) => printed.to_string(),
            (Key::Up | Key::Down | Key::Left | Key::Right, _) => {
                ["→", "←", "↓", "↑"][key as usize - Key::Right as usize].to_owned()
            }
            (Key::Escape, _) => "Esc".to_owned(),
            _ => name.to_owned(),
        }
    }
}
