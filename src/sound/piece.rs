//! The pieces of music.

use strum::{EnumString, IntoStaticStr, VariantArray};

/// Each has a score of the same name in `data/music`. They are in the order of the CD tracks that stand in for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Piece {
    Title,
    Cao,
    Liu,
    Sun,
    Council,
    Battle,
    Charge,
    Fire,
    Victory,
    Defeat,
}
