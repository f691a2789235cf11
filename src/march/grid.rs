//! The open cells, and the repair of the tables when one changes.

use crate::cell::{Area, Cell, Heading};
use crate::lanes::{Lanes, Mark};
use crate::regions::Regions;

/// The longest side of a grid, at which the cost of the longest path still fits its type.
pub const MAX_SIDE: u16 = 1024;

/// A grid of open and closed cells, ready to be searched. It takes about three bytes a cell.
#[derive(Clone)]
pub struct Grid {
    width: i16,
    height: i16,
    pub(crate) lanes: Lanes,
    regions: Regions,
}

impl Grid {
    /// Asks `is_open` about each cell once.
    ///
    /// # Panics
    /// If a side is longer than [`MAX_SIDE`].
    pub fn new(width: u16, height: u16, mut is_open: impl FnMut(Cell) -> bool) -> Self {
        assert!(width.max(height) <= MAX_SIDE, "a grid is at most {MAX_SIDE} cells a side");
        let (width, height) = (width as i16, height as i16);
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y)));
        let mut grid = Self { width, height, lanes: Lanes::new(width.max(height)), regions: Regions::default() };
        cells.clone().for_each(|cell| grid.mark_open(cell, is_open(cell)));
        cells.clone().for_each(|cell| grid.mark_corners(cell));
        for heading in Heading::STRAIGHT {
            // A cell's branch follows from that of the cell ahead, so that one comes first.
            if heading.index() < 4 {
                cells.clone().rev().for_each(|cell| _ = grid.mark_branch(cell, heading));
            } else {
                cells.clone().for_each(|cell| _ = grid.mark_branch(cell, heading));
            }
        }
        grid.regions = Regions::new(width, height, |cell| grid.is_open(cell));
        grid
    }

    pub fn width(&self) -> u16 {
        self.width as u16
    }

    pub fn height(&self) -> u16 {
        self.height as u16
    }

    /// Cells off the grid are closed.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.contains(cell) && !self.is_closed(cell)
    }

    /// Opens or closes a cell and repairs the tables around it. Cells off the grid stay closed.
    pub fn set_open(&mut self, cell: Cell, open: bool) {
        if !self.contains(cell) || self.is_open(cell) == open {
            return;
        }
        self.mark_open(cell, open);
        let around = Heading::ALL.map(|heading| cell.ahead(heading, 1));
        for near in around.into_iter().chain([cell]) {
            if self.contains(near) {
                self.mark_corners(near);
            }
        }
        for heading in Heading::STRAIGHT {
            for side in -1..=1 {
                self.repair_branches(cell.ahead(heading.turned(2), side), heading);
            }
        }
        if open {
            self.regions.open(cell);
        } else {
            self.regions.close(cell, around.map(|near| self.is_open(near)));
        }
    }

    /// Whether both cells are open and a path joins them. It needs no search.
    pub fn connected(&self, one: Cell, other: Cell) -> bool {
        self.regions.label(one).is_some_and(|label| self.regions.label(other) == Some(label))
    }

    /// Of the cells that can be reached from `from`, the one nearest to `goal` as the crow flies; of several, the one
    /// nearest to `from`. `None` if `from` is closed.
    pub fn nearest(&self, from: Cell, goal: impl Into<Area>) -> Option<Cell> {
        self.regions.nearest(from, goal.into())
    }

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)
    }

    /// For cells of the grid and its rim.
    #[inline]
    fn is_closed(&self, cell: Cell) -> bool {
        self.lanes.has(cell, Heading::ALL[0], Mark::Barred)
    }

    fn mark_open(&mut self, cell: Cell, open: bool) {
        for heading in Heading::STRAIGHT {
            self.lanes.set(cell, heading, Mark::Barred, !open);
        }
    }

    /// Sets the marks that follow from a cell's neighbours: straight turns, and diagonal steps that cut a corner.
    fn mark_corners(&mut self, cell: Cell) {
        let around = Heading::ALL.map(|heading| !self.is_closed(cell.ahead(heading, 1)));
        let here = !self.is_closed(cell);
        for heading in Heading::STRAIGHT {
            let open = |eighths: i8| here & around[heading.turned(eighths).index()];
            self.lanes.set(cell, heading, Mark::Left, open(4) & open(-2) & !open(-3));
            self.lanes.set(cell, heading, Mark::Right, open(4) & open(2) & !open(3));
            self.lanes.set(cell, heading.turned(1), Mark::Barred, !(open(4) & open(5) & open(6)));
        }
    }

    /// Tells the two diagonals beside `heading` whether a straight scan from `cell` meets a turn.
    /// Returns whether that changed.
    #[inline]
    fn mark_branch(&mut self, cell: Cell, heading: Heading) -> bool {
        let next = cell.ahead(heading, 1);
        let leads = !self.is_closed(cell)
            && (self.lanes.has(next, heading, Mark::Left)
                | self.lanes.has(next, heading, Mark::Right)
                | self.lanes.has(next, heading.turned(1), Mark::Left));
        self.lanes.set(cell, heading.turned(1), Mark::Left, leads)
            && self.lanes.set(cell, heading.turned(-1), Mark::Right, leads)
    }

    /// Walks back from `cell`, whose turns and those of the cell ahead may have changed, until nothing changes.
    fn repair_branches(&mut self, cell: Cell, heading: Heading) {
        for steps in 0.. {
            let behind = cell.ahead(heading, -steps);
            if !self.contains(behind) || !self.mark_branch(behind, heading) && steps > 0 {
                break;
            }
        }
    }
}
