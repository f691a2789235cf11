//! What a random map is made from, and its name.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use rules::{Map, SIDES};
use strum::{EnumString, IntoStaticStr, VariantArray};
use thiserror::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Style {
    Plains,
    River,
    Lakes,
    Passes,
}

/// It is written and read as a map's name: `random-river-4-96-1234` is the style, seats, size and seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub style: Style,
    seats: u8,
    size: u16,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum RecipeError {
    #[error("a map has {} to {} seats", Recipe::SEATS.start(), Recipe::SEATS.end())]
    Seats,
    #[error("a map is {} to {} cells a side", Map::SIZES.start(), Map::SIZES.end())]
    Size,
    #[error("a random map is named as in {}", Recipe::default())]
    Name,
}

impl Recipe {
    pub const SEATS: RangeInclusive<u8> = 2..=SIDES as u8;

    pub fn new(style: Style, seats: u8, size: u16, seed: u64) -> Result<Self, RecipeError> {
        if !Self::SEATS.contains(&seats) {
            Err(RecipeError::Seats)
        } else if !Map::SIZES.contains(&size.into()) {
            Err(RecipeError::Size)
        } else {
            Ok(Self { style, seats, size, seed })
        }
    }

    pub fn seats(self) -> u8 {
        self.seats
    }

    /// Cells along a side.
    pub fn size(self) -> u16 {
        self.size
    }
}

impl Default for Recipe {
    fn default() -> Self {
        Self { style: Style::River, seats: 2, size: 80, seed: 208 }
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "random-{}-{}-{}-{}", <&str>::from(self.style), self.seats, self.size, self.seed)
    }
}

impl FromStr for Recipe {
    type Err = RecipeError;

    fn from_str(name: &str) -> Result<Self, RecipeError> {
        fn part<T: FromStr>(text: &str) -> Result<T, RecipeError> {
            text.parse().map_err(|_| RecipeError::Name)
        }
        match name.to_ascii_lowercase().split('-').collect::<Vec<_>>()[..] {
            ["random", style, seats, size, seed] => Self::new(part(style)?, part(seats)?, part(size)?, part(seed)?),
            _ => Err(RecipeError::Name),
        }
    }
}
