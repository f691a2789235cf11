//! A* over jump points.
//!
//! Of all the shortest paths only those are followed that go diagonally first and turn only round the end of an
//! obstacle. The turns are the nodes. The cells where a diagonal branches are passed through and never queued.

use crate::cell::{Area, Cell, DIAGONAL_COST, Heading, STRAIGHT_COST};
use crate::grid::Grid;
use crate::lanes::Lanes;
use crate::queue::Queue;

/// A shortest path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route<'a> {
    /// The bends and then the end, without the start: empty for one who is there already. Each lies on a straight or
    /// diagonal line from the one before, so [`Cell::step_toward`] follows them.
    pub waypoints: &'a [Cell],
    /// The length, in [`STRAIGHT_COST`] and [`DIAGONAL_COST`].
    pub cost: u32,
    /// The turns that the search looked at, each for about a hundred instructions: what to budget a tick by.
    pub work: u32,
}

#[derive(Clone, Copy)]
struct Turn {
    cell: Cell,
    cost: u32,
    parent: u32,
    /// The straight heading on which it was reached.
    heading: Heading,
    left: bool,
    right: bool,
}

/// The memory of a search, to be shared by all grids. It keeps nothing that affects the next search.
#[derive(Clone, Default)]
pub struct Search {
    /// For each cell, the complement of the least cost so far; zero, and so untouched memory, where there is none.
    best: Vec<u32>,
    turns: Vec<Turn>,
    open: Queue,
    waypoints: Vec<Cell>,
    width: usize,
    goal: Cell,
    work: u32,
}

impl Search {
    /// With room for a grid of this size, which the first search would otherwise have to make.
    pub fn new(width: u16, height: u16) -> Self {
        Self { best: vec![0; usize::from(width) * usize::from(height)], ..Self::default() }
    }

