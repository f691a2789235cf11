//! What every screen draws with: the art, and one language's words and glyphs.

use formats::{Files, Sheet, Sprite};

use crate::Tint;
use crate::text::{Catalog, Typeface};

pub struct Kit {
    pub files: Files,
    pub words: Catalog,
    pub typeface: Typeface,
    /// Darkens what lies behind a dialog or a line of text.
    pub veil: Tint,
}

impl Kit {
    pub fn sheet(&self, name: &str) -> Option<Sheet<'static>> {
        self.files.sheet(name).ok()
    }

    pub fn sprite(&self, name: &str, frame: usize) -> Option<Sprite<'static>> {
        self.sheet(name).filter(|sheet| frame < sheet.len()).map(|sheet| sheet.frame(frame))
    }
}
