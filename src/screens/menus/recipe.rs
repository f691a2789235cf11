//! The choices for a random map, on the skirmish screen.

use std::path::Path;

use engine::text::Catalog;
use engine::widgets::{Change, Form};
use mapgen::{Recipe, Style};
use strum::VariantArray;

use super::SkirmishId;
use crate::Game;

const SIZES: [u16; 7] = [64, 80, 96, 128, 160, 192, 256];
/// Seeds are kept short enough to tell a friend.
const DIGITS: u32 = 6;

pub fn of(map: &Path) -> Option<Recipe> {
    map.to_str()?.parse().ok()
}

/// Hides the choices if there is no recipe.
pub fn fill(words: &Catalog, chosen: Option<Recipe>, form: &mut Form<SkirmishId>) {
    let (shown, recipe) = (chosen.is_some(), chosen.unwrap_or_default());
    let styles = Style::VARIANTS.iter().map(|style| words.name("style", style.into()));
    form.set(SkirmishId::Style, |menu| menu.show(shown).offer(styles.clone(), recipe.style as usize));
    let seats = Recipe::SEATS.map(|seats| words.fill("recipe.seats", &[("seats", &seats)]));
    let index = usize::from(recipe.seats() - Recipe::SEATS.start());
    form.set(SkirmishId::Seats, |menu| menu.show(shown).offer(seats.clone(), index));
    let index = SIZES.partition_point(|&size| size < recipe.size());
    form.set(SkirmishId::Size, |menu| menu.show(shown).offer(SIZES.map(|size| format!("{size} × {size}")), index));
    let digits = if recipe.seed == 0 { String::new() } else { recipe.seed.to_string() };
    form.set(SkirmishId::Seed, |field| field.show(shown).say(digits.clone()));
    form.set(SkirmishId::Reroll, |button| button.show(shown));
}

/// The recipe after an answer, if the answer concerns it.
pub fn alter(recipe: Recipe, game: &mut Game, id: SkirmishId, change: Change) -> Option<Recipe> {
    let (mut style, mut seats, mut size, mut seed) = (recipe.style, recipe.seats(), recipe.size(), recipe.seed);
    match (id, change) {
        (SkirmishId::Style, Change::Chosen(index)) => style = Style::VARIANTS[index],
        (SkirmishId::Seats, Change::Chosen(index)) => {
            seats = Recipe::SEATS.start() + index as u8;
            // More seats bring the room that they need, which the player may take away again.
            size = size.max(SIZES[usize::from(seats - 1) / 2]);
        }
        (SkirmishId::Size, Change::Chosen(index)) => size = SIZES[index],
        (SkirmishId::Seed, Change::Typed(text)) => {
            let digits = text.chars().filter_map(|character| character.to_digit(10)).take(DIGITS as usize);
            seed = digits.fold(0, |seed, digit| seed * 10 + u64::from(digit));
        }
        (SkirmishId::Reroll, _) => seed = game.next_seed() % 10u64.pow(DIGITS),
        _ => return None,
    }
    Recipe::new(style, seats, size, seed).ok()
}
