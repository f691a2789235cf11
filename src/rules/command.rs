//! Subject, verb, object: the one way in which anybody acts on a battle.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::{BuildingKind, Cell, FormationKind, GeneralKind, Id, ResearchKind, Resource, Stratagem, UnitKind};

/// An order is accepted if any of its subject can obey, and the rest carry on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// Own units or buildings. A general brings his troop. Empty for what the side does as a whole.
    pub subject: Vec<Id>,
    pub verb: Verb,
    pub object: Object,
    /// Whether it waits for the subject's earlier orders, as with Shift.
    pub queued: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Object {
    #[default]
    None,
    Cell(Cell),
    /// A unit or building. Where a verb wants a cell, this means the cell that it is on.
    Thing(Id),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Verb {
    /// To a cell, ignoring enemies.
    Move,
    /// An enemy; or a cell, fighting whatever is met on the way.
    Attack,
    /// Between here and a cell, fighting.
    Patrol,
    Stop,
    /// Strike what is in range, and never move.
    Hold,
    /// At a cell of a tree, village or mine, or at an own farm; or take a load to an own store.
    Gather,
    /// With its top corner at a cell. It is paid for at once, and laid out when a worker arrives.
    Build(BuildingKind),
    /// Mend a building of the team, or help to raise it.
    Repair,
    /// Pull down the subject's buildings. What is not yet built is refunded.
    Demolish,
    /// In whichever of the subject's buildings has the shortest queue.
    Train(UnitKind),
    Research(ResearchKind),
    Recruit(GeneralKind),
    /// The product at this place in the subject's queue, with a full refund.
    Cancel(u8),
    /// Where the subject's new units go: a cell, a source to gather at, or a general to join. No object clears it.
    Rally,
    /// One lot, for gold. It needs a market, but no subject.
    Buy(Resource),
    Sell(Resource),
    Resign,
    /// The subject's soldiers join the object, a general. With no object they join the subject's generals, and
    /// generals alone call in the loose soldiers around them.
    Join,
    /// A general dismisses his troop; soldiers leave theirs.
    Disband,
    Formation(FormationKind),
    /// Cast by a general, at a cell if it [`Stratagem::is_aimed`]. He first marches into range.
    Stratagem(Stratagem),
    /// A general calls out an enemy general, marching up to him first.
    Challenge,
    /// Answers to a challenge, and the pick for a round of the side's duel. They need no subject.
    Accept,
    Decline,
    Stance(Stance),
    /// Go aboard an own ship, which comes to the shore if it is idle.
    Board,
    /// Land the passengers at a cell; with no object, at the nearest shore.
    Unload,
    /// Set the subject's fire ships alight, to drift with the wind.
    Ignite,
}

/// How a duellist fights one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Stance {
    Strike,
    Guard,
    Feint,
}

impl Stance {
    pub const ALL: [Self; 3] = [Self::Strike, Self::Guard, Self::Feint];

    pub fn beats(self, other: Self) -> bool {
        matches!((self, other), (Self::Strike, Self::Feint) | (Self::Feint, Self::Guard) | (Self::Guard, Self::Strike))
    }
}

/// Anything that has a price.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Product {
    Unit(UnitKind),
    Building(BuildingKind),
    /// The next level of it.
    Research(ResearchKind),
    General(GeneralKind),
}

impl Product {
    /// The verb that orders it.
    pub fn verb(self) -> Verb {
        match self {
            Self::Unit(kind) => Verb::Train(kind),
            Self::Building(kind) => Verb::Build(kind),
            Self::Research(kind) => Verb::Research(kind),
            Self::General(kind) => Verb::Recruit(kind),
        }
    }
}

impl Command {
    pub fn new(subject: impl IntoIterator<Item = Id>, verb: Verb, object: impl Into<Object>) -> Self {
        Self { subject: subject.into_iter().collect(), verb, object: object.into(), queued: false }
    }

    /// The same order, to follow the subject's earlier ones.
    pub fn queued(self) -> Self {
        Self { queued: true, ..self }
    }
}

impl From<Cell> for Object {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<Id> for Object {
    fn from(id: Id) -> Self {
        Self::Thing(id)
    }
}
