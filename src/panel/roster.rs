//! Many things at once, as rows of badges.

use engine::text::Ink;
use engine::{Point, Rect};
use formats::Ramp;
use rules::{Eyes, Id};

use crate::Spot;
use crate::naming::{picture_of, product_of};
use crate::sketch::Sketch;

const COLUMNS: i32 = 5;
const WIDTH: i32 = 28;
const HEIGHT: i32 = 32;

pub fn health_ramp(health: u32, full: u32) -> Ramp {
    match health * 3 / full.max(1) {
        0 => Ramp::Lacquer,
        1 => Ramp::Gold,
        _ => Ramp::Jade,
    }
}

impl<E: Eyes> Sketch<'_, '_, E> {
    /// A badge each, with its health; or, if they are too many for the area, one for each kind with its count.
    pub fn roster(&mut self, ids: &[Id], area: Rect) {
        let eyes = self.eyes;
        let room = (area.h / HEIGHT * COLUMNS) as usize;
        let mut badges: Vec<(Id, _, usize)> = Vec::new();
        for (id, product) in ids.iter().filter_map(|&id| Some((id, product_of(eyes, id)?))) {
            match badges.iter_mut().find(|(_, other, _)| ids.len() > room && *other == product) {
                Some((.., count)) => *count += 1,
                None => badges.push((id, product, 1)),
            }
        }
        for (index, (id, product, count)) in (0..room as i32).zip(badges) {
            let cell = Rect::new(area.x + index % COLUMNS * WIDTH, area.y + index / COLUMNS * HEIGHT, WIDTH, HEIGHT);
            self.button(cell, if count > 1 { Spot::Alike(id) } else { Spot::Badge(id) }, "slot", false);
            let (sheet, colour) = (picture_of(eyes.rules(), product, "badge"), self.colour(id.side));
            self.pen.cropped_sprite(&sheet, cell.corner() - Point::new(1, 0), colour, cell.inset(1));
            let men = eyes.unit(id).map(|unit| (unit.men, unit.full_men));
            match men.or_else(|| eyes.building(id).map(|building| (building.health, building.full_health))) {
                Some((health, full)) if count == 1 => {
                    let bar = Rect::new(cell.x + 1, cell.bottom() - 6, WIDTH - 2, 5);
                    self.pen.gauge(bar, health, full, health_ramp(health, full));
                }
                _ => self.corner_number(cell.inset(2), count, Ink::PLAIN),
            }
        }
    }
}
