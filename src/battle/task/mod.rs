//! What a unit does about its order, tick by tick.
//!
//! A command becomes one order or a list of them. Each order has a start, a step that runs whenever the unit is
//! between strides and blows, and an end, after which the next one starts.

mod build;
mod ferry;
mod fight;
mod gather;
mod patience;
mod target;
mod travel;

pub(crate) use fight::BREACH_RADIUS;
pub(crate) use gather::Harvest;
pub(crate) use patience::Headway;
use rules::{Cell, Condition, Doing, Id, Stratagem};
use serde::{Deserialize, Serialize};
pub(crate) use target::reaches;

use crate::Battle;
use crate::world::{Act, Unit};

/// The most orders that wait behind a unit's present one.
pub(crate) const MOST_QUEUED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Order {
    /// Keep to its post, and fight what comes near.
    Idle,
    Hold,
    Move(Cell),
    Advance(Cell),
    Patrol {
        to: Cell,
        back: Cell,
    },
    /// With where the target was last seen.
    Attack(Id, Cell),
    Gather(Harvest),
    Build(Id),
    Board(Id),
    /// A ship comes inshore for its passengers.
    Fetch(Cell),
    Unload(Cell),
    Cast(Stratagem, Cell),
    Challenge(Id),
    Duel,
    Flee(Cell),
    /// A fire ship that is alight goes with the wind.
    Drift,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Going,
    Done,
}

impl Order {
    /// Whether a general's troop takes this order with him.
    #[inline]
    pub fn is_shared(self) -> bool {
        matches!(self, Self::Hold | Self::Move(_) | Self::Advance(_) | Self::Patrol { .. } | Self::Attack(..))
    }

    #[inline]
    pub fn doing(self, cell: Cell) -> Doing {
        match self {
            Self::Idle => Doing::Idle,
            Self::Hold => Doing::Holding,
            Self::Move(to) | Self::Fetch(to) => Doing::Moving(to),
            Self::Drift => Doing::Moving(cell),
            Self::Advance(to) => Doing::Advancing(to),
            Self::Patrol { to, .. } => Doing::Patrolling(to),
            Self::Attack(target, _) => Doing::Attacking(target),
            Self::Gather(harvest) => Doing::Gathering(harvest.resource, harvest.source.origin),
            Self::Build(site) => Doing::Building(site),
            Self::Board(ship) => Doing::Boarding(ship),
            Self::Unload(at) => Doing::Unloading(at),
            Self::Cast(_, at) => Doing::Scheming(at),
            Self::Challenge(_) | Self::Duel => Doing::Duelling,
            Self::Flee(_) => Doing::Fleeing,
        }
    }
}

impl Unit {
    /// Spends a tick that needs nothing but the unit itself, as most do. False if this one needs more.
    #[inline]
    pub(crate) fn coast(&mut self, clock: u32) -> bool {
        self.was = self.at;
        if !self.conditions.is_empty() {
            self.wear_off_conditions();
            if self.is(Condition::Burning) || self.is(Condition::Confused) {
                return false;
            }
        }
        match &mut self.act {
            _ if self.stride > self.pace => self.glide(self.pace),
            _ if self.stride > 0 => return false,
            Act::Ready => return self.is_at_post(clock),
            Act::Pause(ticks @ 2..) => *ticks -= 1,
            Act::Pause(_) => self.act = Act::Ready,
            Act::Work(ticks @ 2..) => *ticks -= 1,
            Act::Swing { elapsed, length, .. } if *elapsed + 1 != *length / 2 && *elapsed + 2 < *length => {
                *elapsed += 1
            }
            _ => return false,
        }
        true
    }

    #[inline]
    fn is_at_post(&self, clock: u32) -> bool {
        matches!(self.order, Order::Idle | Order::Hold)
            && self.foe.is_none()
            && clock < self.next_glance
            && self.cell == self.post
            && self.way.aim().is_none()
    }

    /// Waits a little before trying again.
    fn pause(&mut self) -> Progress {
        self.act = Act::Pause(12);
        Progress::Going
    }
}

