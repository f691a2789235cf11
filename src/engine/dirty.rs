//! The parts of the screen that must be redrawn and presented.

use crate::{Point, Rect, SCREEN, ones};

pub(crate) const TILE: Point = Point::new(16, 8);
const ROWS: usize = (SCREEN.h / TILE.y) as usize;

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
    let (left, right) = (area.x.max(0), area.right().min(SCREEN.w));
    let (top, bottom) = (area.y.max(0), area.bottom().min(SCREEN.h));
    if left >= right || top >= bottom {
        return (0..0, 0);
    }
    let (column, row) = (|x: i32| x as u32 / TILE.x as u32, |y: i32| y as usize / TILE.y as usize);
    (row(top)..row(bottom - 1) + 1, (2 << column(right - 1)) - (1 << column(left)))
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

    #[inline]
    pub fn contains(&self, pixel: Point) -> bool {
        let row = self.rows.get(pixel.y as usize / TILE.y as usize);
        row.and_then(|row| row.checked_shr(pixel.x as u32 / TILE.x as u32)).is_some_and(|bits| bits & 1 == 1)
    }

    /// The rows in which an area touches something dirty, from the first to the last, across the whole screen.
    #[inline]
    pub fn band(&self, area: Rect) -> Option<Rect> {
        let (range, bits) = tiles(area);
        let (rows, is_touched) = (&self.rows[range.clone()], |row: &u64| row & bits != 0);
        let top = range.start + rows.iter().position(is_touched)?;
        let bottom = range.start + rows.iter().rposition(is_touched)?;
        Some(Rect { y: top as i32 * TILE.y, h: (bottom + 1 - top) as i32 * TILE.y, ..SCREEN })
    }

    /// Says of a span of columns whether anything is dirty in it, between two rows.
    #[inline]
    pub fn across(&self, top: i32, height: i32) -> impl Fn(i32, i32) -> bool + use<> {
        let bits = self.rows[tiles(Rect { y: top, h: height, ..SCREEN }).0].iter().fold(0, |all, row| all | row);
        move |x, w| tiles(Rect { x, w, ..SCREEN }).1 & bits != 0
    }

    /// Adds the part of an area that is dirty in another.
    #[inline]
    pub fn add_from(&mut self, other: &Self, area: Rect) {
        let (rows, bits) = tiles(area);
        self.rows[rows.clone()].iter_mut().zip(&other.rows[rows]).for_each(|(row, other)| *row |= bits & other);
    }

    /// Cleans what is dirty in another.
    pub(crate) fn remove(&mut self, other: &Self) {
        self.rows.iter_mut().zip(other.rows).for_each(|(row, other)| *row &= !other);
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = Rect> {
        let row = |(y, &bits): (i32, &u64)| ones(bits).map(move |x| Rect::new(x * TILE.x, y * TILE.y, TILE.x, TILE.y));
        (0..).zip(&self.rows).flat_map(row)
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
            let (x, y) = (left as i32 * TILE.x, top as i32 * TILE.y);
            Some(Rect::new(x, y, width as i32 * TILE.x, height * TILE.y).intersection(area))
        })
    }
}
