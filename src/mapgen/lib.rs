//! Random maps.
//!
//! It knows no file, clock or float, so a [`Recipe`] gives the same map on every machine.
//!
//! The order of work keeps a map playable: towns and roads are laid first and their ground is kept clear, and water,
//! mountains and woods grow around them.
#![deny(clippy::float_arithmetic)]

mod draft;
mod land;
mod noise;
mod recipe;
mod roads;
#[cfg(test)]
mod tests;
mod towns;
mod woods;

use rules::{Facing, Map};

use crate::draft::Draft;
pub use crate::recipe::{Recipe, RecipeError, Style};

impl Recipe {
    pub fn generate(self) -> Map {
        let mut draft = Draft::new(self);
        draft.found_towns();
        draft.lay_roads();
        draft.shape_land();
        draft.plant_woods();
        let wind = Facing::ALL[draft.dice.below(8) as usize];
        // Each wind comes with its opposite, so that no seat lies to leeward for good.
        let winds = [0, 4, 2, 6].map(|eighths| wind.turned(eighths)).to_vec();
        Map { notes: vec![self.to_string()], winds, ..draft.map }
    }
}
