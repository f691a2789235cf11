//! The explored land that can be reached from home on foot, and what lies along its edge.
//!
//! A flood from home redraws it a few cells at a time. Buildings are no obstacle to it.

use std::collections::VecDeque;

use rules::{Area, Cell, Element, Eyes, Facing, Grid, Terrain};
use serde::{Deserialize, Serialize};

use crate::council::Council;

const CELLS_A_TURN: usize = 160;
/// From the start of one flood to that of the next. It is shorter at first, when there is most to learn.
const SECONDS_A_FLOOD: u32 = 20;
const MOST_TREES: usize = 48;
const MOST_SHORES: usize = 64;
/// The water that must lie straight out from a shore, so that no dock stands on a pond.
const OFFING: i16 = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Chart {
    drawn: Sheet,
    draft: Sheet,
    frontier: VecDeque<Cell>,
    next_flood: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Sheet {
    /// A bit for each cell that was reached or borders one, in blocks of eight by eight.
    touched: Grid<u64>,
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
        self.drawn.touched.get(block).is_some_and(|bits| bits & bit != 0)
    }

    /// Trees that can be reached, the nearest first. Some may have been felled since.
    pub fn trees(&self) -> &[Cell] {
        &self.drawn.trees
    }

    /// Cells of open water beside the home land, the nearest first.
    pub fn shores(&self) -> &[Cell] {
        &self.drawn.shores
    }

    pub fn survey(&mut self, council: &Council<impl Eyes>) {
        if self.frontier.is_empty() {
            if council.now < self.next_flood {
                return;
            }
            self.next_flood = council.now + SECONDS_A_FLOOD.min(3 + council.now / 10);
            let (width, height) = council.eyes.map_size();
            self.draft = Sheet { touched: Grid::new(width.div_ceil(8), height.div_ceil(8), 0), ..Sheet::default() };
            self.frontier.push_back(council.home);
        }
        let ways = [0, 2, 4, 6].map(|eighths| council.front.turned(eighths - i32::from(council.front.is_diagonal())));
        for _ in 0..CELLS_A_TURN {
            let Some(cell) = self.frontier.pop_front() else { break };
            for way in ways {
                self.visit(council, cell.step(way), way);
            }
        }
        if self.frontier.is_empty() {
            self.drawn = std::mem::take(&mut self.draft);
        }
    }

    fn visit(&mut self, council: &Council<impl Eyes>, cell: Cell, way: Facing) {
        let (block, bit) = block_and_bit(cell);
        let Sheet { touched, trees, shores } = &mut self.draft;
        let Some(bits) = touched.get_mut(block).filter(|bits| **bits & bit == 0) else { return };
        let Some(terrain) = council.eyes.terrain(cell) else { return };
        *bits |= bit;
        match terrain {
            Terrain::Forest if trees.len() < MOST_TREES => trees.push(cell),
            Terrain::Water if shores.len() < MOST_SHORES => {
                let afloat = |cell| council.eyes.terrain(cell).is_none_or(|terrain| terrain == Terrain::Water);
                let offing = Area::around(cell + way.step().times(OFFING / 2), 2).cells();
                let line = (1..OFFING).map(|steps| cell + way.step().times(steps));
                shores.extend(line.chain(offing).all(afloat).then_some(cell));
            }
            _ if terrain.carries(Element::Land) => self.frontier.push_back(cell),
            _ => {}
        }
    }
}
