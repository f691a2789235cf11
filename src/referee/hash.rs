//! The hashes by which two copies of a match are compared.

use rules::digest;

use crate::Match;

/// The ticks from one [`Match::check`] to the next. Each costs a datagram.
const CHECK_TICKS: u32 = 4;
/// The checks that cover the whole battle: few enough that with the way there and back it takes under a second.
const PARTS: u32 = 4;

impl Match {
    /// A digest of the whole battle, which is the same on every machine. It costs as much as several ticks.
    pub fn hash(&self) -> u64 {
        digest(&self.battle)
    }

    /// What the machines of a network match compare at this tick, if anything: a digest of one part of the battle.
    pub fn check(&self) -> Option<u64> {
        let tick = self.battle.tick();
        // A resignation ends a match within a tick, which thus has two states.
        let is_due = tick.is_multiple_of(CHECK_TICKS) && self.battle.outcome().is_none();
        is_due.then(|| digest(&self.battle.part((tick / CHECK_TICKS % PARTS) as usize, PARTS as usize)))
    }
}
