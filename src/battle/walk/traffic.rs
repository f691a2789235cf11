//! What a unit does when another is on the cell that it wants.
//!
//! Those under way are waited for, idle friends step aside, and the rest are gone round. Friends who can pass in no
//! other way change places, so no jam lasts.

use std::cmp::Ordering;

use rules::{Area, Cell, Facing, Id};

use super::{Goal, Going};
use crate::Battle;
use crate::task::Order;
use crate::world::{Act, Chart, Unit};

/// Ticks of waiting after which a unit steps out from behind a slower one, or asks an idle one to move.
const COURTESY: u8 = 4;
/// Ticks of waiting after which it pushes past one who is crossing, or looks for a way round a queue.
const PATIENCE: u8 = 24;

impl Unit {
    /// The way that it is walking or wants to.
    fn bearing(&self) -> Option<Facing> {
        let wanted = self.way.aim().and_then(|aim| Facing::between(self.cell, self.cell.toward(aim)));
        if self.stride > 0 { Some(self.facing) } else { wanted }
    }

    /// Whether it would not mind being somewhere else.
    fn is_at_ease(&self) -> bool {
        let waiting = matches!((self.order, self.act), (Order::Gather(_) | Order::Board(_), Act::Pause(_)));
        self.foe.is_none() && (matches!(self.order, Order::Idle) || waiting)
    }
}

impl Battle {
    /// Whether a waiting unit's cell is still taken, on a tick when it does not think what else to do.
    #[inline]
    pub(crate) fn keeps_waiting(&mut self, id: Id) -> bool {
        let unit = &self.things[id];
        let taken = |aim| !self.is_free_for(id, Area::new(unit.cell.toward(aim), unit.size));
        let waits =
            unit.way.waited > 0 && unit.way.waited % COURTESY != COURTESY - 1 && unit.way.aim().is_some_and(taken);
        if waits {
            self.things[id].way.waited += 1;
        }
        waits
    }

    pub(super) fn negotiate(&mut self, id: Id, blocker: Id, goal: Goal, aim: Cell) -> Going {
        let way = &mut self.things[id].way;
        // Wrapping keeps a long queue looking for a way round now and then.
        way.waited = if way.waited == u8::MAX { PATIENCE } else { way.waited + 1 };
        let (unit, other) = (&self.things[id], &self.things[blocker]);
        let (waited, friend) = (unit.way.waited, self.armies.allied(id.side, blocker.side));
        let heading = Facing::between(unit.cell, unit.cell.toward(aim)).unwrap_or(unit.facing);
        let angle = other.bearing().map(|bearing| bearing.angle_to(heading));
        let at_ease = friend && other.is_at_ease();
        if waited < COURTESY && angle.map_or(at_ease, |angle| angle < 2) || self.cut_bend(id) {
            return Going::OnTheWay;
        } else if let Some(side) = self.sidestep(id, heading, aim) {
            return self.take_step(id, side);
        }
        match angle {
            Some(angle) if friend => {
                let pushes = angle > 2 || angle == 2 && waited >= PATIENCE || waited >= 5 * PATIENCE;
                if !(pushes && self.change_places(id, blocker)) && waited.is_multiple_of(PATIENCE) {
                    self.go_round(id, goal);
                }
                Going::OnTheWay
            }
            Some(_) if waited < PATIENCE / 2 => Going::OnTheWay,
            None if at_ease && (self.step_aside(blocker, id, heading) || self.change_places(id, blocker)) => {
                Going::OnTheWay
            }
            _ if self.guide.is_spent() || self.go_round(id, goal) => Going::OnTheWay,
            _ if friend && self.may_displace(id, blocker, goal) && self.change_places(id, blocker) => Going::OnTheWay,
            _ => Going::Crowded,
        }
    }

    /// Drops a bend that is near and taken, if the way on from here is open.
    fn cut_bend(&mut self, id: Id) -> bool {
        let unit = &self.things[id];
        let &[.., after, bend] = unit.way.waypoints.as_slice() else { return false };
        let ahead = unit.cell.steps_to(after).min(6) as usize;
        let open = unit.cell.steps_to(bend) <= 2 && self.chart(id).line(unit.cell, after).take(ahead).count() == ahead;
        open && self.things[id].way.waypoints.pop().is_some()
    }

