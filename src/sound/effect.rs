//! Every sound that the game makes, and how each gives way to others.

use std::time::Duration;

use strum::{IntoStaticStr, VariantArray};

/// Each has a recipe of the same name in `data/sounds`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Effect {
    Click,
    Tick,
    Refusal,
    Select,
    OrderMove,
    OrderAttack,
    OrderWork,
    Alarm,
    Trained,
    Built,
    Researched,
    Promoted,
    Coins,
    Loss,
    Wind,
    Gong,
    Drum,
    WarDrums,
    Horn,
    Chop,
    Hoe,
    Pick,
    Hammer,
    TreeFall,
    Footsteps,
    Hooves,
    Wheels,
    Oars,
    Boarding,
    Sword,
    Spear,
    Lance,
    Club,
    Ram,
    Batter,
    Bow,
    Crossbow,
    Catapult,
    ArrowHit,
    StoneHit,
    Splash,
    Fall,
    HorseFall,
    Wreck,
    Sinking,
    Collapse,
    Kindle,
    Fire,
    Burst,
    Din,
    WarCry,
    Rout,
    Cheer,
    Formation,
    Inspire,
    Heal,
    FireAttack,
    Ambush,
    FarSight,
    Haste,
    Slow,
    Logs,
    Confuse,
    DuelClash,
    DuelRound,
}

/// When too much happens at once, the lower rank goes unheard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Bustle,
    Blow,
    Upheaval,
    /// Keeps its pitch, where the others vary.
    Signal,
}

impl Effect {
    /// Its rank, and the least time from one of it to the next.
    pub(crate) fn manner(self) -> (Rank, Duration) {
        use Effect::*;
        let (rank, milliseconds) = match self {
            Chop | Hoe | Pick | Hammer => (Rank::Bustle, 280),
            Footsteps | Hooves => (Rank::Bustle, 600),
            Wheels | Oars | Boarding => (Rank::Bustle, 900),
            ArrowHit => (Rank::Bustle, 130),
            Sword | Spear | Lance | Bow | Crossbow => (Rank::Blow, 130),
            Club | Ram | Batter | Catapult | StoneHit | Splash => (Rank::Blow, 230),
            Fall | HorseFall | TreeFall | Kindle => (Rank::Blow, 420),
            Wreck | Sinking | Collapse | Burst => (Rank::Upheaval, 350),
            Fire | WarCry | Rout | Cheer => (Rank::Upheaval, 1200),
            Din => (Rank::Upheaval, 2000),
            Click | Tick | Coins => (Rank::Signal, 40),
            Refusal | Select | OrderMove | OrderAttack | OrderWork | DuelClash | DuelRound => (Rank::Signal, 160),
            Trained | Built | Researched | Promoted | Drum | Formation => (Rank::Signal, 500),
            Inspire | Heal | FireAttack | Ambush | FarSight | Haste | Slow | Logs | Confuse => (Rank::Signal, 700),
            Alarm | Loss | Wind | Gong | WarDrums | Horn => (Rank::Signal, 1500),
        };
        (rank, Duration::from_millis(milliseconds))
    }
}

/// An effect, as it reaches the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub effect: Effect,
    /// From 0 to 1.
    pub loudness: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
}

impl From<Effect> for Cue {
    fn from(effect: Effect) -> Self {
        Self { effect, loudness: 1.0, pan: 0.0 }
    }
}
