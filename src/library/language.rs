//! Finds a language's words.

use std::env;

use engine::text::{Catalog, PoFile};
use rules::{Cause, Problem};

use crate::{Fault, Library};

/// The language that stands in for any string that another lacks.
pub const ENGLISH: &str = "en";
const NAME: &str = "language.name";
/// Where, in the folder of an install, setup leaves the code of the language that was chosen.
pub const SETUP_CHOICE: &str = "lib/redcliffs/language.txt";

impl Library {
    /// The codes of the languages, English first.
    pub fn languages(&self) -> Vec<String> {
        let mut codes = self.stems("lang/", ".po");
        codes.sort_by_key(|code| (code != ENGLISH, !code.starts_with("zh")));
        codes
    }

    /// The language that suits a code or a locale such as `zh_HK.UTF-8`.
    pub fn language_for(&self, locale: &str) -> Option<String> {
        let codes = self.languages();
        if codes.iter().any(|code| code == locale) {
            return Some(locale.to_owned());
        }
        let plain = |code: &str| code.to_lowercase().replace('_', "-");
        let locale = plain(locale.split(['.', '@']).next()?);
        let mut parts = locale.split('-');
        let general = match parts.next()? {
            "zh" if parts.take_while(|&part| part != "hans").any(|part| ["hant", "tw", "hk", "mo"].contains(&part)) => {
                "zh-tw"
            }
            "zh" => "zh-cn",
            language => language,
        };
        [&locale, general].iter().find_map(|&wanted| codes.iter().find(|code| plain(code) == wanted)).cloned()
    }

    /// A language's file: the mod's if there is one.
    pub fn translation(&self, code: &str) -> Result<PoFile, Fault> {
        let name = file_of(code);
        self.read_translation(&name, &self.files.bytes(&name)?)
    }

    fn read_translation(&self, name: &str, bytes: &[u8]) -> Result<PoFile, Fault> {
        PoFile::read(bytes).map_err(|error| self.located(Problem::new(name, error.line, Cause::Syntax, error)))
    }

    /// Only the strings that a language has itself. A mod's file need hold no more than those that it changes.
    pub fn own_words(&self, code: &str) -> Result<Catalog, Fault> {
        let (name, words) = (file_of(code), self.translation(code)?.catalog);
        if self.files.origin(&name) == name {
            return Ok(words);
        }
        let Ok(built_in) = self.files.archive().bytes(&name) else { return Ok(words) };
        Ok(self.read_translation(&name, &built_in)?.catalog.overlaid(words))
    }

    pub fn words(&self, code: &str) -> Result<Catalog, Fault> {
        let english = self.own_words(ENGLISH)?;
        Ok(if code == ENGLISH { english } else { english.overlaid(self.own_words(code)?) })
    }

    /// Each language's code, and its name for itself.
    pub fn language_names(&self) -> Vec<(String, String)> {
        let quickly =
            |code: &str| Some(PoFile::read(&only_its_name(&self.files.bytes(&file_of(code)).ok()?)?).ok()?.catalog);
        let in_words = |words: Catalog| words.find(NAME).map(str::to_owned);
        let name = |code: &str| quickly(code).and_then(in_words).or_else(|| in_words(self.own_words(code).ok()?));
        self.languages().into_iter().map(|code| (code.clone(), name(&code).unwrap_or(code))).collect()
    }
}

/// A translation's header and the one message that names it, since reading all five whole would hold up the options.
fn only_its_name(translation: &[u8]) -> Option<Vec<u8>> {
    let lines = translation.split_inclusive(|&byte| byte == b'\n');
    let continues = |line: &&[u8]| !line.starts_with(b"msgctxt");
    let context = format!("msgctxt \"{NAME}\"");
    let mut message = lines.clone().skip_while(|line| !line.starts_with(context.as_bytes()));
    let first = message.next()?;
    Some(lines.take_while(continues).chain([first]).chain(message.take_while(continues)).flatten().copied().collect())
}

pub(crate) fn file_of(code: &str) -> String {
    format!("lang/{code}.po")
}

/// The language chosen in setup when this program was installed, or else the system's.
pub fn preferred_locale() -> Option<String> {
    let chosen = || formats::read_text(&env::current_exe().ok()?.ancestors().nth(2)?.join(SETUP_CHOICE)).ok();
    chosen().map(|code| code.trim().to_owned()).or_else(sys_locale::get_locale)
}
