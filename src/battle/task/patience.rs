//! Giving up an order that gets nowhere, so that no unit is stuck for good.
//!
//! Traffic undoes most jams. This is for the rest: ships wedged in a creek, or enemies' workers face to face in a lane.

use rules::{Cell, Id};
use serde::{Deserialize, Serialize};

use super::Order;
use crate::Battle;
use crate::world::{Act, Layer, Unit};

/// The seconds without headway after which a unit gives up.
const PATIENCE: u8 = 60;
/// The seconds that it then has to get going, if it may have been waiting behind a fight.
const GRACE: u8 = 10;
/// Shuffling about within this many cells is no headway.
const SHUFFLE: u8 = 4;
/// A fight this near may be what a unit is queueing for.
const QUEUE: u8 = 12;

/// Where a unit last got anywhere, and the seconds since.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Headway {
    cell: Cell,
    stalled: u8,
}

impl Headway {
    pub fn at(cell: Cell) -> Self {
        Self { cell, stalled: 0 }
    }
}

impl Battle {
    /// Called once a second.
    pub(crate) fn check_headway(&mut self, id: Id) {
        let unit = &self.things[id];
        let Headway { cell, stalled } = unit.headway;
        if !cell.within(unit.cell, SHUFFLE) || self.is_occupied(unit) {
            self.things[id].headway = Headway::at(unit.cell);
        } else if stalled < PATIENCE {
            self.things[id].headway.stalled += 1;
        } else if self.is_behind_a_fight(id) {
            self.things[id].headway.stalled = PATIENCE - GRACE;
        } else {
            self.end_order(id);
        }
    }

    /// Whether a unit has a reason to stay where it is.
    fn is_occupied(&self, unit: &Unit) -> bool {
        match unit.order {
            Order::Idle | Order::Hold | Order::Duel | Order::Flee(_) | Order::Drift => true,
            _ if self.clock < unit.engaged_until || matches!(unit.act, Act::Work(_)) => true,
            // A ship and its passengers wait for each other, for as long as the other is on the way.
            Order::Fetch(berth) => unit.cell.within(berth, SHUFFLE),
            Order::Board(ship) => self.things.unit(ship).is_some_and(|ship| {
                !matches!(ship.order, Order::Patrol { .. }) && ship.stride > 0 && ship.headway.stalled == 0
            }),
            _ => false,
        }
    }

    fn is_behind_a_fight(&self, id: Id) -> bool {
        let unit = &self.things[id];
        // A fight on land is in no ship's way, nor one afloat in a soldier's.
        let shares_ground = |it: &Id| self.rules[self.things[*it].kind].element() == self.rules[unit.kind].element();
        let mut near = self.near(Layer::Units, unit.area(), QUEUE, None).filter(shares_ground);
        matches!(unit.order, Order::Move(_) | Order::Advance(_) | Order::Patrol { .. } | Order::Attack(..))
            && near.any(|it| self.armies.allied(it.side, id.side) && self.clock < self.things[it].engaged_until)
    }
}
