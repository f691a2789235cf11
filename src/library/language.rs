//! Finds a language's words and glyphs.

use engine::text::{Catalog, Typeface};
use formats::{FileError, Font};
use rules::{Cause, Problem};

use crate::{Fault, Library};

/// The language that stands in for any string that another lacks.
pub const ENGLISH: &str = "en";

impl Library {
    /// The codes of the languages, English first.
    pub fn languages(&self) -> Vec<String> {
        let mut codes = self.stems("lang/", ".po");
        codes.sort_by_key(|code| (code != ENGLISH, !code.starts_with("zh")));
        codes
    }

    /// The language that suits a code or a locale such as `zh_HK.UTF-8`.
    pub fn language_for(&self, locale: &str) -> Option<String> {
        let locale = locale.to_lowercase().replace('_', "-");
        let mut parts = locale.split(['-', '.', '@']);
        let general = match parts.next()? {
            "zh" if parts.take_while(|&part| part != "hans").any(|part| ["hant", "tw", "hk", "mo"].contains(&part)) => {
                "zh-tw"
            }
            "zh" => "zh-cn",
            language => language,
        };
        let codes = self.languages();
        [&locale, general]
            .iter()
            .find_map(|wanted| codes.iter().find(|code| code.eq_ignore_ascii_case(wanted)))
            .cloned()
    }

    /// Only the strings that the language's own file has.
    pub fn own_words(&self, code: &str) -> Result<Catalog, Fault> {
        let name = format!("lang/{code}.po");
        Catalog::parse(&self.files.text(&name)?)
            .map_err(|error| self.located(Problem::new(&name, error.line, Cause::Syntax, error)))
    }

    pub fn words(&self, code: &str) -> Result<Catalog, Fault> {
        let english = self.own_words(ENGLISH)?;
        Ok(if code == ENGLISH { english } else { english.overlaid(self.own_words(code)?) })
    }

    pub fn typeface(&self, code: &str) -> Result<Typeface, Fault> {
        let font = |name: &str| {
            let bytes = self.files.archive().plain(name).map_err(FileError::from)?;
            Font::from_bytes(bytes).ok_or_else(|| self.malformed(name))
        };
        let local_forms = font(&format!("font/{code}")).ok();
        Ok(Typeface {
            base: font("font/base")?,
            small: font("font/small")?,
            local_forms,
            keeps_words_whole: code == "ko",
        })
    }
}
