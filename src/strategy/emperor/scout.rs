//! One worker's errands: round the town for trees, to the foe's gate, then further afield for villages and shores.

use rules::{Cell, Doing, Eyes, Side, Sight, UnitView, Verb};
use serde::{Deserialize, Serialize};

use super::Emperor;
use crate::chart::Chart;
use crate::council::{Council, toward};
use crate::intelligence::Intelligence;

/// How far from home the two rounds go.
const NEAR: i32 = 10;
const FAR: i32 = 25;
/// The points of a round, in eighths of a circle from the front. The woods lie behind a town as a rule.
const BEARINGS: [i32; 8] = [3, 4, 5, 6, 7, 0, 1, 2];
/// A scout turns back this near to the foe's start.
const GATE: u8 = 11;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Errand {
    /// The points of the rounds that have been visited or passed over.
    points: u8,
    /// The last foe to whom a scout was sent.
    visited: Option<Side>,
    /// Whether the scout is on his way there.
    visiting: bool,
}

impl Emperor {
    pub fn scout(&mut self, council: &mut Council<impl Eyes>, chart: &Chart, intelligence: &mut Intelligence) {
        let eyes = council.eyes;
        let scout = self.scout.and_then(|id| eyes.unit(id));
        let Some(start) = intelligence.foe_start(council) else { return };
        if let Some(scout) = scout {
            let stopped = scout.doing == Some(Doing::Idle);
            let arrived = self.errand.visiting && (scout.cell.within(start, GATE) || scout.engaged);
            if !stopped && !arrived {
                return;
            }
            if self.errand.visiting && !arrived && council.faces_water(scout.cell, start) {
                intelligence.balked_by_water();
            }
        }
        let Some(goal) = self.errand.next(council, chart, intelligence, start) else {
            council.order(self.scout.take(), Verb::Move, council.home);
            return;
        };
        let is_worker = |unit: &UnitView| council.rules[unit.kind].is_worker() && unit.load.is_none();
        let free = || eyes.own_units().filter(is_worker).find(|unit| !matches!(unit.doing, Some(Doing::Building(_))));
        self.scout = scout.or_else(free).map(|scout| scout.id);
        council.order(self.scout, Verb::Move, goal);
    }
}

impl Errand {
    fn next(
        &mut self,
        council: &Council<impl Eyes>,
        chart: &Chart,
        intelligence: &Intelligence,
        start: Cell,
    ) -> Option<Cell> {
        self.visiting = false;
        let round = BEARINGS.len() as u8;
        loop {
            if self.points >= round && self.visited != intelligence.foe {
                self.visited = intelligence.foe;
                self.visiting = !chart.reaches(start);
                if self.visiting {
                    return Some(start);
                }
            }
            if self.points >= 2 * round {
                return None;
            }
            let way = council.front().turned(BEARINGS[usize::from(self.points % round)]);
            let point =
                toward(council.home, council.home + way.step().times(64), if self.points < round { NEAR } else { FAR });
            self.points += 1;
            if council.on_map(point) == point && council.eyes.sight(point) == Sight::Unexplored {
                return Some(point);
            }
        }
    }
}
