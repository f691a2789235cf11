//! Trees. Each town has exactly as many as every other at each distance, wherever its own noise likes them best.

use std::cmp::Reverse;

use rules::{Cell, Terrain};

use crate::draft::Draft;
use crate::noise::Noise;

/// The cells from a start within which its trees are counted out.
const COUNTED: i32 = 24;
/// Out to here a wood stands behind each town.
const HOME_WOOD: i32 = 14;

impl Draft {
    pub fn plant_woods(&mut self) {
        let [groves, grain] = [9, 2].map(|pitch| Noise::new(&mut self.dice, pitch));
        let mut rings = vec![vec![Vec::new(); self.towns.len()]; COUNTED as usize + 1];
        for cell in self.map.terrain.cells() {
            if self.kept[cell] || !matches!(self.map.terrain[cell], Terrain::Grass | Terrain::Dirt) {
                continue;
            }
            let distances =
                self.towns.iter().enumerate().map(|(town, &(start, _))| (start.distance_squared(cell), town));
            let Some((square, town)) = distances.clone().min() else { continue };
            let (ring, liking) = (((4 * square).isqrt() + 1) / 2, groves.at(cell) + grain.at(cell) / 4);
            if ring <= COUNTED {
                // A tree on a border would be nobody's.
                if distances.filter(|&(other, _)| other == square).count() > 1 {
                    continue;
                }
                let behind = self.backness(self.towns[town].0, cell) * (HOME_WOOD + 4 - ring).max(0) / 4;
                rings[ring as usize][town].push((Reverse(liking + behind), cell));
            } else if liking > 85 {
                self.map.terrain[cell] = Terrain::Forest;
            }
        }
        for (ring, towns) in (0..).zip(&mut rings) {
            let room = towns.iter().map(Vec::len).min().unwrap_or(0);
            let count = room * if ring <= HOME_WOOD { 55 } else { 55 - 9 * (ring - HOME_WOOD).min(4) as usize } / 100;
            for cells in towns {
                cells.sort_unstable();
                cells[..count].iter().for_each(|&(_, cell)| self.map.terrain[cell] = Terrain::Forest);
            }
        }
    }

    /// From -100 toward the middle of the map to 100 away from it.
    fn backness(&self, start: Cell, cell: Cell) -> i32 {
        let (out, step) = (start - self.middle.cell(), cell - start);
        let length = |step: Cell| step.distance_squared(Cell::default()).isqrt().max(1);
        100 * (i32::from(out.x) * i32::from(step.x) + i32::from(out.y) * i32::from(step.y)) / length(out) / length(step)
    }
}
