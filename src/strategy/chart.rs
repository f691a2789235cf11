//! The explored land that can be reached from home on foot, and what lies along its edge.
//!
//! That land only ever grows, so one flood draws it for the whole battle: a cell that is unexplored or wooded goes to
//! the back of the queue, and is tried again in its turn. Buildings are no obstacle to it.

use std::collections::VecDeque;

use rules::{Area, Cell, Element, Eyes, Facing, Grid, Terrain};
use serde::{Deserialize, Serialize};

use crate::council::Council;

/// The work of one turn, where looking at a cell is 1.
const EFFORT: u32 = 240;
const SPREADING: u32 = 2;
const SOUNDING: u32 = 10;
const MOST_TREES: usize = 40;
const MOST_SHORES: usize = 48;
/// The water that must lie straight out from a shore, so that no dock stands on a pond.
const OFFING: i16 = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Chart {
    /// A bit for each cell that was reached or borders one, in blocks of eight by eight.
    touched: Grid<u64>,
    /// The cells to look at, each with the way by which it was come to.
    edge: VecDeque<(Cell, Facing)>,
    trees: Vec<Cell>,
    shores: Vec<Cell>,
}

fn block_and_bit(cell: Cell) -> (Cell, u64) {
    (Cell::new(cell.x >> 3, cell.y >> 3), 1 << ((cell.y & 7) * 8 + (cell.x & 7)))
}

impl Chart {
    /// Whether one can walk from home to this cell, or to its edge.
    pub fn reaches(&self, cell: Cell) -> bool {
        let (block, bit) = block_and_bit(cell);
        self.touched.get(block).is_some_and(|bits| bits & bit != 0)
    }

    /// Trees that can be reached, the nearest first.
    pub fn trees(&self) -> &[Cell] {
        &self.trees
    }

    /// Cells of open water beside the home land, the nearest first.
    pub fn shores(&self) -> &[Cell] {
        &self.shores
    }

    pub fn survey(&mut self, council: &Council<impl Eyes>) {
        if self.touched.values().is_empty() {
            let (width, height) = council.eyes.map_size();
            self.touched = Grid::new(width.div_ceil(8), height.div_ceil(8), 0);
            self.edge.push_back((council.home, council.front));
        }
        let mut effort = 0;
        while effort < EFFORT
            && let Some((cell, way)) = self.edge.pop_front()
        {
            effort += 1;
            match council.eyes.terrain(cell) {
                None => self.edge.push_back((cell, way)),
                Some(Terrain::Forest) => {
                    self.edge.push_back((cell, way));
                    if is_wanted(council, &self.trees, MOST_TREES, cell) {
                        effort += SPREADING;
                        insert(council, &mut self.trees, MOST_TREES, cell);
                    }
                }
                Some(Terrain::Water) if is_wanted(council, &self.shores, MOST_SHORES, cell) => {
                    effort += SOUNDING;
                    if is_open_water(council, cell, way) {
                        insert(council, &mut self.shores, MOST_SHORES, cell);
                    }
                }
                Some(terrain) if terrain.carries(Element::Land) => {
                    effort += SPREADING;
                    self.spread(council, cell);
                }
                Some(_) => {}
            }
        }
        self.trees.retain(|&tree| council.eyes.terrain(tree) == Some(Terrain::Forest));
    }

    fn spread(&mut self, council: &Council<impl Eyes>, from: Cell) {
        for way in [Facing::SouthEast, Facing::SouthWest, Facing::NorthWest, Facing::NorthEast] {
            let cell = from.step(way);
            let (block, bit) = block_and_bit(cell);
            if let Some(bits) = self.touched.get_mut(block).filter(|bits| **bits & bit == 0) {
                *bits |= bit;
                if council.on_map(cell) == cell {
                    self.edge.push_front((cell, way));
                }
            }
        }
    }
}

/// Whether a cell belongs in a list of the nearest to home, and is not yet there.
fn is_wanted(council: &Council<impl Eyes>, nearest: &[Cell], most: usize, cell: Cell) -> bool {
    let distance = |cell: &Cell| cell.distance_squared(council.home);
    nearest.get(most - 1).is_none_or(|furthest| distance(&cell) < distance(furthest)) && !nearest.contains(&cell)
}

fn insert(council: &Council<impl Eyes>, nearest: &mut Vec<Cell>, most: usize, cell: Cell) {
    let rank = |cell: Cell| (cell.distance_squared(council.home), council.bearing(cell.into()));
    nearest.insert(nearest.partition_point(|&other| rank(other) < rank(cell)), cell);
    nearest.truncate(most);
}

/// What is unexplored is taken to be water.
fn is_open_water(council: &Council<impl Eyes>, shore: Cell, way: Facing) -> bool {
    let line = (1..OFFING).map(|steps| shore + way.step().times(steps));
    let mut offing = line.chain(Area::around(shore + way.step().times(OFFING / 2), 2).cells());
    offing.all(|cell| council.eyes.terrain(cell).is_none_or(|terrain| terrain == Terrain::Water))
}
