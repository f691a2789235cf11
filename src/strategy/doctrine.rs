//! Levels and personalities, as data.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use rules::{Cause, Class, Level, Lord, Problem, Rules};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use toml::Spanned;

const LARGEST_FILE: usize = 64 * 1024;

/// How each level and each lord plays. Its numbers are bytes, so none can overflow the opponent's sums.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Doctrine {
    easy: Skill,
    normal: Skill,
    hard: Skill,
    #[serde(default)]
    lords: BTreeMap<String, Character>,
}

/// A level of play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Skill {
    /// The rounds from one look at the economy to the next.
    pub pause: NonZeroU8,
    pub workers: u8,
    pub camps: u8,
    pub towers: u8,
    pub generals: u8,
    /// The highest level of any research but the headquarters'.
    pub research: u8,
    /// The earliest time for each level of headquarters.
    pub advance_minutes: Vec<u8>,
    pub peace_minutes: u8,
    /// From the end of one attack to the start of the next.
    pub rest_seconds: u8,
    /// The soldiers of the first attack, and how many more each later one has.
    pub wave: u8,
    pub wave_growth: u8,
    /// The most soldiers at the start, and how many more every ten minutes.
    pub army: u8,
    pub army_growth: u8,
    pub warships: u8,
    /// The percentage of chances for a stratagem or a duel that a general notices.
    pub cunning: u8,
    arts: Vec<Art>,
}

/// Something that not every level knows how to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Art {
    Expand,
    Trade,
    Formations,
    Retreat,
    Reinforce,
    Counter,
    Concentrate,
    KeepRange,
}

/// A lord's personality.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Character {
    /// The share of each class in his army, before he has seen the enemy's.
    taste: BTreeMap<Class, u8>,
    /// The size of his attacks, in percent.
    pub patience: u8,
    /// The might that his generals will concede in a duel.
    pub daring: u8,
    /// His towers and his warships, in percent.
    pub fortify: u8,
    pub fleet: u8,
    /// The percentage of his fleet that is fire ships.
    pub fire_ships: u8,
}

/// For a lord whom the doctrine does not name.
static PLAIN: Character =
    Character { taste: BTreeMap::new(), patience: 100, daring: 0, fortify: 100, fleet: 100, fire_ships: 20 };

impl Doctrine {
    pub const FILE: &str = "data/strategy.toml";

    /// Reads the text of [`Doctrine::FILE`].
    pub fn parse(text: &str, rules: &Rules) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Names {
            #[serde(default)]
            lords: BTreeMap<Spanned<String>, IgnoredAny>,
        }
        if text.len() > LARGEST_FILE {
            return Err(Problem::new(Self::FILE, 1, Cause::TooLarge, format!("{} > {LARGEST_FILE}", text.len())));
        }
        let text = &text.to_ascii_lowercase();
        let explain = |error| Problem::from_toml(Self::FILE, text, &error);
        let names: Names = toml::from_str(text).map_err(explain)?;
        if let Some(name) = names.lords.keys().find(|name| rules.lords.find(name.get_ref()).is_none()) {
            let line = text[..name.span().end].lines().count() as u32;
            return Err(Problem::new(Self::FILE, line, Cause::UnknownName, name.get_ref()));
        }
        toml::from_str(text).map_err(explain)
    }

    pub(crate) fn skill(&self, level: Level) -> &Skill {
        match level {
            Level::Easy => &self.easy,
            Level::Normal => &self.normal,
            Level::Hard => &self.hard,
        }
    }

    pub(crate) fn character(&self, lord: &Lord) -> &Character {
        self.lords.get(&lord.id).unwrap_or(&PLAIN)
    }
}

impl Skill {
    pub fn knows(&self, art: Art) -> bool {
        self.arts.contains(&art)
    }

    /// The most soldiers to keep at this time.
    pub fn army_at(&self, seconds: u32) -> u32 {
        u32::from(self.army) + u32::from(self.army_growth) * seconds / 600
    }
}

impl Character {
    pub fn taste(&self, class: Class) -> u32 {
        self.taste.get(&class).map_or(if class == Class::Engine { 8 } else { 30 }, |&share| share.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUILT_IN: &str = include_str!("../../data/strategy.toml");

    fn parse(text: &str) -> Result<Doctrine, Problem> {
        let read = |file: &str| std::fs::read_to_string(format!("{}/../../{file}", env!("CARGO_MANIFEST_DIR"))).ok();
        Doctrine::parse(text, &Rules::parse(read).unwrap())
    }

    #[test]
    fn line_ends_and_letter_case_do_not_matter() {
        assert_eq!(parse(&BUILT_IN.to_uppercase().replace('\n', "\r\n")).unwrap(), parse(BUILT_IN).unwrap());
    }

    #[test]
    fn a_fault_is_named_by_line_and_cause() {
        for (good, bad, cause) in [
            ("camps = 2", "camsp = 2", Cause::UnknownKey),
            ("camps = 2", "camps = 256", Cause::BadValue),
            ("camps = 2", "camps 2", Cause::Syntax),
            ("pause = 1", "pause = 0", Cause::BadValue),
            ("\"trade\"", "\"cheat\"", Cause::BadValue),
            ("[lords.liu]", "[lords.yuan]", Cause::UnknownName),
        ] {
            let problem = parse(&BUILT_IN.replacen(good, bad, 1)).unwrap_err();
            let line = 1 + BUILT_IN.lines().position(|line| line.contains(good)).unwrap() as u32;
            assert_eq!((problem.line, problem.cause), (line, cause), "{bad}");
        }
        assert_eq!(parse(&" ".repeat(LARGEST_FILE + 1)).unwrap_err().cause, Cause::TooLarge);
    }
}
