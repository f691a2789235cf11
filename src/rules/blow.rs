//! The one damage function, with its terms laid open for tooltips.

/// Percentages, added together, that favour one party to a blow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edge {
    /// For a building, its owner's masonry.
    pub research: i32,
    pub formation: i32,
    pub stratagem: i32,
    /// The general's might and level, and his troop's morale.
    pub general: i32,
}

impl Edge {
    /// No run of ill luck makes a unit harmless or defenceless.
    const LEAST: i32 = 25;

    /// The whole, where 100 is no edge.
    pub fn percent(self) -> u32 {
        (100 + self.research + self.formation + self.stratagem + self.general).max(Self::LEAST) as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    /// The weapon's attack.
    pub attack: u32,
    /// Percent, for the company's size and the men it has left.
    pub company: u32,
    /// Percent, for this kind of unit against that class of target.
    pub kind: u32,
    pub offence: Edge,
    /// The target's defence.
    pub defence: u32,
    pub guard: Edge,
}

impl Blow {
    /// The defence that halves damage.
    const HALVING_DEFENCE: u64 = 10;

    /// The harm done, in hundredths of a man or of a building's point of health.
    pub fn hundredths(self) -> u32 {
        let raw = [self.attack, self.company, self.kind, self.offence.percent()].map(u64::from).iter().product::<u64>();
        let resistance = (Self::HALVING_DEFENCE + u64::from(self.defence)) * u64::from(self.guard.percent()) * 100;
        u32::try_from(raw * Self::HALVING_DEFENCE / resistance).unwrap_or(u32::MAX)
    }
}