impl Battle {
    /// The tick of a unit that could not [`Unit::coast`].
    #[inline(never)]
    pub(crate) fn step_unit(&mut self, id: Id) {
        let unit = &self.things[id];
        if unit.is(Condition::Burning) {
            self.step_blaze(id, unit.ticks_left(Condition::Burning), unit.kindler);
        }
        let unit = &mut self.things[id];
        // What is left of this tick's pace goes into the next step, so that a march is smooth.
        let spare = (unit.stride > 0).then(|| unit.pace.saturating_sub(unit.stride));
        unit.glide(unit.pace);
        if unit.stride > 0 || unit.aboard.is_some() {
            return;
        }
        match unit.act {
            Act::Pause(ticks) => unit.act = if ticks > 1 { Act::Pause(ticks - 1) } else { Act::Ready },
            Act::Swing { target, elapsed, length } => self.step_swing(id, target, elapsed + 1, length),
            Act::Work(ticks @ 2..) => unit.act = Act::Work(ticks - 1),
            Act::Ready | Act::Work(_) => {
                if unit.is(Condition::Confused) {
                    self.stray(id);
                } else if unit.is_at_post(self.clock) || self.keeps_waiting(id) {
                    return;
                } else if self.step_order(id) == Progress::Done {
                    self.end_order(id);
                }
                let unit = &mut self.things[id];
                unit.glide(spare.unwrap_or(unit.pace));
            }
        }
    }

    /// Replaces all of a unit's orders, or adds one behind them.
    pub(crate) fn give_order(&mut self, id: Id, order: Order, queued: bool) {
        let unit = &mut self.things[id];
        if queued && !matches!(unit.order, Order::Idle | Order::Hold) {
            unit.later.push_back(order);
        } else {
            unit.later.clear();
            self.start_order(id, order);
        }
    }

    /// Starts an order at once; the present one goes on afterwards.
    pub(crate) fn interrupt(&mut self, id: Id, order: Order) {
        let unit = &mut self.things[id];
        if !matches!(unit.order, Order::Idle | Order::Cast(..) | Order::Challenge(_)) {
            unit.later.push_front(unit.order);
        }
        self.start_order(id, order);
    }

    pub(crate) fn start_order(&mut self, id: Id, order: Order) {
        let unit = &mut self.things[id];
        // A blow under way is finished if the new order is a fighting one, so that repeating it costs nothing.
        let fights_on = match (unit.act, order) {
            (Act::Swing { target, .. }, Order::Attack(foe, _)) => target == foe,
            (Act::Swing { .. }, Order::Advance(_) | Order::Hold) => true,
            (Act::Work(_), _) => order == unit.order,
            _ => false,
        };
        if !fights_on {
            (unit.act, unit.foe, unit.next_glance) = (Act::Ready, None, 0);
        }
        unit.order = match order {
            Order::Patrol { to, .. } => Order::Patrol { to, back: unit.cell },
            _ => order,
        };
        (unit.post, unit.headway) = (unit.cell, Headway::at(unit.cell));
        unit.way.clear();
        unit.detached |= order != Order::Idle;
        if unit.troop.is_some() && order.is_shared() {
            self.lead(id, order);
        }
    }

    fn step_order(&mut self, id: Id) -> Progress {
        match self.things[id].order {
            Order::Idle => self.stand(id, false),
            Order::Hold => self.stand(id, true),
            Order::Move(to) => self.step_move(id, to),
            Order::Advance(to) => self.step_advance(id, to),
            Order::Patrol { to, back } => self.step_patrol(id, to, back),
            Order::Attack(target, last_seen) => self.step_attack(id, target, last_seen),
            Order::Gather(harvest) => self.step_gather(id, harvest),
            Order::Build(site) => self.step_build(id, site),
            Order::Board(ship) => self.step_board(id, ship),
            Order::Fetch(shore) => self.step_fetch(id, shore),
            Order::Unload(at) => self.step_unload(id, at),
            Order::Cast(stratagem, at) => self.step_cast(id, stratagem, at),
            Order::Challenge(rival) => self.step_challenge(id, rival),
            Order::Duel => Progress::Going,
            Order::Flee(to) => self.step_flight(id, to),
            Order::Drift => self.step_drift(id),
        }
    }

    pub(crate) fn end_order(&mut self, id: Id) {
        let next = self.things[id].later.pop_front().unwrap_or(Order::Idle);
        self.start_order(id, next);
        if next == Order::Idle {
            self.dress_ranks(id);
        }
    }
}
