//! A short search round the units that stand in the way.

use arrayvec::ArrayVec;
use rules::{Area, Cell, Facing, Id};

use super::Goal;
use crate::Battle;
use crate::world::Chart;

/// The search stays within this many cells of the walker, and looks on from at most so many.
const REACH: usize = 7;
const MOST_EXPANSIONS: usize = 24;
/// How much nearer a detour must lead, in steps.
const GAIN: u32 = 3;
/// The side of the square that is searched, with a rim that is never entered.
const SIDE: usize = 2 * REACH + 3;
const MOST_NODES: usize = 1 + 8 * MOST_EXPANSIONS;

/// The cells of that square that need no look, before a search.
const RIM: [bool; SIDE * SIDE] = {
    let (mut rim, mut place) = ([false; SIDE * SIDE], 0);
    while place < rim.len() {
        rim[place] = (place % SIDE).is_multiple_of(SIDE - 1) || (place / SIDE).is_multiple_of(SIDE - 1);
        place += 1;
    }
    rim
};

/// The step of each facing, on the map and in the square.
const STEPS: [(Cell, isize); 8] = {
    let (mut steps, mut way) = ([(Cell::new(0, 0), 0); 8], 0);
    while way < steps.len() {
        let step = Facing::ALL[way].step();
        steps[way] = (step, step.y as isize * SIDE as isize + step.x as isize);
        way += 1;
    }
    steps
};

#[derive(Clone, Copy)]
struct Node {
    cell: Cell,
    /// In the square.
    place: u16,
    parent: u8,
    steps: u8,
}

impl Battle {
    /// Puts a way round other units ahead of a unit's waypoints, if there is one.
    pub(super) fn go_round(&mut self, id: Id, goal: Goal) -> bool {
        if self.guide.is_spent() {
            return false;
        }
        let unit = &self.things[id];
        // Bends close by may be the very cells that are taken.
        let kept = unit.way.waypoints.iter().rposition(|&bend| unit.cell.steps_to(bend) > 2).unwrap_or(0);
        let mut nodes = ArrayVec::new();
        let found = self.search_round(id, goal, unit.way.waypoints[kept], &mut nodes);
        self.guide.spend(8 + 4 * nodes.len() as u32);
        let Some(mut index) = found else { return false };
        let way = &mut self.things[id].way;
        way.waypoints.truncate(kept + 1);
        way.setbacks += 1;
        while index != 0 {
            way.waypoints.push(nodes[index].cell);
            index = nodes[index].parent.into();
        }
        true
    }

    /// The node at which the goal is met, or `aim` is well nearer.
    fn search_round(&self, id: Id, goal: Goal, aim: Cell, nodes: &mut ArrayVec<Node, MOST_NODES>) -> Option<usize> {
        let (start, size, chart) = (self.things[id].cell, self.things[id].size, self.chart(id));
        let remaining = |cell| Chart::node(cell).cost_to(Chart::node(aim));
        let enough = remaining(start).saturating_sub(GAIN * march::STRAIGHT_COST);
        let is_free = |cell| self.is_free_for(id, Area::new(cell, size));
        // As a rule it is the second rank of a fight that asks, and there is no room at its foe.
        let has_room = |cell| is_free(cell) && chart.is_open(cell);
        if enough == 0
            && size == 1
            && goal.range <= 1
            && !has_room(aim)
            && !goal.area.grown(goal.range).cells().any(has_room)
        {
            return None;
        }
        let mut visited = RIM;
        visited[RIM.len() / 2] = true;
        nodes.push(Node { cell: start, place: RIM.len() as u16 / 2, parent: 0, steps: 0 });
        // Each is an estimate above the byte of its node's index, and the least is last.
        let mut open = ArrayVec::<u32, MOST_NODES>::from_iter([0]);
        for _ in 0..MOST_EXPANSIONS {
            let parent = open.pop()? as u8;
            let from = nodes[usize::from(parent)];
            for &(step, offset) in &STEPS {
                let place = usize::from(from.place).wrapping_add_signed(offset);
                if visited[place] {
                    continue;
                }
                let (cell, index) = (from.cell + step, nodes.len());
                if !is_free(cell) {
                    visited[place] = true;
                    continue;
                } else if !chart.allows(from.cell, cell) {
                    continue;
                }
                visited[place] = true;
                nodes.push(Node { cell, place: place as u16, parent, steps: from.steps + 1 });
                let left = remaining(cell);
                if left <= enough || goal.is_met_by(Area::new(cell, size)) {
                    return Some(index);
                }
                let entry = (2 * left + u32::from(from.steps) * march::STRAIGHT_COST) << 8 | index as u32;
                open.insert(open.iter().rposition(|&other| other > entry).map_or(0, |at| at + 1), entry);
            }
        }
        None
    }
}
