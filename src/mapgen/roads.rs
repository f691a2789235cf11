//! Roads from each town to its neighbours. Nothing blocks them, so every start can walk to every other.

use rules::{Area, Cell, FINE, Point, Terrain};

use crate::Style;
use crate::draft::{Draft, TURN, polar};

/// The cells that a road runs straight on each side of a crossing, at most.
const APPROACH: i32 = 6;

impl Draft {
    /// Where the road between each pair of neighbours passes from the land of one to that of the other.
    pub fn crossings(&self) -> Vec<Point> {
        let percent = match self.towns.len() {
            2 => 62,
            3 | 4 => 72,
            _ => 88,
        };
        let between =
            |&(_, angle): &(Cell, i32)| polar(self.middle, angle + self.wedge() / 2, self.radius * percent / 100);
        self.towns.iter().map(between).collect()
    }

    pub fn lay_roads(&mut self) {
        let starts: Vec<Point> = self.towns.iter().map(|town| town.0.centre()).collect();
        for (index, crossing) in self.crossings().into_iter().enumerate() {
            self.join(starts[index], crossing, starts[(index + 1) % starts.len()]);
        }
        match (self.style, &starts[..]) {
            (Style::Lakes, _) => {}
            (_, &[one, other]) => self.join(one, self.middle, other),
            (Style::River, _) => {}
            _ if self.is_crowded() => {}
            (Style::Plains | Style::Passes, _) => {
                let square = (self.radius / 4).min(10 * FINE);
                self.keep(self.middle.cell(), (square / FINE) as u8);
                for (start, angle) in self.towns.clone() {
                    let lure = polar(self.middle, angle + self.wedge() / 8, self.radius / 2);
                    self.wind(start.centre(), lure, polar(self.middle, angle, square / 2));
                }
                self.trample(self.middle.cell(), (square / FINE / 2) as u8 + 1);
            }
        }
    }

    /// A road through a crossing. Over a river it runs along an axis, as a bridge must.
    fn join(&mut self, from: Point, crossing: Point, to: Point) {
        let (across, down) = (to.x - from.x, to.y - from.y);
        let (x, y) = match self.style {
            Style::River if across.abs() > down.abs() => (across.signum() * FINE, 0),
            Style::River => (0, down.signum() * FINE),
            _ => (across * FINE / from.distance(to), down * FINE / from.distance(to)),
        };
        let along = |cells: i32| Point { x: crossing.x + x * cells, y: crossing.y + y * cells };
        let approach = APPROACH.min(self.spacing() / 5);
        (-approach..=approach).for_each(|cells| self.pave(along(cells), Terrain::Bridge));
        for (town, sign) in [(from, -1), (to, 1)] {
            self.wind(town, along(sign * (approach + town.distance(crossing) / FINE / 3)), along(sign * approach));
        }
    }

    /// A road that is drawn aside toward `lure`, and wanders about that curve by one slow bend and one quick one.
    fn wind(&mut self, from: Point, lure: Point, to: Point) {
        let length = from.distance(to).max(FINE);
        let [slow, quick] = [6, 12].map(|part| self.dice.below((2 * length / part) as u32) as i32 - length / part);
        let steps = 4 * length / FINE;
        for step in 0..=steps {
            let bend = |waves: i32, height: i32| polar(Point::default(), waves * TURN * step / steps / 2, height).y;
            let Point { x, y } = from.toward(lure, step, steps).toward(lure.toward(to, step, steps), step, steps);
            let aside = bend(1, bend(2, slow) + bend(3, quick));
            let point = Point { x: x - (to.y - from.y) * aside / length, y: y + (to.x - from.x) * aside / length };
            self.pave(point, Terrain::Road);
        }
    }

    /// Two cells by two. Bridge marks the stretches that may become one; the rest of it is road in the end.
    fn pave(&mut self, point: Point, paving: Terrain) {
        let corner = Point { x: point.x - FINE / 2, y: point.y - FINE / 2 }.cell();
        for cell in Area::new(corner, 2).cells() {
            if let Some(ground) = self.map.terrain.get_mut(cell).filter(|ground| **ground != Terrain::Bridge) {
                *ground = paving;
            }
            let verge = cell + Cell::new(self.dice.below(3) as i16 - 1, self.dice.below(3) as i16 - 1);
            if self.dice.chance(6) {
                self.cover(verge, Terrain::Dirt);
            }
        }
    }
}
