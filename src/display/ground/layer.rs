//! The layers of which the ground is made, and which of them each cell wears.

use rules::Terrain;
use strum::{IntoStaticStr, VariantArray};

/// From the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Layer {
    Grass,
    Forest,
    Dirt,
    Marsh,
    Road,
    Rock,
    Scree,
    Sand,
    Shallows,
    Water,
    Deep,
    Ford,
    Void,
}

/// Four bits for each layer, so that one addition sums the cover of them all.
pub type Covers = u64;
pub const LOWEST_BITS: Covers = 0x1111_1111_1111_1111;

impl Layer {
    pub const COUNT: usize = Self::VARIANTS.len();

    /// For each layer, a cover of one for itself and for all that it rests on.
    pub const STACKS: [Covers; Self::COUNT] = {
        let (mut stacks, mut index) = ([0; Self::COUNT], 0);
        while index < Self::COUNT {
            stacks[index] = 1 << (4 * index) | stacks[Self::VARIANTS[index].bed() as usize];
            index += 1;
        }
        stacks
    };

    /// What lies beneath, and shows as a fringe round it.
    const fn bed(self) -> Self {
        match self {
            Self::Grass | Self::Forest | Self::Dirt | Self::Marsh | Self::Sand | Self::Void => Self::Grass,
            Self::Road | Self::Rock | Self::Scree => Self::Dirt,
            Self::Shallows => Self::Sand,
            Self::Water | Self::Ford => Self::Shallows,
            Self::Deep => Self::Water,
        }
    }

    /// The top layer of a cell, before the water is given depth.
    pub fn of(terrain: Terrain) -> Self {
        match terrain {
            Terrain::Grass => Self::Grass,
            Terrain::Dirt => Self::Dirt,
            Terrain::Road => Self::Road,
            Terrain::Sand => Self::Sand,
            Terrain::Marsh => Self::Marsh,
            Terrain::Ford => Self::Ford,
            Terrain::Bridge | Terrain::Water => Self::Water,
            Terrain::Forest => Self::Forest,
            Terrain::Mountain => Self::Rock,
            Terrain::Cliff => Self::Scree,
        }
    }
}
