//! The bare ground of a map, as a function of the world pixel.
//!
//! Each layer's cover is taken at the corners and centres of cells, spread smoothly between them, and bent by noise.
//! Its texture shows, after some stripes such as foam, where the result passes a threshold.

mod block;
mod coat;
mod layer;
#[cfg(test)]
mod tests;

use engine::{Canvas, Point, Rect};
use formats::{Archive, ArchiveError};
use rules::{Area, Cell, Grid, Map, Terrain};
use strum::VariantArray;

use block::{BLOCK_HEIGHT, BLOCK_WIDTH, Block};
use coat::Coat;
use layer::{Covers, LOWEST_BITS, Layer};

/// Water is deep this many cells from any shore.
const DEEP_FROM: u8 = 2;
const AXES: [Cell; 4] = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0), Cell::new(0, -1)];

pub struct Ground {
    tops: Grid<Layer>,
    coats: Vec<Coat>,
}

impl Ground {
    /// The ground never changes: a felled tree leaves its forest floor.
    pub fn new(archive: Archive<'static>, map: &Map) -> Result<Self, ArchiveError> {
        let coats = Layer::VARIANTS.iter().map(|&layer| Coat::load(archive, layer)).collect::<Result<_, _>>()?;
        Ok(Self { tops: Self::tops_of(map), coats })
    }

    /// For a map that has been edited.
    pub fn lay(&mut self, map: &Map) {
        self.tops = Self::tops_of(map);
    }

    fn tops_of(map: &Map) -> Grid<Layer> {
        let mut tops = map.terrain.map(|&terrain| Layer::of(terrain));
        let afloat = |cell: Cell| map.terrain.get(cell).is_none_or(|&terrain| Layer::of(terrain) == Layer::Water);
        for cell in map.terrain.cells() {
            tops[cell] = match map.terrain[cell] {
                Terrain::Water | Terrain::Bridge if !AXES.iter().all(|&step| afloat(cell + step)) => Layer::Shallows,
                Terrain::Water if Area::around(cell, DEEP_FROM).cells().all(afloat) => Layer::Deep,
                _ => tops[cell],
            };
        }
        tops
    }

    /// Fills an area of a canvas whose own (0, 0) lies at the world pixel `origin`. Outside the map is black.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, origin: Point) {
        let world = area.intersection(canvas.clip()).moved(origin);
        if world.is_empty() {
            return;
        }
        let columns = world.x.div_euclid(BLOCK_WIDTH)..=(world.right() - 1).div_euclid(BLOCK_WIDTH);
        for row in world.y.div_euclid(BLOCK_HEIGHT)..=(world.bottom() - 1).div_euclid(BLOCK_HEIGHT) {
            let side = |column| (self.covers(column, row), self.covers(column, row + 1));
            let mut left = side(*columns.start());
            for column in columns.clone() {
                let right = side(column + 1);
                let whole = Rect::new(column * BLOCK_WIDTH, row * BLOCK_HEIGHT, BLOCK_WIDTH, BLOCK_HEIGHT);
                let block = Block { place: whole.corner(), corners: [left.0, right.0, left.1, right.1] };
                block.draw(canvas, whole.intersection(world), origin, &self.coats);
                left = right;
            }
        }
    }

    /// The cover of every layer, out of 8, at a corner of the blocks. These weights give a cell's centre and its
    /// corners the same cover along a diagonal border, which so comes out straight and not as a staircase.
    #[inline]
    fn covers(&self, column: i32, row: i32) -> Covers {
        let cell = Cell::new(((row + column) >> 1) as i16, ((row - column) >> 1) as i16);
        let at = |x, y| self.stack(cell + Cell::new(x, y));
        let sum = if (row + column) & 1 == 0 {
            2 * (at(0, 0) + at(-1, 0) + at(0, -1) + at(-1, -1))
        } else {
            4 * at(0, 0) + at(1, 0) + at(0, 1) + at(-1, 0) + at(0, -1)
        };
        // Rounding 1 down and 7 up hardly moves a border, and spares the blocks along both sides of it a blend.
        let odd = sum & LOWEST_BITS;
        sum - (odd & !(sum >> 1 | sum >> 2)) + (odd & sum >> 1 & sum >> 2)
    }

    #[inline]
    fn stack(&self, cell: Cell) -> Covers {
        match self.tops.get(cell) {
            Some(&top) => Layer::STACKS[top as usize],
            None => Layer::STACKS[self.tops[self.tops.clamp(cell)] as usize] | Layer::STACKS[Layer::Void as usize],
        }
    }
}
