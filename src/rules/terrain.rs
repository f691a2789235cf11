//! The kinds of ground, and who may cross them.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Terrain {
    #[default]
    Grass,
    Dirt,
    Road,
    Sand,
    Marsh,
    Ford,
    Bridge,
    Water,
    Forest,
    Mountain,
    Cliff,
}

/// Where a unit moves or a building stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Element {
    #[default]
    Land,
    Water,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Light {
    #[default]
    Day,
    Dusk,
    Night,
    /// Everybody sees less far.
    Fog,
}

impl Light {
    /// How far eyes of a given sight see.
    pub fn dims(self, sight: u8) -> u8 {
        if self == Self::Fog { (2 * sight).div_ceil(3) } else { sight }
    }
}

impl Terrain {
    pub const ALL: [Self; 11] = *Self::VARIANTS.first_chunk().unwrap();

    /// The character that stands for this terrain in a map file.
    pub const fn letter(self) -> char {
        b".drsmfb~t^c"[self as usize] as char
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|terrain| terrain.letter() == letter.to_ascii_lowercase())
    }

    /// Whether units of `element` cross it. Fords and bridges stop ships.
    pub const fn carries(self, element: Element) -> bool {
        match self {
            Self::Water => matches!(element, Element::Water),
            Self::Forest | Self::Mountain | Self::Cliff => false,
            _ => matches!(element, Element::Land),
        }
    }

    /// Whether a building of `element` may stand on it.
    pub const fn bears(self, element: Element) -> bool {
        self.carries(element) && !matches!(self, Self::Marsh | Self::Ford | Self::Bridge)
    }
}
