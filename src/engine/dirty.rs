//! The parts of the screen that must be redrawn and presented.

use crate::{Rect, SCREEN};

const TILE_WIDTH: i32 = 16;
const TILE_HEIGHT: i32 = 8;
const ROWS: usize = (SCREEN.h / TILE_HEIGHT) as usize;

/// One bit for each tile of 16x8 pixels, so that adding costs the same however much is dirty already.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dirty {
    rows: [u64; ROWS],
}

impl Default for Dirty {
    /// Nothing is dirty.
    fn default() -> Self {
        Self { rows: [0; ROWS] }
    }
}

/// The rows of tiles that an area touches, and its bits in each.
#[inline]
fn tiles(area: Rect) -> (std::ops::Range<usize>, u64) {
    let area = area.intersection(SCREEN);
    if area.is_empty() {
        return (0..0, 0);
    }
    let rows = (area.y / TILE_HEIGHT) as usize..((area.bottom() - 1) / TILE_HEIGHT) as usize + 1;
    (rows, (2 << ((area.right() - 1) / TILE_WIDTH)) - (1 << (area.x / TILE_WIDTH)))
}

impl Dirty {
    /// The whole screen is dirty.
    pub fn all() -> Self {
        let mut dirty = Self::default();
        dirty.add(SCREEN);
        dirty
    }

    /// The area grows to whole tiles.
    #[inline]
    pub fn add(&mut self, area: Rect) {
        let (rows, bits) = tiles(area);
        self.rows[rows].iter_mut().for_each(|row| *row |= bits);
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn is_empty(&self) -> bool {
        self.rows == [0; ROWS]
    }

    pub fn touches(&self, area: Rect) -> bool {
        let (rows, bits) = tiles(area);
        self.rows[rows].iter().any(|row| row & bits != 0)
    }

    /// Disjoint rectangles that cover what is dirty now.
    pub fn rects(&self) -> impl Iterator<Item = Rect> + use<> {
        self.within(SCREEN)
    }

    /// Disjoint rectangles that cover what is dirty now inside an area.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = Rect> + use<> {
        let (mut rows, (mut left_to_do, bits)) = (self.rows, tiles(area));
        std::iter::from_fn(move || {
            let top = left_to_do.clone().find(|&row| rows[row] & bits != 0)?;
            left_to_do.start = top;
            let left = (rows[top] & bits).trailing_zeros();
            let width = ((rows[top] & bits) >> left).trailing_ones();
            let run = ((1 << width) - 1) << left;
            let below = rows[left_to_do.clone()].iter_mut().take_while(|row| **row & run == run);
            let height = below.fold(0, |height, row| {
                *row &= !run;
                height + 1
            });
            let (x, y) = (left as i32 * TILE_WIDTH, top as i32 * TILE_HEIGHT);
            Some(Rect::new(x, y, width as i32 * TILE_WIDTH, height * TILE_HEIGHT).intersection(area))
        })
    }
}
