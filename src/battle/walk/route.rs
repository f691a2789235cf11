//! Finds routes, as cheaply as it can: straight there, along a neighbour's route, or by a search.

use rules::{Area, Cell, Id};

use super::Goal;
use crate::Battle;
use crate::world::Chart;

/// The searching done in one tick, in the search's units of about a hundred instructions. The rest waits.
const EFFORT_A_TICK: u32 = 1200;
/// The longest way that is tried directly, and how near two units and their goals must be to share a route.
const NEARBY: i32 = 12;

/// The means of searching. It keeps nothing from one tick to the next.
#[derive(Clone, Default)]
pub(crate) struct Guide {
    search: march::Search,
    effort: u32,
    /// The unit for which this tick's latest search was made, and its route from start to end.
    pioneer: Option<Id>,
    trail: Vec<Cell>,
}

impl Guide {
    pub fn new(width: u16, height: u16) -> Self {
        Self { search: march::Search::new(width, height), ..Self::default() }
    }

    pub fn begin_tick(&mut self) {
        (self.effort, self.pioneer) = (0, None);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.effort >= EFFORT_A_TICK
    }

    pub(super) fn spend(&mut self, effort: u32) {
        self.effort += effort;
    }

    /// Fills `waypoints` with the middle of the trail, if straight lines join both its ends to `from` and `to`.
    fn share(&mut self, chart: &Chart, from: Cell, to: Cell, waypoints: &mut Vec<Cell>) -> bool {
        let trail = &self.trail;
        let last = trail.len() - 1;
        if trail[0].steps_to(from) > NEARBY || trail[last].steps_to(to) > NEARBY || last < 2 {
            return false;
        }
        let effort = &mut self.effort;
        let mut joined = |from: Cell, to: Cell| {
            *effort += 1 + from.steps_to(to) as u32 / 2;
            chart.line_end(from, to) == to
        };
        let Some(join) = (1..=2).rev().find(|&bend| bend < last && joined(from, trail[bend])) else { return false };
        let Some(leave) = (join.max(last - 2)..last).find(|&bend| joined(trail[bend], to)) else { return false };
        waypoints.push(to);
        waypoints.extend(trail[join..=leave].iter().rev());
        true
    }
}

impl Battle {
    /// Gives a unit waypoints, or none if it can come no nearer. False if it must wait for a later tick.
    pub(super) fn find_route(&mut self, id: Id, goal: Goal) -> bool {
        let team = self.armies.team(id.side);
        let chart = self.indexes.charts.get(team, self.things[id].kind);
        let pioneer = self.guide.pioneer.filter(|pioneer| pioneer.side == id.side).and_then(|it| self.things.unit(it));
        let alike = pioneer.is_some_and(|it| self.indexes.charts.get(team, it.kind).traveller == chart.traveller);
        let unit = &mut self.things[id];
        let (from, to, size) = (unit.cell, goal.area.nearest(unit.cell), unit.size);
        let waypoints = &mut unit.way.waypoints;
        if from.steps_to(to) <= NEARBY && chart.line(from, to).any(|cell| goal.is_met_by(Area::new(cell, size))) {
            waypoints.push(to);
            return true;
        } else if self.guide.is_spent() {
            return false;
        }
        if !(alike && self.guide.share(chart, from, to, waypoints)) {
            let target = if goal.range == 0 { Chart::node(to).into() } else { chart.target(goal.area) };
            let Guide { search, effort, pioneer, trail } = &mut self.guide;
            let Some(route) = search.route(&chart.grid, Chart::node(from), target) else { return true };
            trail.clear();
            trail.push(from);
            trail.extend(route.waypoints.iter().map(|node| Cell::new(node.x, node.y)));
            waypoints.extend(trail[1..].iter().rev());
            // Looking for the nearest cell to a goal that is out of reach is work too.
            let shortfall = trail[trail.len() - 1].steps_to(to) as u32;
            *effort += 10 + route.work + 8 * shortfall;
            *pioneer = Some(id);
        }
        waypoints.dedup();
        waypoints.pop_if(|next| *next == from);
        true
    }
}
