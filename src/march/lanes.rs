//! The search's tables: three bits for each cell and heading, laid out so that going ahead is going to the next bit.
//!
//! A scan in any of the eight headings then reads 64 cells at a time.

use crate::cell::{Cell, Heading};

/// What is noted of a cell, for one who enters it on some heading.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    /// The step into the cell cannot be taken.
    Barred,
    /// Going straight: an obstacle on the left ends here, so a shortest path may turn round it.
    /// Going diagonally: the straight scan that branches off to the left meets such a turn.
    Left,
    /// The same, on the right.
    Right,
}

/// The marks of up to 64 cells in a row, the nearest in the lowest bit.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub barred: u64,
    pub left: u64,
    pub right: u64,
}

/// The bit of a cell is `x * per_x + y * per_y + origin`, wrapped into the heading's plane, which begins at `plane`.
#[derive(Clone, Copy)]
struct Layout {
    per_x: i32,
    per_y: i32,
    origin: i32,
    plane: i32,
}

/// Covers a square of cells, and a rim of one cell around it.
#[derive(Clone)]
pub(crate) struct Lanes {
    layouts: [Layout; 8],
    plane_bits: i32,
    words: Vec<[u64; 3]>,
}

impl Lanes {
    /// Lanes with every step barred.
    pub fn new(side: i16) -> Self {
        let span = i32::from(side) + 2;
        let plane_bits = span * span;
        let layouts = Heading::ALL.map(|heading| {
            let (x, y) = heading.step();
            // Mirrored so that the heading points to +x, +y or both. Two short diagonals share one row of bits.
            let (along_x, along_y) = match (x, y) {
                (_, 0) => (1, span),
                (0, _) => (span, 1),
                _ => (span, 1 - span),
            };
            let mirror = |step: i16, along: i32| if step < 0 { (-along, along * (span - 2)) } else { (along, along) };
            let ((per_x, origin_x), (per_y, origin_y)) = (mirror(x, along_x), mirror(y, along_y));
            Layout { per_x, per_y, origin: origin_x + origin_y, plane: heading.index() as i32 * plane_bits }
        });
        Self { layouts, plane_bits, words: vec![[u64::MAX, 0, 0]; plane_bits as usize / 8 + 2] }
    }

    #[inline]
    pub fn bit(&self, cell: Cell, heading: Heading) -> usize {
        let layout = &self.layouts[heading.index()];
        let bit = i32::from(cell.x) * layout.per_x + i32::from(cell.y) * layout.per_y + layout.origin;
        (layout.plane + bit + if bit < 0 { self.plane_bits } else { 0 }) as usize
    }

    #[inline]
    pub fn has(&self, cell: Cell, heading: Heading, mark: Mark) -> bool {
        let bit = self.bit(cell, heading);
        self.words[bit / 64][mark as usize] >> (bit % 64) & 1 != 0
    }

    /// Returns whether the mark changed.
    #[inline]
    pub fn set(&mut self, cell: Cell, heading: Heading, mark: Mark, on: bool) -> bool {
        let bit = self.bit(cell, heading);
        let word = &mut self.words[bit / 64][mark as usize];
        let change = (*word ^ u64::from(on) << (bit % 64)) & 1 << (bit % 64);
        *word ^= change;
        change != 0
    }

    /// The 64 cells from `bit` on.
    #[inline]
    pub fn stretch(&self, bit: usize) -> Stretch {
        let pair = &self.words[bit / 64..bit / 64 + 2];
        let read = |mark: Mark| {
            ((u128::from(pair[1][mark as usize]) << 64 | u128::from(pair[0][mark as usize])) >> (bit % 64)) as u64
        };
        Stretch { barred: read(Mark::Barred), left: read(Mark::Left), right: read(Mark::Right) }
    }

    /// Whether `steps` steps can be taken from `cell`.
    #[inline]
    pub fn is_clear(&self, cell: Cell, heading: Heading, steps: u16) -> bool {
        let (mut bit, mut left) = (self.bit(cell, heading) + 1, u32::from(steps));
        loop {
            let free = self.stretch(bit).barred.trailing_zeros();
            if free >= left || free < 64 {
                return free >= left;
            }
            bit += 64;
            left -= 64;
        }
    }
}
