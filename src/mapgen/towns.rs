//! Starts, villages and mines: the same number for each seat, at the same distances.

use rules::{Area, Cell, FINE, Landmark, Map, Point};

use crate::draft::{Draft, TURN, polar};

/// A step in each eighth of the circle, all of one length.
const SPOKES: [(i16, i16); 8] = [(5, 2), (2, 5), (-2, 5), (-5, 2), (-5, -2), (-2, -5), (2, -5), (5, -2)];
/// A town's own sources, by eighths of a circle from its back.
const OWN: [(Landmark, i32); 3] = [(Landmark::Village, -2), (Landmark::Mine, 0), (Landmark::Village, 2)];
/// The cells from a town to its first outlying sources, and from those to the next.
const OUTLYING: usize = 24;

impl Draft {
    pub fn found_towns(&mut self) {
        let (count, room) = (self.towns.len(), (self.spacing() / 2 - 1).clamp(5, 9) as u8);
        // Even seats take one half of the circle, and odd seats the other.
        for seat in 0..count {
            self.map.place(Landmark::Start, self.towns[seat / 2 + seat % 2 * count.div_ceil(2)].0);
        }
        for (start, angle) in self.towns.clone() {
            self.keep(start, room);
            self.trample(start, 4);
            for (what, eighths) in OWN {
                let eighths = if self.is_crowded() { eighths / 2 } else { eighths };
                let (x, y) = SPOKES[(angle * 8 / TURN + eighths).rem_euclid(8) as usize];
                // Its nearest cell is at the end of the spoke.
                self.settle(what, start + Cell::new(x - i16::from(x < 0), y - i16::from(y < 0)), start);
            }
            self.found_outliers(start, angle);
        }
    }

    /// Toward the middle: a village and a mine where the seat's wedge is wide enough for both, or else a village.
    fn found_outliers(&mut self, start: Cell, angle: i32) {
        let (radius, facing_one) = (self.radius / FINE, self.towns.len() == 2);
        for cells in (OUTLYING as i32..if facing_one { radius + 3 } else { radius - 8 }).step_by(OUTLYING + 6) {
            let width = if facing_one { radius } else { (radius - cells) * 6 / self.towns.len() as i32 };
            let aside = if facing_one { TURN / 9 } else { TURN / 6 * (width / 5).min(9) / cells };
            let pair = [(Landmark::Village, aside), (Landmark::Mine, -aside)];
            for &(what, aside) in if width >= 20 { &pair[..] } else { &[(Landmark::Village, 0)] } {
                let Point { x, y } = polar(start.centre(), angle + TURN / 2 + aside, cells * FINE);
                self.settle(what, Point { x: x - FINE / 2, y: y - FINE / 2 }.cell(), start);
            }
        }
    }

    /// Places a source, and keeps a way clear from it to its town.
    fn settle(&mut self, what: Landmark, origin: Cell, town: Cell) {
        let (centre, steps) = (Area::new(origin, Map::SOURCE_SIZE).centre(), origin.steps_to(town));
        self.map.place(what, origin);
        self.trample(centre.cell(), 2);
        Area::new(origin, Map::SOURCE_SIZE).cells().for_each(|cell| self.keep(cell, 2));
        (0..steps).for_each(|step| self.keep(centre.toward(town.centre(), step, steps).cell(), 1));
    }
}
