//! The values that a scenario's lines hold.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Place, Tag};
use crate::{BuildingKind, GeneralKind, Level, Side, UnitKind};

macro_rules! keywords {
    ($($(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $variant:ident),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        pub enum $name { $($(#[$note])* $variant),* }
    )*};
}

keywords! {
    /// A line of a side's [`Tally`](crate::Tally). The resources count what was gathered.
    Counter { Gold, Food, Wood, Iron, Trained, Built, Kills, Losses, Razed, Duels, Arrows, Formations, Stratagems, Landings }
    Weight { Main, Optional }
    Switch { On, Off }
    Role {
        Player,
        Computer,
        /// Only events give it orders, until one switches its computer on.
        Scripted
    }
    Fate {
        /// It is defeated as in a skirmish.
        Falls,
        /// Only an event defeats it.
        Endures
    }
}

/// A number for easy, normal and hard: written `3/5/8`, or once if it is the same for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amount(pub [u16; 3]);

impl Amount {
    pub fn at(self, difficulty: Level) -> u32 {
        self.0[difficulty as usize].into()
    }
}

/// What a player reads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Text {
    /// A key of the language files.
    Key(String),
    /// Written between double quotes, and shown as it is.
    Literal(String),
}

/// `None` is the narrator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speaker(pub Option<GeneralKind>);

/// Which of a side's things are meant. Planned and rising buildings never are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sort {
    All,
    Units,
    Workers,
    /// Land units other than workers, generals included.
    Army,
    Ships,
    Generals,
    /// The members of troops.
    Followers,
    Buildings,
    Unit(UnitKind),
    Building(BuildingKind),
    General(GeneralKind),
    /// Written `@name`.
    Tagged(Tag),
}

/// A seat, a sort and a region.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Who {
    pub side: Side,
    pub sort: Sort,
    pub place: Place,
}
