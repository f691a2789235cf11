//! The choices for a random map.

use std::path::Path;

use engine::text::Catalog;
use engine::widgets::{Change, Form};
use mapgen::{Recipe, Style};
use strum::VariantArray;

use crate::Game;

const SIZES: [u16; 7] = [64, 80, 96, 128, 160, 192, 256];
/// Seeds are kept short enough to tell a friend.
const DIGITS: u32 = 6;

pub fn of(map: &Path) -> Option<Recipe> {
    map.to_str()?.parse().ok()
}

/// The ids that a screen's layout gives the choices.
pub struct Widgets<Id> {
    pub style: Id,
    pub seats: Id,
    pub size: Id,
    pub seed: Id,
    pub reroll: Id,
}

impl<Id: Copy + Eq> Widgets<Id> {
    /// Hides the choices if there is no recipe.
    pub fn fill(&self, words: &Catalog, chosen: Option<Recipe>, form: &mut Form<Id>) {
        let (shown, recipe) = (chosen.is_some(), chosen.unwrap_or_default());
        let styles = Style::VARIANTS.iter().map(|style| words.name("style", style.into()));
        form.set(self.style, |menu| menu.show(shown).offer(styles.clone(), recipe.style as usize));
        let seats = Recipe::SEATS.map(|seats| words.fill("recipe.seats", &[("seats", &seats)]));
        let index = usize::from(recipe.seats() - Recipe::SEATS.start());
        form.set(self.seats, |menu| menu.show(shown).offer(seats.clone(), index));
        let index = SIZES.partition_point(|&size| size < recipe.size());
        form.set(self.size, |menu| menu.show(shown).offer(SIZES.map(|size| format!("{size} × {size}")), index));
        let digits = if recipe.seed == 0 { String::new() } else { recipe.seed.to_string() };
        form.set(self.seed, |field| field.show(shown).say(digits.clone()));
        form.set(self.reroll, |button| button.show(shown));
    }

    /// The recipe after an answer, if the answer concerns it.
    pub fn alter(&self, recipe: Recipe, game: &mut Game, id: Id, change: Change) -> Option<Recipe> {
        let (mut style, mut seats, mut size, mut seed) = (recipe.style, recipe.seats(), recipe.size(), recipe.seed);
        match change {
            Change::Chosen(index) if id == self.style => style = Style::VARIANTS[index],
            Change::Chosen(index) if id == self.seats => {
                seats = Recipe::SEATS.start() + index as u8;
                // More seats bring the room that they need, which the player may take away again.
                size = size.max(SIZES[usize::from(seats - 1) / 2]);
            }
            Change::Chosen(index) if id == self.size => size = SIZES[index],
            Change::Typed(text) if id == self.seed => {
                let digits = text.chars().filter_map(|character| character.to_digit(10)).take(DIGITS as usize);
                seed = digits.fold(0, |seed, digit| seed * 10 + u64::from(digit));
            }
            _ if id == self.reroll => seed = game.next_seed() % 10u64.pow(DIGITS),
            _ => return None,
        }
        Recipe::new(style, seats, size, seed).ok()
    }
}
