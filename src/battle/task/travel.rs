//! Orders that are mostly walking: standing guard, moving, advancing, patrolling, fleeing.

use rules::{Cell, Condition, Facing, Id};

use super::fight::{Footing, GLANCE};
use super::{Headway, Order, Progress};
use crate::Battle;
use crate::walk::{Goal, Going};

impl Battle {
    /// Keeps to the post, which for one who follows a general is a place in the ranks.
    pub(super) fn stand(&mut self, id: Id, holding: bool) -> Progress {
        let unit = &self.things[id];

        let lead = unit.following().map(|general| self.things[general].order);
        let footing = match lead {
            Some(Order::Move(_)) => None,
            Some(Order::Hold) => Some(Footing::Rooted),
            _ if holding => Some(Footing::Rooted),
            _ => Some(Footing::Leashed),
        };
        match footing {
            Some(footing) if self.skirmish(id, footing) => return Progress::Going,
            Some(_) => {}
            None => self.things[id].foe = None,
        }
        let Some(post) = self.settle(id, self.things[id].post) else { return Progress::Going };
        let going = self.walk(id, Goal::at(post));
        let heading = self.ranks_heading(id);
        let unit = &mut self.things[id];
        unit.post = if going == Going::OnTheWay { post } else { unit.cell };
        if going == Going::Arrived {
            unit.facing = heading.unwrap_or(unit.facing);
            if unit.next_glance <= self.clock {
                unit.next_glance = self.clock + GLANCE;
            }
        }
        Progress::Going
    }

    pub(super) fn step_move(&mut self, id: Id, to: Cell) -> Progress {
        let Some(to) = self.settle(id, to) else { return Progress::Going };
        self.things[id].order = Order::Move(to);
        match self.march(id, Goal::at(to)) {
            Going::OnTheWay => Progress::Going,
            Going::Crowded if self.is_hemmed_by_friends(id, to) => self.things[id].pause(),
            _ => Progress::Done,
        }
    }

    pub(super) fn step_advance(&mut self, id: Id, to: Cell) -> Progress {
        if self.skirmish(id, Footing::Free) || self.waits_for_troop(id) {
            return Progress::Going;
        }
        let Some(to) = self.settle(id, to) else { return Progress::Going };
        if let Order::Advance(goal) = &mut self.things[id].order {
            *goal = to;
        }
        match self.march(id, Goal::at(to)) {
            Going::OnTheWay => Progress::Going,
            Going::Barred if self.breach(id) => Progress::Going,
            Going::Crowded if self.things[id].cell.steps_to(to) > 4 => self.things[id].pause(),
            _ => Progress::Done,
        }
    }

    pub(super) fn step_patrol(&mut self, id: Id, to: Cell, back: Cell) -> Progress {
        if self.step_advance(id, to) == Progress::Going {
            return Progress::Going;
        }
        let unit = &mut self.things[id];
        if !unit.later.is_empty() {
            return Progress::Done;
        }
        (unit.order, unit.headway) = (Order::Patrol { to: back, back: to }, Headway::at(unit.cell));
        unit.pause()
    }

    pub(super) fn step_flight(&mut self, id: Id, to: Cell) -> Progress {
        if !self.things[id].is(Condition::Routed) {
            self.things[id].detached = false;
            return Progress::Done;
        }
        if self.walk(id, Goal { area: to.into(), range: 3 }) != Going::OnTheWay {
            self.things[id].pause();
        }
        Progress::Going
    }

    /// A confused unit's step.
    pub(super) fn stray(&mut self, id: Id) {
        let from = self.things[id].cell;
        let to = from.step(Facing::ALL[self.dice.below(8) as usize]);
        if self.things[id].order != Order::Duel && self.can_step(id, self.chart(id), from, to) {
            self.stride(&[(id, to)]);
        }
        self.things[id].way.clear();
        self.things[id].pause();
    }

    /// Walks, taking along the post and any troop.
    pub(crate) fn march(&mut self, id: Id, goal: Goal) -> Going {
        let going = self.walk(id, goal);
        let unit = &mut self.things[id];
        unit.post = unit.cell;
        if unit.troop.is_some() {
            self.carry_standard(id);
        }
        going
    }

    /// Whether a unit far from its goal is held up only by friends with orders, who will move on in time.
    fn is_hemmed_by_friends(&self, id: Id, to: Cell) -> bool {
        let unit = &self.things[id];
        let mut around = unit.area().border().filter_map(|cell| self.unit_at(cell));
        unit.cell.steps_to(to) > 4 * i32::from(unit.size)
            && around.any(|other| {
                let busy = self.things[other].foe.is_some()
                    || !matches!(self.things[other].order, Order::Idle | Order::Hold | Order::Move(_));
                self.armies.allied(id.side, other.side) && busy
            })
    }
}