    /// A shortest path from `from` to the cell that [`Grid::nearest`] picks: the goal itself when it can be reached.
    /// `None` if `from` is closed.
    pub fn route(&mut self, grid: &Grid, from: Cell, goal: impl Into<Area>) -> Option<Route<'_>> {
        self.goal = grid.nearest(from, goal)?;
        self.width = usize::from(grid.width());
        let cells = self.width * usize::from(grid.height());
        if self.best.len() < cells {
            self.best = vec![0; cells];
        }
        self.work = 1;
        let last = self.explore(&grid.lanes, from);
        let cost = last.cost + last.cell.cost_to(self.goal);
        self.trace(last, from);
        for turn in self.turns.drain(..) {
            self.best[place(turn.cell, self.width)] = 0;
        }
        Some(Route { waypoints: &self.waypoints, cost, work: self.work })
    }

    /// Returns the turn from which the way to the goal is clear.
    fn explore(&mut self, lanes: &Lanes, from: Cell) -> Turn {
        let start = Turn { cell: from, cost: 0, parent: 0, heading: Heading::ALL[0], left: false, right: false };
        self.turns.push(start);
        self.open.restart(from.cost_to(self.goal));
        if self.sees_goal(lanes, from) {
            return start;
        }
        for heading in Heading::STRAIGHT {
            self.scan_straight(lanes, from, heading, 0, 0);
            self.scan_diagonal(lanes, from, heading.turned(1), 0, 0);
        }
        loop {
            let index = self.open.pop().expect("the goal lies in the region of the start");
            let turn = self.turns[index as usize];
            let Turn { cell, cost, heading, .. } = turn;
            if self.best[place(cell, self.width)] != !cost {
                continue;
            }
            // The estimate is then exact, and no open turn has a lower one.
            if self.sees_goal(lanes, cell) {
                return turn;
            }
            self.work += 2;
            self.scan_straight(lanes, cell, heading, cost, index);
            let side = if turn.left { -1 } else { 1 };
            self.scan_straight(lanes, cell, heading.turned(2 * side), cost, index);
            self.scan_diagonal(lanes, cell, heading.turned(side), cost, index);
            if turn.left & turn.right {
                self.scan_straight(lanes, cell, heading.turned(2), cost, index);
                self.scan_diagonal(lanes, cell, heading.turned(1), cost, index);
            }
        }
    }

    #[inline]
    fn sees_goal(&self, lanes: &Lanes, cell: Cell) -> bool {
        let (across, down) = (cell.x.abs_diff(self.goal.x), cell.y.abs_diff(self.goal.y));
        lanes.is_clear(cell, Heading::between(cell, self.goal), across.min(down)) && {
            let bend = bend(cell, self.goal);
            lanes.is_clear(bend, Heading::between(bend, self.goal), across.abs_diff(down))
        }
    }

    /// Queues the next turn ahead of `from`, if there is one and this is the shortest way to it so far.
    #[inline(always)]
    fn scan_straight(&mut self, lanes: &Lanes, from: Cell, heading: Heading, cost: u32, parent: u32) {
        let bit = lanes.bit(from, heading);
        let mut steps = 1;
        let (stretch, stop) = loop {
            let stretch = lanes.stretch(bit + steps as usize);
            let stops = stretch.barred | stretch.left | stretch.right;
            if stops != 0 {
                break (stretch, stops.trailing_zeros());
            }
            steps += 64;
        };
        if stretch.barred >> stop & 1 != 0 {
            return;
        }
        self.work += 1;
        let (cell, cost) = (from.ahead(heading, (steps + stop) as i16), cost + (steps + stop) * STRAIGHT_COST);
        let best = &mut self.best[place(cell, self.width)];
        if !cost > *best {
            *best = !cost;
            self.open.push(cost + cell.cost_to(self.goal), self.turns.len() as u32);
            let (left, right) = (stretch.left >> stop & 1 != 0, stretch.right >> stop & 1 != 0);
            self.turns.push(Turn { cell, cost, parent, heading, left, right });
        }
    }

    /// Scans the branches of a diagonal that are known to meet a turn.
    #[inline(always)]
    fn scan_diagonal(&mut self, lanes: &Lanes, from: Cell, heading: Heading, cost: u32, parent: u32) {
        let bit = lanes.bit(from, heading);
        for first in (1u32..).step_by(64) {
            let stretch = lanes.stretch(bit + first as usize);
            let passable = stretch.barred.wrapping_sub(1) & !stretch.barred;
            let (mut left, mut right) = (stretch.left & passable, stretch.right & passable);
            while left | right != 0 {
                let (branches, side) = if left != 0 { (&mut left, -1) } else { (&mut right, 1) };
                let steps = first + branches.trailing_zeros();
                *branches &= *branches - 1;
                let fork = from.ahead(heading, steps as i16);
                self.scan_straight(lanes, fork, heading.turned(side), cost + steps * DIAGONAL_COST, parent);
            }
            if stretch.barred != 0 {
                break;
            }
        }
    }

    /// Fills the waypoints by going back from the goal through `last` and its parents.
    fn trace(&mut self, last: Turn, from: Cell) {
        self.waypoints.clear();
        let (mut turn, mut to) = (last, self.goal);
        let mut onward = None;
        while to != from {
            let bend = bend(turn.cell, to);
            for (start, end) in [(bend, to), (turn.cell, bend)] {
                let heading = Heading::between(start, end);
                if start != end && onward.replace(heading) != Some(heading) {
                    self.waypoints.push(end);
                }
            }
            (turn, to) = (self.turns[turn.parent as usize], turn.cell);
        }
        self.waypoints.reverse();
    }
}

#[inline]
fn place(cell: Cell, width: usize) -> usize {
    cell.y as usize * width + cell.x as usize
}

/// Where the direct way between two cells stops being diagonal.
#[inline]
fn bend(from: Cell, to: Cell) -> Cell {
    from.ahead(Heading::between(from, to), from.x.abs_diff(to.x).min(from.y.abs_diff(to.y)) as i16)
}
