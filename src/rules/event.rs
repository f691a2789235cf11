//! What a tick reports: for alerts, effects, sound and statistics.

use strum::{IntoStaticStr, VariantArray};

use crate::scenario::Cue;
use crate::{
    Area, BuildingKind, Cell, Facing, FormationKind, GeneralKind, Id, Missile, Point, ResearchKind, Resource, Side,
    Stratagem, UnitKind,
};

/// Events are not filtered by sight: whoever shows one checks `side` or the shroud at `cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// Whose unit or building it concerns; `None` for wind, fire and trees.
    pub side: Option<Side>,
    pub cell: Cell,
    pub what: Happening,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Trained {
        id: Id,
        kind: UnitKind,
    },
    Recruited {
        id: Id,
        general: GeneralKind,
    },
    Built {
        id: Id,
        kind: BuildingKind,
    },
    /// A worker found the site taken, and its cost came back.
    SiteBlocked {
        kind: BuildingKind,
    },
    Researched {
        kind: ResearchKind,
        level: u8,
    },
    Delivered {
        resource: Resource,
        amount: u16,
    },
    Traded {
        resource: Resource,
        bought: bool,
    },
    TreeFell {
        burnt: bool,
    },
    /// A missile leaves the attacker.
    Shot {
        missile: Missile,
    },
    /// A missile comes down, on something or not.
    Impact {
        missile: Missile,
        at: Point,
    },
    /// A blow or missile hurts `target`.
    Struck {
        target: Id,
        by: Option<Id>,
        missile: Option<Missile>,
    },
    /// The side is under attack here: at most once in a while for one neighbourhood.
    Alarm {
        building: bool,
    },
    Died {
        id: Id,
        kind: UnitKind,
        general: Option<GeneralKind>,
        at: Point,
        facing: Facing,
        by: Option<Side>,
    },
    /// `by` is `None` when its owner pulled it down.
    Razed {
        id: Id,
        kind: BuildingKind,
        area: Area,
        by: Option<Side>,
    },
    Formed {
        general: Id,
        formation: FormationKind,
    },
    Cast {
        general: Id,
        stratagem: Stratagem,
        from: Cell,
        radius: u8,
    },
    Promoted {
        id: Id,
        general: GeneralKind,
        level: u8,
    },
    Called {
        id: Id,
        general: GeneralKind,
        call: Call,
    },
    /// `side` is the one that must answer.
    Challenged {
        challenger: GeneralKind,
        defender: GeneralKind,
    },
    DuelBegan {
        challenger: GeneralKind,
        defender: GeneralKind,
    },
    /// `side` is the winner's. A drawn duel ends without this.
    DuelWon {
        winner: GeneralKind,
        loser: GeneralKind,
    },
    Boarded {
        ship: Id,
    },
    /// A ship has put its last passenger ashore.
    Landed {
        ship: Id,
    },
    /// A tree, building or ship catches fire; `spread` if from another that burns.
    Kindled {
        spread: bool,
    },
    /// A fire ship bursts.
    Burst,
    WindWarning {
        toward: Facing,
    },
    WindShifted {
        toward: Facing,
    },
    /// A scenario's action has run; `cell` is the middle of the region that it points at, if it does.
    Cued(Cue),
    /// The side has lost its last headquarters, so its enemies are shown what it has left to defend.
    Exposed,
    Defeated,
    /// The match is over; `side` is the winning team's lowest seat.
    Ended,
}

/// What a general cries out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Call {
    Charge,
    Scheme,
    Flee,
    Rally,
    Challenge,
    Decline,
    Triumph,
}
