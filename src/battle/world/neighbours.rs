//! Who is near: for each block of 8 by 8 cells, one word a team with a bit for each cell that it holds.
//!
//! Answers come in the order of the cells, so they do not depend on how the index came about.

use rules::{Area, Cell, Grid, SIDES};

use super::Team;

#[derive(Clone, Copy)]
pub(crate) enum Layer {
    Units,
    Buildings,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Block {
    held: u64,
    by_team: [u64; SIDES],
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Neighbours {
    blocks: Grid<[Block; 2]>,
}

impl Neighbours {
    pub fn new(width: u16, height: u16) -> Self {
        Self { blocks: Grid::new(width.div_ceil(8), height.div_ceil(8), Default::default()) }
    }

    #[inline]
    pub fn set(&mut self, layer: Layer, team: Team, cell: Cell, held: bool) {
        let block = &mut self.blocks[Cell::new(cell.x >> 3, cell.y >> 3)][layer as usize];
        let bit = 1 << ((cell.y & 7) * 8 + (cell.x & 7));
        for word in [&mut block.held, &mut block.by_team[team.index()]] {
            *word = if held { *word | bit } else { *word & !bit };
        }
    }

    /// The held cells of a square, leaving out those of one team.
    #[inline]
    pub fn held(&self, layer: Layer, square: Area, except: Option<Team>) -> Held<'_> {
        let far = Cell::new(self.blocks.width() as i16 * 8 - 1, self.blocks.height() as i16 * 8 - 1);
        let first = Cell::new(square.origin.x.max(0), square.origin.y.max(0));
        let last = Cell::new(square.last().x.min(far.x), square.last().y.min(far.y));
        let corner = Cell::new((first.x & !7) - 8, first.y & !7);
        Held { blocks: &self.blocks, layer, except, first, last, corner, word: 0 }
    }
}

pub(crate) struct Held<'a> {
    blocks: &'a Grid<[Block; 2]>,
    layer: Layer,
    except: Option<Team>,
    first: Cell,
    last: Cell,
    /// The top corner of the block being read, and its bits that are still to come.
    corner: Cell,
    word: u64,
}

impl Held<'_> {
    /// The bits of the present block that lie in the square.
    fn window(&self) -> u64 {
        let (from, to) = (self.first - self.corner, self.last - self.corner);
        let columns = (0xff << from.x.max(0) & 0xff >> (7 - to.x).max(0)) * 0x0101_0101_0101_0101_u64;
        columns & u64::MAX << (8 * from.y.max(0)) & u64::MAX >> (8 * (7 - to.y).max(0))
    }
}

impl Iterator for Held<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.word == 0 {
            self.corner.x += 8;
            if self.corner.x > self.last.x {
                self.corner = Cell::new(self.first.x & !7, self.corner.y + 8);
            }
            if self.corner.y > self.last.y || self.corner.x > self.last.x {
                return None;
            }
            let block = &self.blocks[Cell::new(self.corner.x >> 3, self.corner.y >> 3)][self.layer as usize];
            self.word = block.held & !self.except.map_or(0, |team| block.by_team[team.index()]);
            if self.word != 0 {
                self.word &= self.window();
            }
        }
        let bit = self.word.trailing_zeros() as i16;
        self.word &= self.word - 1;
        Some(self.corner + Cell::new(bit & 7, bit >> 3))
    }
}
