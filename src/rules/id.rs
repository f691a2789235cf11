//! Names for sides, and for the units and buildings in their slots.

use serde::{Deserialize, Serialize};

/// The most sides in a match.
pub const SIDES: usize = 8;
/// The units and buildings that one side may have at once.
pub const SLOTS: usize = 200;

/// A side, numbered by its seat from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Side(pub u8);

impl Side {
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..SIDES as u8).map(Self)
    }
}

/// A unit or a building. A slot's generation rises each time it is filled, so an old id names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id {
    pub side: Side,
    pub slot: u8,
    pub generation: u16,
}
