//! One worker's errands: round the town for trees, to the foe's gate, then further afield for villages and shores.

use rules::{Area, Cell, Doing, Element, Eyes, Facing, Side, Sight, UnitView, Verb};
use serde::{Deserialize, Serialize};

use super::Emperor;
use crate::chart::Chart;
use crate::council::{Council, toward};
use crate::intelligence::Intelligence;

/// How far from home the first round goes.
const ROUND: i32 = 10;
/// Its points, in eighths of a circle from the front. The woods lie behind a town as a rule.
const BEARINGS: [i32; 8] = [3, 4, 5, 6, 7, 0, 1, 2];
/// The country further out is explored on a lattice of this pitch, to this many points each way from home.
const PITCH: i16 = 8;
const POINTS: u8 = 4;
/// A scout turns back this near to the foe's start.
const GATE: u8 = 11;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Errand {
    /// The points of the first round that have been visited or passed over.
    points: u8,
    /// The points of the lattice that have been tried.
    tried: Vec<Cell>,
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
            let seen = |goal| !self.errand.visiting && eyes.sight(goal) != Sight::Unexplored;
            let stopped =
                !matches!(scout.doing, Some(Doing::Moving(goal)) if !seen(goal) || !goal.within(scout.cell, 4));
            let arrived = self.errand.visiting && (scout.cell.within(start, GATE) || scout.engaged);
            if !stopped && !arrived {
                return;
            }
            if self.errand.visiting && !arrived && council.faces_water(scout.cell, start) {
                intelligence.mark_overseas(true);
            }
        }
        let Some(goal) = self.errand.next(council, chart, intelligence, scout.map_or(council.home, |it| it.cell))
        else {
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
        from: Cell,
    ) -> Option<Cell> {
        let home = council.home;
        let unknown = |point: Cell| council.on_map(point) == point && council.eyes.sight(point) == Sight::Unexplored;
        while let Some(&eighths) = BEARINGS.get(usize::from(self.points)) {
            self.points += 1;
            let point = toward(home, home + council.front.turned(eighths).step().times(64), ROUND);
            if unknown(point) {
                return Some(point);
            }
        }
        let start = intelligence.foe_start(council)?;
        self.visiting =
            std::mem::replace(&mut self.visited, intelligence.foe) != intelligence.foe && !chart.reaches(start);
        if self.visiting {
            return Some(start);
        }
        let is_way_in = |cell: Cell| chart.reaches(cell) && council.carries(cell, Element::Land);
        let lattice = Area::around(Cell::default(), POINTS).cells().filter(|step| step.within(Cell::default(), POINTS));
        let points = lattice.map(|step| home + step.times(PITCH)).filter(|&point| {
            unknown(point)
                && !self.tried.contains(&point)
                && !point.within(start, 2 * GATE)
                && Facing::ALL.iter().any(|way| is_way_in(point + way.step().times(PITCH - 2)))
        });
        let point = points.min_by_key(|&point| (point.steps_to(from), council.bearing(point.into())))?;
        self.tried.push(point);
        Some(point)
    }
}
