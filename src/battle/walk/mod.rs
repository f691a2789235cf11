//! Routes, steps and giving way.
//!
//! A route knows only the ground. Other units are dealt with one step at a time, in `traffic`.

mod detour;
mod places;
mod route;
mod traffic;

pub(crate) use places::pair_off;
pub(crate) use route::Guide;
use rules::{Area, Cell, Condition, Element, FINE, Facing, Id, Stratagem};
use serde::{Deserialize, Serialize};

use crate::Battle;
use crate::task::Order;
use crate::world::Act;

const FINE_DIAGONAL: i32 = (2 * FINE * FINE).isqrt();
/// The detours and new routes after which a unit that has come no nearer gives up.
const MOST_SETBACKS: u8 = 24;

/// A unit's progress toward a goal.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Way {
    goal: Option<Area>,
    /// The last is the next.
    waypoints: Vec<Cell>,
    /// Ticks since its last step.
    waited: u8,
    setbacks: u8,
    /// The fewest steps that it has been from the goal.
    closest: u16,
}

impl Way {
    pub fn clear(&mut self) {
        self.goal = None;
        self.waypoints.clear();
        (self.waited, self.setbacks) = (0, 0);
    }

    /// The bend or end that it is making for.
    pub fn aim(&self) -> Option<Cell> {
        self.waypoints.last().copied()
    }

    /// Where its route ends.
    pub fn end(&self) -> Option<Cell> {
        self.waypoints.first().copied()
    }

    /// Keeps a route whose goal has drifted only a little, as a quarry's or a place in the ranks does.
    fn head_for(&mut self, goal: Area, from: Cell) {
        let distance = from.steps_to(goal.nearest(from));
        if self.goal != Some(goal) {
            let drifted = self.goal.is_some_and(|old| old.origin.steps_to(goal.origin) <= 2 + distance / 6);
            if !drifted || self.waypoints.len() < 2 {
                self.waypoints.clear();
                (self.goal, self.setbacks, self.closest) = (Some(goal), 0, u16::MAX);
            }
        }
        if distance < self.closest.into() {
            (self.closest, self.setbacks) = (distance as u16, 0);
        }
        while self.aim() == Some(from) {
            self.waypoints.pop();
        }
    }
}

/// Where a unit wants to be: within `range` of an area, or with its top corner on it when `range` is 0.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub area: Area,
    pub range: u8,
}

impl Goal {
    pub fn at(cell: Cell) -> Self {
        Self { area: cell.into(), range: 0 }
    }

    pub fn beside(area: Area) -> Self {
        Self { area, range: 1 }
    }

    #[inline]
    pub fn is_met_by(self, body: Area) -> bool {
        if self.range == 0 { body.origin == self.area.origin } else { body.within(self.area, self.range) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Going {
    Arrived,
    OnTheWay,
    /// Other units bar the way for now.
    Crowded,
    /// The ground lets it come no nearer.
    Barred,
}

impl Battle {
    /// Takes the next step toward a goal, if there is one to take. The unit is between steps.
    pub(crate) fn walk(&mut self, id: Id, goal: Goal) -> Going {
        let going = if goal.is_met_by(self.things[id].area()) { Going::Arrived } else { self.press_on(id, goal) };
        if going != Going::OnTheWay {
            self.things[id].way.clear();
        }
        going
    }

    fn press_on(&mut self, id: Id, goal: Goal) -> Going {
        let unit = &mut self.things[id];
        let (cell, size) = (unit.cell, unit.size);
        unit.act = Act::Ready;
        unit.way.head_for(goal.area, cell);
        if let Some(aim) = unit.way.aim()
            && !self.chart(id).allows(cell, cell.toward(aim))
        {
            let way = &mut self.things[id].way;
            way.waypoints.clear();
            way.setbacks += 1;
        }
        let way = &self.things[id].way;
        if way.setbacks > MOST_SETBACKS {
            return Going::Crowded;
        } else if way.waypoints.is_empty() && !self.find_route(id, goal) {
            return Going::OnTheWay;
        }
        let Some(aim) = self.things[id].way.aim() else { return Going::Barred };
        let next = cell.toward(aim);
        match self.unit_in(Area::new(next, size), Some(id)) {
            Some(blocker) => self.negotiate(id, blocker, goal, aim),
            None => self.take_step(id, next),
        }
    }

    fn take_step(&mut self, id: Id, to: Cell) -> Going {
        self.things[id].way.waited = 0;
        self.stride(&[(id, to)]);
        Going::OnTheWay
    }

    /// Starts units walking straight to new cells, which become theirs at once.
    pub(crate) fn stride(&mut self, moves: &[(Id, Cell)]) {
        for &(id, to) in moves {
            let unit = &mut self.things[id];
            unit.facing = Facing::between(unit.cell, to).unwrap_or(unit.facing);
            let end = Area::new(to, unit.size).centre();
            unit.stride = match ((end.x - unit.at.x).abs(), (end.y - unit.at.y).abs()) {
                (along, 0) | (0, along) => along,
                (FINE, FINE) => FINE_DIAGONAL,
                _ => unit.at.distance(end),
            } as u16;
            unit.act = Act::Ready;
            self.things[id].pace = self.pace(id, to);
        }
        self.relocate(moves);
    }

    /// The fine units a tick at which a unit would step to a cell.
    fn pace(&self, id: Id, to: Cell) -> u16 {
        let unit = &self.things[id];
        let kind = &self.rules[unit.kind];
        let mut percent = 100 + self.armies[id.side].bonuses[kind.class as usize].pace;
        for (condition, stratagem, sign) in
            [(Condition::Hasted, Stratagem::Haste, 1), (Condition::Slowed, Stratagem::Slow, -1)]
        {
            percent += if unit.is(condition) { sign * self.rules[stratagem].power as i32 } else { 0 };
        }
        if kind.element() == Element::Water {
            // A following wind helps every sail, and a fire ship has no rowers.
            let help = 2 - i32::from(unit.facing.angle_to(self.weather.toward));
            percent += help * if kind.incendiary { 22 } else { 5 };
        }
        let own = kind.speed * percent.max(10) as u32 / 100;
        let speed = if matches!(unit.order, Order::Flee(_)) { own * 5 / 4 } else { self.speed_in_ranks(id, to, own) };
        (speed * self.rules.going(self.land.terrain[to]) / 100).clamp(2, 200) as u16
    }
}
