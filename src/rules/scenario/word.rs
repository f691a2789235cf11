//! The words that fill the blanks of a scenario's lines.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{Amount, Counter, Fate, Role, Sort, Speaker, Switch, Text, Weight, Who};
use crate::{
    BuildingKind, Cause, Cell, Condition, Facing, FormationKind, GeneralKind, Level, LordKind, Opening, ResearchKind,
    Resource, Row, Rules, SIDES, Side, Stratagem, Table, UnitKind,
};

pub(crate) type Fault = (Cause, String);
pub(crate) type Words<'a, 'b> = &'a mut dyn Iterator<Item = &'b str>;

/// What one word of a line stands for, so that an editor can offer the right choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Blank {
    Seat,
    Number,
    Amount,
    Text,
    Region,
    Event,
    Objective,
    Tag,
    Film,
    Sort,
    Speaker,
    Unit,
    Building,
    General,
    Research,
    Formation,
    Lord,
    Stratagem,
    Resource,
    Wind,
    Condition,
    Difficulty,
    Opening,
    Counter,
    Weight,
    Switch,
    Role,
    Fate,
}

/// A value that is written as a fixed number of words.
pub(crate) trait Word: Sized {
    const BLANKS: &[Blank];
    fn read(words: Words, rules: &Rules) -> Result<Self, Fault>;
    fn write(&self, words: &mut Vec<String>, rules: &Rules);
}

/// Implements [`Word`] for a value of one word, given how to read it in lower case and how to write it.
macro_rules! word {
    ($type:ty, $blank:ident, $cause:ident, $read:expr, $write:expr) => {
        impl Word for $type {
            const BLANKS: &[Blank] = &[Blank::$blank];

            fn read(words: Words, rules: &Rules) -> Result<Self, Fault> {
                let read: fn(&str, &Rules) -> Option<Self> = $read;
                let word = next(words, Blank::$blank)?.to_ascii_lowercase();
                read(&word, rules).ok_or((Cause::$cause, word))
            }

            fn write(&self, words: &mut Vec<String>, rules: &Rules) {
                let write: fn(&Self, &Rules) -> String = $write;
                words.push(write(self, rules));
            }
        }
    };
}

/// Gives each of these its [`Word`], and [`Blank::choices`] its list.
macro_rules! listed {
    (keywords: $($keyword:ty: $key_blank:ident),*; rows: $($kind:ty: $row_blank:ident in $table:ident),*) => {
        $(word!($keyword, $key_blank, BadValue, |word, _| keyword(word), |value, _| <&str>::from(*value).to_owned());)*
        $(word!($kind, $row_blank, UnknownName, |id, rules| rules.$table.find(id), |&it, rules| rules[it].id.clone());)*

        impl Blank {
            /// The words that may fill it, apart from the scenario's own names. Empty where any may be typed.
            pub fn choices(self, rules: &Rules) -> Vec<String> {
                let with = |blanks: &[Self]| blanks.iter().flat_map(|blank| blank.choices(rules)).collect::<Vec<_>>();
                match self {
                    $(Self::$key_blank => <$keyword>::VARIANTS.iter().map(|&it| <&str>::from(it).to_owned()).collect(),)*
                    $(Self::$row_blank => ids(&rules.$table),)*
                    Self::Seat => Side::all().map(|side| side.0.to_string()).collect(),
                    Self::Speaker => [vec![NARRATOR.to_owned()], with(&[Self::General])].concat(),
                    Self::Sort => {
                        let groups = GROUPS.map(|(word, _)| word.to_owned()).to_vec();
                        [groups, with(&[Self::Unit, Self::Building, Self::General])].concat()
                    }
                    _ => Vec::new(),
                }
            }
        }
    };
}

listed! {
    keywords: Stratagem: Stratagem, Resource: Resource, Facing: Wind, Condition: Condition, Level: Difficulty,
        Opening: Opening, Counter: Counter, Weight: Weight, Switch: Switch, Role: Role, Fate: Fate;
    rows: UnitKind: Unit in units, BuildingKind: Building in buildings, GeneralKind: General in generals,
        ResearchKind: Research in research, FormationKind: Formation in formations, LordKind: Lord in lords
}

