//! A short search round the units that stand in the way.

use arrayvec::ArrayVec;
use rules::{Area, Cell, Id};

use super::Goal;
use crate::Battle;
use crate::world::Chart;

/// The search stays within this many cells of the walker, and looks on from at most so many.
const REACH: i16 = 7;
const MOST_EXPANSIONS: usize = 24;
/// How much nearer a detour must lead, in steps.
const GAIN: u32 = 3;

#[derive(Clone, Copy)]
struct Node {
    cell: Cell,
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
    fn search_round(&self, id: Id, goal: Goal, aim: Cell, nodes: &mut ArrayVec<Node, 225>) -> Option<usize> {
        let (start, size, chart) = (self.things[id].cell, self.things[id].size, self.chart(id));
        let remaining = |cell| Chart::node(cell).cost_to(Chart::node(aim));
        let enough = remaining(start).saturating_sub(GAIN * march::STRAIGHT_COST);
        let mut visited = [0u16; 2 * REACH as usize + 1];
        let mut open = ArrayVec::<(u32, u8), 225>::new();
        visited[REACH as usize] = 1 << REACH;
        nodes.push(Node { cell: start, parent: 0, steps: 0 });
        open.push((0, 0));
        for _ in 0..MOST_EXPANSIONS {
            let (_, parent) = open.swap_remove((0..open.len()).min_by_key(|&index| open[index])?);
            let Node { cell: from, steps, .. } = nodes[usize::from(parent)];
            for cell in from.neighbours() {
                let Cell { x, y } = cell - start + Cell::new(REACH, REACH);
                let Some(row) = visited.get_mut(y as usize).filter(|_| (0..=2 * REACH).contains(&x)) else { continue };
                if *row >> x & 1 != 0 || !chart.allows(from, cell) {
                    continue;
                }
                *row |= 1 << x;
                if !self.is_free_for(id, Area::new(cell, size)) {
                    continue;
                }
                nodes.push(Node { cell, parent, steps: steps + 1 });
                if remaining(cell) <= enough || goal.is_met_by(Area::new(cell, size)) {
                    return Some(nodes.len() - 1);
                }
                open.push((2 * remaining(cell) + u32::from(steps) * march::STRAIGHT_COST, nodes.len() as u8 - 1));
            }
        }
        None
    }
}
