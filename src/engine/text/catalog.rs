//! The strings of one language, read from a gettext file in which each message's context is its key.

use std::collections::BTreeMap;
use std::fmt::Display;

use thiserror::Error;

use super::template;

#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{cause}")]
pub struct CatalogError {
    pub line: u32,
    pub cause: String,
}

#[derive(Clone, Debug, Default)]
pub struct Catalog(BTreeMap<Box<str>, Box<str>>);

impl Catalog {
    /// Keeps the messages that are translated and not marked fuzzy.
    pub fn parse(source: &str) -> Result<Self, CatalogError> {
        let messages = polib::po_file::parse_from_reader(tidied(source)?.as_bytes())
            .map_err(|error| CatalogError { line: 1, cause: error.to_string() })?;
        let usable = messages.messages().filter(|message| message.is_translated() && !message.is_fuzzy());
        Ok(Self(
            usable.filter_map(|message| Some((message.msgctxt()?.into(), message.msgstr().ok()?.into()))).collect(),
        ))
    }

    /// These strings, with the other's in place of those that both have.
    pub fn overlaid(mut self, mut other: Self) -> Self {
        self.0.append(&mut other.0);
        self
    }

    pub fn find(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(|text| &**text)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, text)| (&**key, &**text))
    }

    /// A key with no string shows as itself, behind a character that has no glyph.
    pub fn get(&self, key: &str) -> String {
        self.fill(key, &[])
    }

    /// The string whose key is `family.id`.
    pub fn name(&self, family: &str, id: &str) -> String {
        self.get(&format!("{family}.{id}"))
    }

    pub fn fill(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        self.find(key).map_or_else(|| format!("\u{fffd}{key}"), |text| template::fill(text, values))
    }
}

/// `polib` names no line, skips or panics on a malformed one, and needs exactly one blank line before each message.
fn tidied(source: &str) -> Result<String, CatalogError> {
    let mut tidy = String::with_capacity(source.len());
    let mut field = "";
    for (line, text) in (1..).zip(source.lines().map(str::trim)) {
        let refusal = |cause: &str| Err(CatalogError { line, cause: cause.to_owned() });
        let is_flags = text.starts_with("#, ");
        if text.is_empty() || (text.starts_with('#') && !is_flags) {
            continue;
        }
        let (keyword, quoted) = if is_flags { (text, "") } else { text.split_at(text.find('"').unwrap_or(text.len())) };
        let keyword = keyword.trim_end();
        let opens_message = is_flags || matches!(keyword, "msgctxt" | "msgid");
        let continues = keyword.is_empty() && field.starts_with("msg");
        if !(opens_message || continues || keyword == "msgid_plural" || keyword.starts_with("msgstr")) {
            return refusal("expected msgctxt, msgid or msgstr");
        }
        if !is_flags && (quoted.len() < 2 || !quoted.ends_with('"')) {
            return refusal("a quotation mark is missing");
        }
        if opens_message && field.starts_with("msgstr") {
            tidy.push('\n');
        }
        if !continues {
            field = keyword;
            tidy.extend([keyword, " "]);
        }
        tidy.extend([quoted, "\n"]);
    }
    Ok(tidy)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SAMPLE: &str = r#"msgid ""
msgstr "Language: ja\n"

# A comment
msgctxt "greeting"
msgid "Hello, {name}"
msgstr "{name}殿、"
"ようこそ"

#, fuzzy
msgctxt "guess"
msgid "Guess"
msgstr "推測"

msgctxt "empty"
msgid "Empty"
msgstr ""
"#;

    #[test]
    fn keeps_only_finished_translations_however_the_file_is_spaced() {
        for source in [SAMPLE.to_owned(), SAMPLE.replace('\n', " \r\n\r\n  "), SAMPLE.replace("\n\n", "\n")] {
            let catalog = Catalog::parse(&source).unwrap();
            assert_eq!(catalog.entries().collect::<Vec<_>>(), [("greeting", "{name}殿、ようこそ")]);
        }
    }

    #[test]
    fn names_the_line_of_a_fault() {
        assert_eq!(Catalog::parse(&SAMPLE.replace("ようこそ\"", "ようこそ")).unwrap_err().line, 8);
        assert_eq!(Catalog::parse(&SAMPLE.replace("msgid \"Guess", "msgd \"Guess")).unwrap_err().line, 12);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn a_damaged_file_is_read_or_refused_at_one_of_its_lines(at in 0..SAMPLE.len(), cut in 0..9_usize, noise in "[\"#, \nm赤\\\\]{0,3}") {
            let mut source = SAMPLE.to_owned();
            source.replace_range(SAMPLE.floor_char_boundary(at)..SAMPLE.floor_char_boundary(at + cut), &noise);
            if let Err(error) = Catalog::parse(&source) {
                prop_assert!((1..=source.lines().count()).contains(&(error.line as usize)));
            }
        }
    }
}