    /// A free cell half left or half right that still leads on to `aim`.
    fn sidestep(&self, id: Id, heading: Facing, aim: Cell) -> Option<Cell> {
        let (from, chart) = (self.things[id].cell, self.chart(id));
        let cost = |cell| Chart::node(cell).cost_to(Chart::node(aim));
        let hand = if id.slot.is_multiple_of(2) { 1 } else { -1 };
        let sides = [hand, -hand].map(|turn| from.step(heading.turned(turn))).into_iter();
        let leading = sides.filter(|&side| cost(side) < cost(from) && self.can_step(id, chart, from, side));
        leading.filter(|&side| chart.allows(side, side.toward(aim))).min_by_key(|&side| cost(side))
    }

    pub(crate) fn can_step(&self, id: Id, chart: &Chart, from: Cell, to: Cell) -> bool {
        chart.allows(from, to) && self.is_free_for(id, Area::new(to, chart.size()))
    }

    /// Moves an idle unit out of the lane of `passer`. A large ship may need two steps.
    fn step_aside(&mut self, id: Id, passer: Id, heading: Facing) -> bool {
        let (unit, chart) = (&self.things[id], self.chart(id));
        let wanted = Area::new(self.things[passer].cell.step(heading), self.things[passer].size);
        let refuge = [2, -2, 1, -1, 3, -3].into_iter().find_map(|turn| {
            let step =
                |&from: &Cell| Some(from.step(heading.turned(turn))).filter(|&to| self.can_step(id, chart, from, to));
            let mut steps = std::iter::successors(step(&unit.cell), step).take(unit.size.max(wanted.size).into());
            steps.find(|&cell| !Area::new(cell, unit.size).within(wanted, 0))
        });
        let Some(refuge) = refuge else { return false };
        self.stride(&[(id, refuge)]);
        self.make_room(id);
        true
    }

    fn change_places(&mut self, id: Id, other: Id) -> bool {
        let (one, two) = (&self.things[id], &self.things[other]);
        let moves = match one.size.cmp(&two.size) {
            Ordering::Equal => Some(vec![(id, two.cell), (other, one.cell)]),
            Ordering::Greater => self.plough(id, other),
            Ordering::Less => self.plough(other, id),
        };
        let movable = |&(mover, _): &(Id, Cell)| {
            let unit = &self.things[mover];
            let free = unit.stride == 0 && !matches!(unit.act, Act::Swing { .. }) && unit.order != Order::Duel;
            free && self.armies.allied(mover.side, id.side)
        };
        let Some(moves) = moves.filter(|moves| moves.iter().all(movable)) else { return false };
        self.things[id].way.waited = 0;
        self.stride(&moves);
        moves.iter().filter(|(mover, _)| *mover != id).for_each(|&(mover, _)| self.make_room(mover));
        true
    }

    /// A large ship steps toward a boat, and the boats in its way slip into its wake.
    fn plough(&self, ship: Id, boat: Id) -> Option<Vec<(Id, Cell)>> {
        let (old, ahead) = (self.things[ship].area(), self.things[boat].cell);
        let new = Area::new(old.origin.toward(old.origin + ahead - old.nearest(ahead)), old.size);
        let mut wake = old.cells().filter(|&cell| !new.contains(cell));
        let boats = new.cells().filter_map(|cell| self.unit_at(cell)).filter(|&other| other != ship);
        let slips = boats.map(|boat| wake.next().filter(|_| self.things[boat].size == 1).map(|cell| (boat, cell)));
        slips.chain([self.chart(ship).is_open(new.origin).then_some((ship, new.origin))]).collect()
    }

    /// One who has given way stays out of it for a moment. Only those who keep ranks or hold ground go back.
    fn make_room(&mut self, id: Id) {
        let unit = &mut self.things[id];
        if unit.is_at_ease() {
            unit.act = Act::Pause(PATIENCE / 2);
            if unit.following().is_none() && unit.troop.is_none() && unit.way.aim().is_none() {
                unit.post = unit.cell;
            }
        }
    }

    /// Whether a unit has a better claim to pass than a busy friend has to stay.
    fn may_displace(&self, id: Id, blocker: Id, goal: Goal) -> bool {
        let (unit, other) = (&self.things[id], &self.things[blocker]);
        let range = |unit: &Unit| self.rules[unit.kind].weapon.as_ref().map_or(0, |weapon| weapon.range);
        match (unit.foe, other.foe) {
            (Some(_), Some(_)) => range(other) > range(unit),
            // Those who only call at their goal may take it from one who means to stay.
            _ => !goal.is_met_by(other.area()) || unit.load.is_some() || matches!(unit.order, Order::Fetch(_)),
        }
    }
}
