//! Why an order is not carried out.

use strum::{IntoStaticStr, VariantArray};

use crate::Resource;

/// A refused order changes nothing and costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Refusal {
    /// The match has ended, or this side is out of it.
    Over,
    /// The subject holds nothing of this side's.
    NoSubject,
    /// Nothing in the subject can do that.
    Unable,
    /// The object is missing, gone, out of sight or of the wrong sort.
    BadTarget,
    OffMap,
    NotEnemy,
    /// No weapon in the subject reaches it, as with swords and a ship.
    OutOfReach,
    NeedGold,
    NeedFood,
    NeedWood,
    NeedIron,
    /// It needs another building first.
    NeedBuilding,
    /// It needs a higher level of headquarters.
    NeedHeadquarters,
    /// The general's level is too low.
    NeedLevel,
    NeedPoints,
    NeedGeneral,
    /// There is no soldier to join, or no troop to dismiss.
    NeedSoldiers,
    /// It belongs to another lord.
    OtherLord,
    /// All the side's slots are taken.
    NoSlots,
    QueueFull,
    NothingToCancel,
    /// The building is not finished.
    Unfinished,
    /// The research is at its last level.
    Mastered,
    /// The research is in a queue already.
    Underway,
    /// The general serves already, or is on his way.
    Serving,
    /// The general has fallen, and is not yet well enough to return.
    Wounded,
    /// The headquarters' level allows no more generals.
    TooManyGenerals,
    Unexplored,
    /// The ground does not bear the building, or something stands there.
    Blocked,
    /// A dock stands on water, beside land.
    NeedShore,
    NothingToGather,
    Undamaged,
    TroopFull,
    /// A broken or confused unit does not listen.
    Routed,
    /// One of the two sides is in a duel already.
    Duelling,
    /// One of the two generals has been in a challenge too lately.
    TooSoon,
    NoDuel,
    ShipFull,
    ShipEmpty,
}

impl Refusal {
    pub fn lacking(resource: Resource) -> Self {
        [Self::NeedGold, Self::NeedFood, Self::NeedWood, Self::NeedIron][resource as usize]
    }
}
