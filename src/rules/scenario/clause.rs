//! The lines of a scenario. Each is declared once, and its reading, writing and form follow from that.

use serde::{Deserialize, Serialize};

use super::word::{Fault, Word, Words};
use super::{Amount, Blank, Counter, Fate, Film, Goal, Name, Place, Role, Speaker, Switch, Tag, Text, Weight, Who};
use crate::{
    BuildingKind, Cause, Cell, Condition, Facing, FormationKind, GeneralKind, Level, LordKind, Opening, ResearchKind,
    Resource, Rules, Side, Stratagem, UnitKind,
};

/// The pattern of one sort of line: its keyword, and a name and kind for each word after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    pub keyword: &'static str,
    pub blanks: Vec<(&'static str, Blank)>,
}

/// A trigger or an action.
pub trait Clause: Sized {
    fn forms() -> Vec<Form>;
    fn form(&self) -> Form;
    /// One word for each blank of its form.
    fn words(&self, rules: &Rules) -> Vec<String>;
    fn from_words(keyword: &str, words: &[&str], rules: &Rules) -> Result<Self, (Cause, String)>;
}

/// Reads a whole line's words with `read`.
pub(super) fn read_all<T>(words: &[&str], read: impl FnOnce(Words) -> Result<T, Fault>) -> Result<T, Fault> {
    let mut words = words.iter().copied();
    let value = read(&mut words)?;
    words.next().map_or(Ok(value), |extra| Err((Cause::BadValue, extra.to_owned())))
}

macro_rules! form {
    ($keyword:expr; $($field:ident: $type:ty),*) => {{
        let fields: &[(&str, &[Blank])] = &[$((stringify!($field), <$type as Word>::BLANKS)),*];
        let blanks = fields.iter().flat_map(|&(field, blanks)| blanks.iter().map(move |&blank| (field, blank)));
        Form { keyword: $keyword, blanks: blanks.collect() }
    }};
}

macro_rules! clauses {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$note:meta])* $keyword:literal => $variant:ident { $($field:ident: $type:ty),* },)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum $name {
            $($(#[$note])* $variant { $($field: $type),* },)*
        }

        impl Clause for $name {
            fn forms() -> Vec<Form> {
                vec![$(form!($keyword; $($field: $type),*)),*]
            }

            fn form(&self) -> Form {
                match self {
                    $(Self::$variant { .. } => form!($keyword; $($field: $type),*),)*
                }
            }

            fn words(&self, rules: &Rules) -> Vec<String> {
                let mut words = Vec::new();
                match self {
                    $(Self::$variant { $($field),* } => { $($field.write(&mut words, rules);)* })*
                }
                words
            }

            fn from_words(keyword: &str, words: &[&str], rules: &Rules) -> Result<Self, Fault> {
                read_all(words, |words| match keyword.to_ascii_lowercase().as_str() {
                    $($keyword => Ok(Self::$variant { $($field: Word::read(words, rules)?),* }),)*
                    _ => Err((Cause::UnknownKey, keyword.to_owned())),
                })
            }
        }
    };
}

macro_rules! records {
    ($($(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct $name {
            $($(#[$note])* pub $field: $type,)*
        }

        impl $name {
            pub(super) fn read(words: &[&str], rules: &Rules) -> Result<Self, Fault> {
                read_all(words, |words| Ok(Self { $($field: Word::read(words, rules)?),* }))
            }

            pub(super) fn write(&self, rules: &Rules) -> String {
                let mut words = Vec::new();
                $(self.$field.write(&mut words, rules);)*
                words.join(" ")
            }
        }
    )*};
}

records! {
    /// Who plays a seat of a scenario.
    Casting {
        seat: Side,
        role: Role,
        lord: LordKind,
        team: u8,
        colour: u8,
        opening: Opening,
        fate: Fate,
    }
    /// A named rectangle of cells, both corners included.
    Region {
        name: Place,
        first: Cell,
        last: Cell,
    }
}

clauses! {
    /// A condition of an event. `docs/scenarios.md` explains each.
    Trigger {
        "time" => Time { seconds: Amount },
        "after" => After { event: Name, seconds: Amount },
        "unless" => Unless { event: Name },
        "enter" => Enter { who: Who },
        "dead" => Dead { who: Who },
        "at-least" => AtLeast { count: Amount, who: Who },
        "at-most" => AtMost { count: Amount, who: Who },
        "burning" => Burning { count: Amount, who: Who },
        "stock" => Stock { seat: Side, resource: Resource, amount: Amount },
        "tally" => Tally { seat: Side, counter: Counter, count: Amount },
        "researched" => Researched { seat: Side, research: ResearchKind, level: u8 },
        "defeated" => Defeated { seat: Side },
        "wind" => Wind { toward: Facing },
        "difficulty" => Difficulty { least: Level, most: Level },
    }
}

clauses! {
    /// What an event does. `docs/scenarios.md` explains each.
    Action {
        "say" => Say { speaker: Speaker, text: Text },
        "film" => Film { film: Film },
        "camera" => Camera { place: Place },
        "reveal" => Reveal { seat: Side, place: Place, seconds: Amount },
        "objective" => Objective { objective: Goal, weight: Weight, text: Text },
        "mark" => Mark { objective: Goal, place: Place },
        "measure" => Measure { objective: Goal, event: Name },
        "complete" => Complete { objective: Goal },
        "fail" => Fail { objective: Goal },
        "reinforce" => Reinforce { seat: Side, count: Amount, unit: UnitKind, place: Place, tag: Tag },
        "general" => General { seat: Side, general: GeneralKind, level: Amount, place: Place, tag: Tag },
        "build" => Build { seat: Side, building: BuildingKind, place: Place, tag: Tag },
        "tag" => Tag { who: Who, tag: Tag },
        "convert" => Convert { who: Who, seat: Side },
        "remove" => Remove { who: Who },
        "destroy" => Destroy { who: Who },
        "heal" => Heal { who: Who, percent: Amount },
        "afflict" => Afflict { who: Who, condition: Condition, seconds: Amount },
        "give" => Give { seat: Side, resource: Resource, amount: Amount },
        "take" => Take { seat: Side, resource: Resource, amount: Amount },
        "research" => Research { seat: Side, research: ResearchKind, level: Amount },
        "wind" => Wind { toward: Facing, seconds: Amount },
        "fire" => Fire { seat: Side, place: Place },
        "computer" => Computer { seat: Side, switch: Switch },
        "move" => Move { who: Who, place: Place },
        "attack" => Attack { who: Who, place: Place },
        "hunt" => Hunt { who: Who, quarry: Who },
        "patrol" => Patrol { who: Who, place: Place },
        "hold" => Hold { who: Who },
        "join" => Join { who: Who, general: GeneralKind },
        "formation" => Formation { who: Who, formation: FormationKind },
        "cast" => Cast { who: Who, stratagem: Stratagem, place: Place },
        "challenge" => Challenge { who: Who, general: GeneralKind },
        "board" => Board { who: Who, ships: Who },
        "unload" => Unload { who: Who, place: Place },
        "ignite" => Ignite { who: Who },
        "victory" => Victory { seat: Side },
        "defeat" => Defeat { seat: Side },
    }
}
