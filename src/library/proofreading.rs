//! Checks that every language can name everything, and has glyphs for what it says.

use engine::text::{Catalog, PoFile, Size, placeholders};
use rules::{Call, Cause, Condition, Facing, Refusal, Row, Rules, Stratagem, Table};
use strum::VariantArray;

use crate::language::file_of;
use crate::{ENGLISH, Fault, Library};

impl Library {
    /// One line for each fault, beginning with its file.
    pub fn proofread(&self, rules: &Rules) -> Vec<String> {
        let english = self.own_words(ENGLISH).unwrap_or_default();
        let (mut needed, broken) = self.campaign_keys(rules);
        needed.extend(keys_for(rules));
        needed.extend(english.entries().map(|(key, _)| key.to_owned()));
        needed.sort();
        needed.dedup();
        let faults =
            |code: String| self.faults_in(&code, &english, &needed).unwrap_or_else(|fault| vec![fault.to_string()]);
        broken.iter().map(Fault::to_string).chain(self.languages().into_iter().flat_map(faults)).collect()
    }

    fn faults_in(&self, code: &str, english: &Catalog, needed: &[String]) -> Result<Vec<String>, Fault> {
        let (file, typeface) = (self.translation(code)?, self.typeface(code)?);
        let fault = |key: &String| {
            let cause = match (file.catalog.find(key), english.find(key)) {
                (None, _) => "there is no translation".to_owned(),
                (Some(text), Some(model)) if placeholders(text) != placeholders(model) => {
                    format!("the placeholders should be {:?}", placeholders(model))
                }
                (Some(text), _) => format!("no font has {:?}", typeface.missing_glyph(text, Size::Normal)?),
            };
            Some(format!("{}: {cause}", self.place_of(code, &file, key)))
        };
        Ok(needed.iter().filter_map(fault).collect())
    }

    /// The file, line and key of the string that gave some text on a screen, or the file alone if none did.
    pub fn source_of(&self, code: &str, text: &str) -> Result<String, Fault> {
        let file = self.translation(code)?;
        let key = file.catalog.key_of(text);
        Ok(key.map_or_else(|| self.files.origin(&file_of(code)), |key| self.place_of(code, &file, key)))
    }

    fn place_of(&self, code: &str, file: &PoFile, key: &str) -> String {
        format!("{}:{}: {key}", self.files.origin(&file_of(code)), file.line_of(key).unwrap_or(1))
    }
}

/// The strings that the rules' tables and vocabulary call for.
fn keys_for(rules: &Rules) -> Vec<String> {
    fn rows<R: Row>(table: &Table<R>) -> Vec<&str> {
        table.iter().map(|(_, row)| row.id()).collect()
    }
    fn variants<T: VariantArray + Copy + Into<&'static str>>() -> Vec<&'static str> {
        T::VARIANTS.iter().map(|&variant| variant.into()).collect()
    }
    let explained = [
        ("unit", rows(&rules.units)),
        ("building", rows(&rules.buildings)),
        ("research", rows(&rules.research)),
        ("formation", rows(&rules.formations)),
        ("stratagem", variants::<Stratagem>()),
    ];
    let named = [
        ("general", rows(&rules.generals)),
        ("lord", rows(&rules.lords)),
        ("army", rows(&rules.lords)),
        ("refusal", variants::<Refusal>()),
        ("cause", variants::<Cause>()),
        ("call", variants::<Call>()),
        ("condition", variants::<Condition>()),
        ("wind", variants::<Facing>()),
    ];
    let keys = |(family, ids): &(&str, Vec<&str>)| ids.iter().map(|id| format!("{family}.{id}")).collect::<Vec<_>>();
    let abouts = explained.iter().flat_map(keys).map(|key| key + ".about");
    explained.iter().chain(&named).flat_map(keys).chain(abouts).collect()
}
