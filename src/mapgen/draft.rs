//! A map in the making, and the circle on which its towns lie.

use rules::{Area, Cell, Dice, FINE, Grid, Map, Point, Terrain};

use crate::{Recipe, Style};

/// A whole circle, in the unit of angles.
pub(crate) const TURN: i32 = 3360;

pub(crate) struct Draft {
    pub style: Style,
    pub dice: Dice,
    pub map: Map,
    /// The ground that nothing may block.
    pub kept: Grid<bool>,
    pub middle: Point,
    /// From the middle to each start, in fine units.
    pub radius: i32,
    /// The starts in order round the circle, each with its angle.
    pub towns: Vec<(Cell, i32)>,
}

impl Draft {
    pub fn new(recipe: Recipe) -> Self {
        let (size, seats) = (i32::from(recipe.size()), i32::from(recipe.seats()));
        let mut dice = Dice::new(recipe.seed, 0);
        let half = size * FINE / 2;
        let inner = half - (11 + size / 20) * FINE;
        // Two or four towns fit in the corners, further apart.
        let (radius, first) = match seats {
            2 | 4 => (inner * 13 / 10, TURN / 8 + TURN / 4 * dice.below(4) as i32),
            8 => ((half - 11 * FINE).max(inner * 27 / 25), TURN / 16),
            _ => (inner, dice.below(TURN as u32) as i32),
        };
        let (map, middle) = (Map::new(recipe.size(), recipe.size()), Point { x: half, y: half });
        let angles = (0..seats).map(|seat| first + seat * TURN / seats);
        let towns = angles.map(|angle| (polar(middle, angle, radius).cell(), angle)).collect();
        Self { style: recipe.style, dice, kept: map.terrain.map(|_| false), map, middle, radius, towns }
    }

    /// The angle from one town to the next.
    pub fn wedge(&self) -> i32 {
        TURN / self.towns.len() as i32
    }

    /// The cells from one town to the next.
    pub fn spacing(&self) -> i32 {
        self.towns[0].0.distance_squared(self.towns[1].0).isqrt()
    }

    pub fn is_crowded(&self) -> bool {
        self.spacing() < 26
    }

    /// The cells of the map that lie within `radius` of a cell.
    pub fn disc(&self, centre: Cell, radius: u8) -> impl Iterator<Item = Cell> + use<> {
        let size = self.kept.width();
        let on_map = move |cell: &Cell| (cell.x as u16) < size && (cell.y as u16) < size;
        Area::around(centre, radius).cells().filter(on_map).filter(move |cell| cell.within(centre, radius))
    }

    pub fn keep(&mut self, centre: Cell, radius: u8) {
        self.disc(centre, radius).for_each(|cell| self.kept[cell] = true);
    }

    /// Changes a cell of the map only if it is grass.
    pub fn cover(&mut self, cell: Cell, terrain: Terrain) {
        if let Some(ground) = self.map.terrain.get_mut(cell).filter(|ground| **ground == Terrain::Grass) {
            *ground = terrain;
        }
    }

    /// Bare earth with a ragged edge.
    pub fn trample(&mut self, centre: Cell, radius: u8) {
        for cell in self.disc(centre, radius) {
            if cell.within(centre, radius - 1) || self.dice.chance(45) {
                self.cover(cell, Terrain::Dirt);
            }
        }
    }
}

pub(crate) fn polar(centre: Point, angle: i32, radius: i32) -> Point {
    Point { x: centre.x + sine(angle + TURN / 4, radius), y: centre.y + sine(angle, radius) }
}

/// Bhaskara's approximation, which is good to a part in 600.
fn sine(angle: i32, radius: i32) -> i32 {
    let (half, angle) = (i64::from(TURN / 2), i64::from(angle.rem_euclid(TURN)));
    let arch = angle % half * (half - angle % half);
    let height = (16 * arch * i64::from(radius) / (5 * half * half - 4 * arch)) as i32;
    if angle < half { height } else { -height }
}
