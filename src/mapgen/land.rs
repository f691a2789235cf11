//! Water, mountains and marsh. Rivers and ridges follow the borders between the towns' lands, bent by noise.

use rules::{Cell, FINE, Grid, Point, Terrain};

use crate::Style;
use crate::draft::{Draft, polar};
use crate::noise::{Noise, SWING};

/// No hill or pond of mere chance lies this near to a start, in cells.
const HOMELAND: i32 = 14;

/// Where a cell lies, in fine units.
struct Bearings {
    from_town: i32,
    from_border: i32,
    from_middle: i32,
}

impl Draft {
    pub fn shape_land(&mut self) {
        let [bend_x, bend_y, height, damp, grain] = [17, 17, 13, 15, 5].map(|pitch| Noise::new(&mut self.dice, pitch));
        let (crossings, spacing) = (self.crossings(), self.spacing());
        let fords = self.fords();
        let verges = self.verges();
        let breadth = (spacing * FINE / 22).clamp(FINE + FINE / 4, 2 * FINE + FINE / 2);
        let lake = self.radius * if self.style == Style::Lakes { 42 } else { 16 } / 100;
        let has_lake = self.style == Style::Lakes || self.style == Style::River && self.towns.len() > 2;
        for cell in self.map.terrain.cells() {
            // A border is straightest where a road crosses it.
            let calm = crossings.iter().map(|crossing| crossing.cell()).chain([self.middle.cell()]);
            let bend = calm.map(|calm| calm.steps_to(cell)).min().unwrap_or(0).min(spacing / 3).min(14) * FINE * 3 / 4;
            let Point { x, y } = cell.centre();
            let bent = Point { x: x + bend_x.at(cell) * bend / SWING, y: y + bend_y.at(cell) * bend / SWING };
            let Bearings { from_town, from_border, from_middle } = self.bearings(bent);
            let wild = ((from_town - HOMELAND * FINE) / 16).min(0) * 2;
            let (height, damp, grain) = (height.at(cell), damp.at(cell), grain.at(cell));

            // Each is positive inside, and in fine units near its edge.
            let mut water = (damp + wild - if self.style == Style::Lakes { 85 } else { 165 }) * 16;
            let mut rock = (height + wild - if self.style == Style::Passes { 110 } else { 145 }) * 16;
            if has_lake {
                water = water.max(lake - from_middle + damp * lake / SWING / 3 + grain);
            }
            match self.style {
                Style::River => water = water.max(breadth - from_border + grain / 2),
                Style::Passes if from_middle > self.radius / 4 => {
                    rock = rock.max(breadth + FINE - from_border + 2 * grain + 2 * height)
                }
                _ => {}
            }
            let in_river = self.style == Style::River && from_border < 2 * breadth;
            let ground = &mut self.map.terrain[cell];
            let open = !self.kept[cell] && !verges[cell];
            *ground = match *ground {
                Terrain::Bridge if water > 0 && in_river && !self.kept[cell] => Terrain::Bridge,
                Terrain::Road if water > 0 && in_river && !self.kept[cell] => Terrain::Ford,
                Terrain::Bridge | Terrain::Road => Terrain::Road,
                _ if water > 0 && in_river && !self.kept[cell] && fords.iter().any(|ford| ford.within(cell, 3)) => {
                    Terrain::Ford
                }
                _ if water > 0 && (open || in_river && !self.kept[cell]) => Terrain::Water,
                _ if water > -FINE - 2 * grain && (height > -60 || self.kept[cell]) => Terrain::Sand,
                _ if water > -4 * FINE - 4 * grain && height <= -60 && !self.kept[cell] => Terrain::Marsh,
                _ if rock > 0 && open => Terrain::Mountain,
                _ if rock > -FINE - 2 * grain || grain > 170 => Terrain::Dirt,
                ground => ground,
            };
        }
        self.kept.cells().for_each(|cell| self.kept[cell] |= verges[cell]);
    }

    fn bearings(&self, point: Point) -> Bearings {
        let square =
            |town: Cell| i64::from(town.centre().x - point.x).pow(2) + i64::from(town.centre().y - point.y).pow(2);
        // Six or eight towns share their lands two by two, lest the map be all borders.
        let sharing = if self.towns.len() >= 6 && self.towns.len().is_multiple_of(2) { 2 } else { 1 };
        let (mut first, mut second) = ((i64::MAX, Cell::default()), (i64::MAX, Cell::default()));
        for land in self.towns.chunks(sharing) {
            let this = land.iter().map(|&(town, _)| (square(town), town)).min().unwrap_or(second);
            (first, second) = (first.min(this), second.min(first.max(this)));
        }
        let apart = i64::from(first.1.centre().distance(second.1.centre()));
        Bearings {
            from_town: first.0.isqrt() as i32,
            from_border: ((second.0 - first.0) / (2 * apart)) as i32,
            from_middle: point.distance(self.middle),
        }
    }

    /// A second way over each river, where there is room for one.
    fn fords(&self) -> Vec<Cell> {
        let roomy = self.towns.len() > 2 && self.radius > 30 * FINE;
        let between =
            |&(_, angle): &(Cell, i32)| polar(self.middle, angle + self.wedge() / 2, self.radius * 45 / 100).cell();
        self.towns.iter().filter(|_| roomy).map(between).collect()
    }

    /// The roads and the cells beside them.
    fn verges(&self) -> Grid<bool> {
        let mut verges = self.kept.map(|_| false);
        let roads = verges.cells().filter(|&cell| matches!(self.map.terrain[cell], Terrain::Road | Terrain::Bridge));
        roads.flat_map(|cell| self.disc(cell, 1)).for_each(|cell| verges[cell] = true);
        verges
    }
}