macro_rules! names {
    ($($(#[$doc:meta])* $name:ident: $blank:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(pub String);

        word!($name, $blank, BadValue, |word, _| name(word).map(Self), |name, _| name.0.clone());
    )*};
}

names! {
    /// The name of an event.
    Name: Event,
    /// The name of a region, or `anywhere`.
    Place: Region,
    /// The name of an objective.
    Goal: Objective,
    /// A name for a set of units and buildings, or `-` for none.
    Tag: Tag,
    /// The name of a film or story scene.
    Film: Film
}

const NARRATOR: &str = "narrator";
const LONGEST_NAME: usize = 64;
const LONGEST_TEXT: usize = 1000;
const GROUPS: [(&str, Sort); 8] = [
    ("all", Sort::All),
    ("units", Sort::Units),
    ("workers", Sort::Workers),
    ("army", Sort::Army),
    ("ships", Sort::Ships),
    ("generals", Sort::Generals),
    ("followers", Sort::Followers),
    ("buildings", Sort::Buildings),
];

impl Place {
    pub const ANYWHERE: &str = "anywhere";
}

impl Tag {
    pub const NONE: &str = "-";
}

word!(u8, Number, BadValue, |word, _| word.parse().ok(), |number, _| number.to_string());
word!(Side, Seat, OutOfRange, |word, _| word.parse().ok().filter(|&it| it < SIDES as u8).map(Side), |it, _| it
    .0
    .to_string());
word!(
    Amount,
    Amount,
    BadValue,
    |word, _| match *word.split('/').map(|part| part.parse().ok()).collect::<Option<Vec<u16>>>()? {
        [all] => Some(Self([all; 3])),
        [easy, normal, hard] => Some(Self([easy, normal, hard])),
        _ => None,
    },
    |&Self([easy, normal, hard]), _| match easy == normal && normal == hard {
        true => easy.to_string(),
        false => format!("{easy}/{normal}/{hard}"),
    }
);
word!(
    Speaker,
    Speaker,
    UnknownName,
    |word, rules| rules.generals.find(word).map(Some).or((word == NARRATOR).then_some(None)).map(Self),
    |speaker, rules| speaker.0.map_or(NARRATOR, |general| &rules[general].id).to_owned()
);
word!(
    Sort,
    Sort,
    UnknownName,
    |word, rules| (GROUPS.into_iter().find(|(group, _)| *group == word).map(|(_, sort)| sort))
        .or_else(|| Some(Self::Tagged(Tag(name(word.strip_prefix('@')?)?))))
        .or(rules.units.find(word).map(Self::Unit))
        .or(rules.buildings.find(word).map(Self::Building))
        .or(rules.generals.find(word).map(Self::General)),
    |sort, rules| match sort {
        Self::Unit(kind) => rules[*kind].id.clone(),
        Self::Building(kind) => rules[*kind].id.clone(),
        Self::General(kind) => rules[*kind].id.clone(),
        Self::Tagged(tag) => format!("@{}", tag.0),
        _ => GROUPS.into_iter().filter(|(_, group)| group == sort).map(|(word, _)| word).collect(),
    }
);

impl Word for Text {
    const BLANKS: &[Blank] = &[Blank::Text];

    fn read(words: Words, _: &Rules) -> Result<Self, Fault> {
        let word = next(words, Blank::Text)?;
        let literal = word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let literal = literal.filter(|it| it.len() <= LONGEST_TEXT && !it.contains(char::is_control));
        let key = || name(&word.to_ascii_lowercase()).map(Self::Key);
        literal.map(|it| Self::Literal(it.to_owned())).or_else(key).ok_or_else(|| (Cause::BadValue, word.to_owned()))
    }

    fn write(&self, words: &mut Vec<String>, _: &Rules) {
        words.push(match self {
            Self::Key(key) => key.clone(),
            Self::Literal(text) => format!("\"{text}\""),
        });
    }
}

impl Word for Cell {
    const BLANKS: &[Blank] = &[Blank::Number; 2];

    fn read(words: Words, rules: &Rules) -> Result<Self, Fault> {
        Ok(Self::new(u8::read(words, rules)?.into(), u8::read(words, rules)?.into()))
    }

    fn write(&self, words: &mut Vec<String>, _: &Rules) {
        words.extend([self.x.to_string(), self.y.to_string()]);
    }
}

impl Word for Who {
    const BLANKS: &[Blank] = &[Blank::Seat, Blank::Sort, Blank::Region];

    fn read(words: Words, rules: &Rules) -> Result<Self, Fault> {
        Ok(Self { side: Word::read(words, rules)?, sort: Word::read(words, rules)?, place: Word::read(words, rules)? })
    }

    fn write(&self, words: &mut Vec<String>, rules: &Rules) {
        self.side.write(words, rules);
        self.sort.write(words, rules);
        self.place.write(words, rules);
    }
}

fn next<'a>(words: Words<'_, 'a>, blank: Blank) -> Result<&'a str, Fault> {
    words.next().ok_or_else(|| (Cause::MissingKey, <&str>::from(blank).to_owned()))
}

fn keyword<T: FromStr>(word: &str) -> Option<T> {
    word.parse().ok()
}

fn name(word: &str) -> Option<String> {
    let plain = word.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter));
    (plain && (1..=LONGEST_NAME).contains(&word.len())).then(|| word.to_owned())
}

fn ids<R: Row>(table: &Table<R>) -> Vec<String> {
    table.iter().map(|(_, row)| row.id().to_owned()).collect()
}
