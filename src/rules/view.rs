//! What the [`Eyes`](crate::Eyes) report. Fields marked *own* are empty for other sides' things.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::{
    Area, BuildingKind, Cell, Facing, FormationKind, GeneralKind, Id, Object, Product, QUEUE_SIZE, Refusal, Resource,
    Side, Stance, Stock, TROOP_SIZE, UnitKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    Unexplored,
    /// Seen once, but not now.
    Explored,
    Seen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitView {
    pub id: Id,
    pub kind: UnitKind,
    /// The top corner of a large ship; the ship's cell for a passenger.
    pub cell: Cell,
    pub facing: Facing,
    pub men: u32,
    pub full_men: u32,
    /// The company's size, as an index of [`Rules::companies`](crate::Rules::companies).
    pub rank: u8,
    /// Who he is, if this is a general.
    pub general: Option<GeneralKind>,
    /// The general whose troop it belongs to. A general has none.
    pub leader: Option<Id>,
    pub conditions: Conditions,
    /// *Own.*
    pub doing: Option<Doing>,
    /// *Own.* Whether it has struck or been struck in the last few seconds.
    pub engaged: bool,
    pub load: Option<(Resource, u16)>,
    /// *Own.* The ship that carries it.
    pub aboard: Option<Id>,
    /// *Own.*
    pub passengers: u8,
}

/// A unit's present order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Doing {
    /// It has no order, though it may be defending itself.
    Idle,
    Holding,
    Moving(Cell),
    /// Marching to a cell, and fighting on the way.
    Advancing(Cell),
    Patrolling(Cell),
    Attacking(Id),
    /// With the top corner of its source.
    Gathering(Resource, Cell),
    /// Raising or mending.
    Building(Id),
    Boarding(Id),
    Unloading(Cell),
    Scheming(Cell),
    Duelling,
    Fleeing,
}

/// A passing state of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Condition {
    Inspired,
    /// In ambush: enemies do not see it until it strikes or is struck.
    Hidden,
    /// It has just sprung from ambush, and strikes harder.
    Surprising,
    Hasted,
    Slowed,
    Confused,
    Routed,
    Burning,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions(u8);

impl Conditions {
    #[inline]
    pub fn has(self, condition: Condition) -> bool {
        self.0 & 1 << condition as u8 != 0
    }

    #[inline]
    pub fn set(&mut self, condition: Condition, present: bool) {
        self.0 = self.0 & !(1 << condition as u8) | u8::from(present) << condition as u8;
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Condition> {
        std::iter::from_fn(move || {
            let first = *Condition::VARIANTS.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// Paid for, but no worker has come. It blocks nothing, and only its team knows of it.
    Planned,
    /// With the percentage done.
    Rising(u8),
    Standing,
}

/// A building as it is, or as it was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BuildingView {
    pub id: Id,
    pub kind: BuildingKind,
    pub area: Area,
    pub stage: Stage,
    pub health: u32,
    pub full_health: u32,
    pub burning: bool,
}

/// What an own building is making.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Production {
    pub queue: ArrayVec<Product, QUEUE_SIZE>,
    /// How far the first has come.
    pub percent: u8,
    pub rally: Object,
}

/// A general and those who follow him.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TroopView {
    pub id: Id,
    pub general: GeneralKind,
    pub level: u8,
    /// With what his level adds.
    pub might: u32,
    pub intellect: u32,
    pub formation: Option<FormationKind>,
    /// From 0 to 100.
    pub morale: u8,
    pub routed: bool,
    /// *Own.* The percentage of the way to the next level.
    pub experience: u8,
    /// *Own.* Stratagem points.
    pub points: u32,
    pub full_points: u32,
    /// Those in sight, without the general.
    pub members: ArrayVec<Id, TROOP_SIZE>,
}

/// A village (gold) or mine (iron). It never runs out, but only so many can work it at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub resource: Resource,
    pub area: Area,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wind {
    /// The way it blows, and fire runs.
    pub toward: Facing,
    /// Once warning is given: the next way, and the ticks until then.
    pub coming: Option<(Facing, u32)>,
}

/// The gold asked and offered for one lot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Price {
    pub buy: u32,
    pub sell: u32,
}

/// What a product would take, for this side and now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quote {
    pub cost: Stock,
    pub ticks: u32,
    /// The building that must stand first.
    pub needs: Option<BuildingKind>,
    /// The level of headquarters that it needs.
    pub level: u8,
    /// What bars it, other than its cost.
    pub barred: Option<Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duel {
    /// The challenger, then the defender.
    pub duellists: [Duellist; 2],
    pub phase: DuelPhase,
    /// Counted from 1.
    pub round: u8,
    /// The ticks that this phase has run, and the most that it will.
    pub elapsed: u16,
    pub length: u16,
    /// Whether the battle waits for it.
    pub halts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duellist {
    pub id: Id,
    pub general: GeneralKind,
    pub might: u32,
    /// From 100 down to 0, when he falls.
    pub vigour: u8,
    /// The vigour lost in the latest clash.
    pub wound: u8,
    /// This round's pick. The opponent's is hidden until the clash.
    pub stance: Option<Stance>,
    /// The pick of the round before.
    pub last_stance: Option<Stance>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DuelPhase {
    /// The defender may accept or decline.
    Offered,
    Choosing,
    Clash,
    /// With the winner's index in `duellists`, unless it is drawn.
    Over(Option<u8>),
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// The winning team's lowest seat; `None` if the last sides fell together.
    pub winner: Option<Side>,
    /// Whether the score decided it, because time ran out or the fighting had long ceased.
    pub on_points: bool,
}

/// What a side has done, for the results screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub gathered: Stock,
    pub trained: u32,
    pub built: u32,
    pub kills: u32,
    pub losses: u32,
    pub razed: u32,
    pub duels_won: u32,
    /// The arrows and bolts that have struck its units.
    pub arrows: u32,
    pub formations: u32,
    pub stratagems: u32,
    pub landings: u32,
    /// The cost of all that it has destroyed.
    pub spoils: u32,
}

impl Tally {
    pub fn score(&self) -> u32 {
        (self.gathered.total() + 2 * self.spoils) / 10
    }
}
