//! What the skirmish screen and the network's lobby both offer and show.

use std::rc::Rc;

use engine::text::Catalog;
use engine::widgets::{Item, Widget};
use engine::{Rect, Surface};
use formats::palette::{TEAMS, team_shade};
use rules::{Map, Opening, SIDES};

use crate::Game;

pub const OPENINGS: [Opening; 2] = [Opening::Normal, Opening::Grand];

pub fn offer_openings<'a, Id>(menu: &'a mut Widget<Id>, words: &Catalog, chosen: Opening) -> &'a mut Widget<Id> {
    let chosen = OPENINGS.iter().position(|&opening| opening == chosen).unwrap_or(0);
    menu.offer(OPENINGS.map(|opening| words.name("opening", opening.into())), chosen)
}

pub fn lords(game: &Game) -> Vec<Item> {
    game.rules.lords.iter().map(|(_, lord)| game.kit.words.name("lord", &lord.id).into()).collect()
}

pub fn colours() -> Vec<Item> {
    (0..TEAMS).map(|team| Item { swatch: Some(team_shade(team, 4)), ..Item::default() }).collect()
}

pub fn teams() -> Vec<Item> {
    (1..=SIDES).map(|team| team.to_string().into()).collect()
}

/// A picture of a map that fills an area, with the colour of each seat that is taken.
pub fn preview(game: &Game, map: &Map, colours: &[Option<u8>], area: Rect) -> Rc<Surface> {
    let mut preview = Surface::new(area.w, area.h);
    display::draw_preview(&mut preview.canvas(), game.kit.files.archive(), Rect { x: 0, y: 0, ..area }, map, colours);
    Rc::new(preview)
}
