//! Finds a language's glyphs.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use encoding_rs::{EUC_JP, EUC_KR, GBK};
use engine::text::Typeface;
use formats::{FileError, Font, SpareFont};
use rules::{Cause, Problem};

use crate::{Fault, Library};

impl Library {
    pub fn typeface(&self, code: &str) -> Result<Typeface, Fault> {
        let font = |name: &str| {
            let bytes = self.files.archive().plain(name).map_err(FileError::from)?;
            Font::from_bytes(bytes).ok_or_else(|| self.malformed(name))
        };
        let language = code.split(['-', '_']).next().unwrap_or(code).to_lowercase();
        Ok(Typeface {
            base: font("font/base")?,
            rare: Some(SpareFont { archive: self.files.archive(), name: "font/rare" }),
            small: font("font/small")?,
            local_forms: self.period_font(code, &language)?.or_else(|| font(&format!("font/{language}")).ok()),
            keeps_words_whole: language == "ko",
        })
    }

    /// A mod's `font/CODE.hzk`, or for Simplified Chinese its `font/HZK16`.
    fn period_font(&self, code: &str, language: &str) -> Result<Option<Font<'static>>, Fault> {
        let wanted = [Some(format!("font/{code}.hzk")), (code == "zh-CN").then(|| "font/HZK16".to_owned())];
        let Some(name) = wanted.into_iter().flatten().find(|name| self.files.origin(name) != *name) else {
            return Ok(None);
        };
        let character_set = match language {
            "ja" => EUC_JP,
            "ko" => EUC_KR,
            _ => GBK,
        };
        let glyphs = formats::read_hzk16(&self.files.bytes(&name)?, character_set).ok_or_else(|| {
            self.located(Problem::new(&name, 1, Cause::Syntax, "HZK16 has 32 bytes a glyph, and 94x94 glyphs at most"))
        })?;
        Ok(Font::from_bytes(kept(Font::encode(&glyphs))))
    }
}

/// Fonts last as long as the program, as the built-in ones do. One that is read again takes no more memory.
fn kept(font: Vec<u8>) -> &'static [u8] {
    static KEPT: Mutex<BTreeSet<&[u8]>> = Mutex::new(BTreeSet::new());
    let mut fonts = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let font = fonts.get(&*font).copied().unwrap_or_else(|| font.leak());
    fonts.insert(font);
    font
}
