//! The strings of one language, by key.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::template;

#[derive(Clone, Debug, Default)]
pub struct Catalog(pub(super) BTreeMap<Box<str>, Box<str>>);

impl Catalog {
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

    /// The key of the string that most likely gave some text.
    pub fn key_of(&self, text: &str) -> Option<&str> {
        let likenesses = self.entries().filter_map(|(key, string)| Some((template::likeness(string, text)?, key)));
        likenesses.max().map(|(_, key)| key)
    }
}
