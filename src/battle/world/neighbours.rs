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

/// The cells that each team holds, and last those that anybody does.
type Block = [u64; SIDES + 1];

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Neighbours {
    /// By layer.
    blocks: [Grid<Block>; 2],
}

impl Neighbours {
    pub fn new(width: u16, height: u16) -> Self {
        Self { blocks: [(); 2].map(|()| Grid::new(width.div_ceil(8), height.div_ceil(8), Block::default())) }
    }

    #[inline]
    pub fn set(&mut self, layer: Layer, team: Team, cell: Cell, held: bool) {
        let block = &mut self.blocks[layer as usize][Cell::new(cell.x >> 3, cell.y >> 3)];
        let bit = 1 << ((cell.y & 7) * 8 + (cell.x & 7));
        for word in [team.index(), SIDES] {
            block[word] = if held { block[word] | bit } else { block[word] & !bit };
        }
    }

    /// The held cells of a square, leaving out those of one team.
    #[inline(always)]
    pub fn held(&self, layer: Layer, square: Area, except: Option<Team>) -> impl Iterator<Item = Cell> {
        let blocks = &self.blocks[layer as usize];
        let (columns, rows) = (
            Span::new(square.origin.x, square.size, blocks.width()),
            Span::new(square.origin.y, square.size, blocks.height()),
        );
        let (mut x, mut y, mut word) = (columns.first / 8 - 1, rows.first / 8, 0u64);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while word == 0 {
                    (x, y) = if x < columns.last >> 3 { (x + 1, y) } else { (columns.first >> 3, y + 1) };
                    if y > rows.last >> 3 || x > columns.last >> 3 {
                        return None;
                    }
                    let block = &blocks[Cell::new(x as i16, y as i16)];
                    word = block[SIDES] & !except.map_or(0, |team| block[team.index() % SIDES]);
                    if word != 0 {
                        word &= (u64::from(columns.bits(x, 1) as u8) * 0x0101_0101_0101_0101) & rows.bits(y, 8);
                    }
                }
                let bit = word.trailing_zeros() as i16;
                word &= word - 1;
                Some(Cell::new((x as i16) << 3 | bit & 7, (y as i16) << 3 | bit >> 3))
            },
        )
    }
}

/// A square's columns or rows, as far as they lie in the blocks.
#[derive(Clone, Copy)]
struct Span {
    first: i32,
    last: i32,
}

impl Span {
    #[inline]
    fn new(from: i16, length: u8, blocks: u16) -> Self {
        let end = (i32::from(from) + i32::from(length)).min(8 * i32::from(blocks));
        Self { first: i32::from(from).max(0), last: end - 1 }
    }

    /// Of the eight fields of `width` bits that stand for the cells along a block, those in the span.
    #[inline]
    fn bits(self, block: i32, width: i32) -> u64 {
        let first = if block == self.first >> 3 { self.first & 7 } else { 0 };
        let last = if block == self.last >> 3 { self.last & 7 } else { 7 };
        u64::MAX << (width * first) & u64::MAX >> (64 - width * (last + 1))
    }
}
