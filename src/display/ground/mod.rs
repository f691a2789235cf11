//! The bare ground of a map, as a function of the world pixel.
//!
//! Each layer's cover is taken at the corners and centres of cells, spread smoothly between them, and bent by noise.
//! A picture of the layer's border then says what each level of cover looks like.

mod block;
mod layer;
#[cfg(test)]
mod tests;

use engine::{Canvas, Point, Rect};
use formats::{Archive, ArchiveError, Texture};
use rules::{Area, Cell, Grid, Map, Terrain};
use strum::VariantArray;

use block::Block;
use layer::{BLOCK_HEIGHT, BLOCK_WIDTH, Coat, Covers, Layer};

/// Grass is lush where the ragged mask is below this range, and dry meadow where it is above.
const PLAIN_GRASS: std::ops::Range<u8> = 40..70;
/// Water is deep this many cells from any shore.
const DEEP_FROM: u8 = 2;
const AXES: [Cell; 4] = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0), Cell::new(0, -1)];

pub struct Ground {
    tops: Grid<Layer>,
    coats: Vec<Coat>,
    specks: Texture<'static>,
}

impl Ground {
    /// The ground never changes: a felled tree leaves its forest floor.
    pub fn new(archive: Archive<'static>, map: &Map) -> Result<Self, ArchiveError> {
        let coats = Layer::VARIANTS.iter().map(|&layer| Coat::load(archive, layer)).collect::<Result<_, _>>()?;
        let patches = layer::texture(archive, "ragged")?;
        let mut tops = map.terrain.map(|&terrain| Layer::of(terrain));
        let afloat = |cell: Cell| map.terrain.get(cell).is_none_or(|&terrain| Layer::of(terrain) == Layer::Water);
        for cell in map.terrain.cells() {
            let (x, y) = (i32::from(cell.x), i32::from(cell.y));
            tops[cell] = match map.terrain[cell] {
                Terrain::Grass => match patches.from(x * 7 + y, y * 4 - x)[0] {
                    patch if patch < PLAIN_GRASS.start => Layer::Lush,
                    patch if patch >= PLAIN_GRASS.end => Layer::Meadow,
                    _ => Layer::Grass,
                },
                Terrain::Water | Terrain::Bridge if !AXES.iter().all(|&step| afloat(cell + step)) => Layer::Shallows,
                Terrain::Water if Area::around(cell, DEEP_FROM).cells().all(afloat) => Layer::Deep,
                _ => tops[cell],
            };
        }
        Ok(Self { tops, coats, specks: layer::texture(archive, "speck")? })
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
                let part = Rect::new(column * BLOCK_WIDTH, row * BLOCK_HEIGHT, BLOCK_WIDTH, BLOCK_HEIGHT);
                let part = part.intersection(world);
                let (area, corners) = (part.moved(Point::default() - origin), [left.0, right.0, left.1, right.1]);
                Block { area, world: part.corner(), corners }.draw(canvas, &self.coats, self.specks);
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
        if (row + column) & 1 == 0 {
            2 * (at(0, 0) + at(-1, 0) + at(0, -1) + at(-1, -1))
        } else {
            4 * at(0, 0) + at(1, 0) + at(0, 1) + at(-1, 0) + at(0, -1)
        }
    }

    #[inline]
    fn stack(&self, cell: Cell) -> Covers {
        match self.tops.get(cell) {
            Some(&top) => Layer::STACKS[top as usize],
            None => Layer::STACKS[self.tops[self.tops.clamp(cell)] as usize] | Layer::STACKS[Layer::Void as usize],
        }
    }
}
