//! How the 256 palette entries are allotted.
//!
//! | Entries | Use |
//! |---|---|
//! | 0 | Black on the screen, transparent in a sprite |
//! | 1 to 187 | 17 [`Ramp`]s of 11 shades, dark to light |
//! | 188 to 195, 196 to 199 | Water and fire, which cycle |
//! | 200 to 255 | 8 team ramps of 7 shades |

use std::ops::Range;

use serde::Deserialize;
use strum::{EnumString, IntoStaticStr, VariantArray};

pub type Rgb = [u8; 3];

pub const BLACK: u8 = 0;
pub const RAMP_SHADES: u8 = 11;
pub const WATER_CYCLE: Range<u8> = 188..196;
pub const FIRE_CYCLE: Range<u8> = 196..200;
/// Sprites hold only the first team's shades; a blit moves them to the owner's ramp.
pub const TEAM_BASE: u8 = 200;
pub const TEAM_SHADES: u8 = 7;
pub const TEAMS: u8 = 8;

/// A run of shades of one material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Ramp {
    Stone,
    Steel,
    Slate,
    Ivory,
    Gold,
    Lacquer,
    Timber,
    Earth,
    Sand,
    Grass,
    Leaf,
    Jade,
    Water,
    Shallow,
    Skin,
    Cliff,
    Flame,
}

impl Ramp {
    /// The palette index of a shade, from 0 (darkest) to 10; lighter ones are taken as 10.
    pub const fn shade(self, shade: u8) -> u8 {
        1 + self as u8 * RAMP_SHADES + if shade < RAMP_SHADES { shade } else { RAMP_SHADES - 1 }
    }
}

/// The palette index of one of a team's shades, from 0 (darkest) to 6.
pub const fn team_shade(team: u8, shade: u8) -> u8 {
    TEAM_BASE + team * TEAM_SHADES + shade
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(pub [Rgb; 256]);

impl Palette {
    /// Reads 256 RGB triples.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        bytemuck::try_cast_slice(bytes).ok()?.try_into().ok().map(Self)
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }
}
