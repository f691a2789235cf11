//! Boarding ships and landing from them.

use rules::{Area, Cell, Happening, Id};

use super::{Order, Progress};
use crate::Battle;
use crate::walk::{Goal, Going};
use crate::world::{Act, Layer};

/// How far from the shore a ship may lie, and still take on or land passengers.
const GANGWAY: u8 = 2;
/// How far a passenger who can get no nearer goes out to his ship.
const WADING: u8 = 4;
/// Ticks between two passengers going ashore.
const LANDING_GAP: u8 = 3;

impl Battle {
    pub(super) fn step_board(&mut self, id: Id, ship: Id) -> Progress {
        let Some(vessel) = self.things.unit(ship) else { return Progress::Done };
        let body = self.things[id].area();
        if vessel.passengers.len() >= self.rules[vessel.kind].berths.into() {
            return Progress::Done;
        } else if body.within(vessel.area(), GANGWAY) {
            self.embark(id, ship);
            return Progress::Going;
        }
        let (order, hull) = (vessel.order, vessel.area());
        let berth = if let Order::Fetch(shore) = order { Area::new(shore, hull.size) } else { hull };
        match (self.walk(id, Goal { area: berth, range: GANGWAY }), order) {
            (Going::OnTheWay, _) => Progress::Going,
            _ if body.within(hull, WADING) => {
                self.embark(id, ship);
                Progress::Going
            }
            (Going::Barred, Order::Idle) if !self.hail(ship, id) => Progress::Done,
            _ => self.things[id].pause(),
        }
    }

    /// Sends a ship to the shore nearest to a passenger. False if there is none that both can reach.
    pub(crate) fn hail(&mut self, ship: Id, passenger: Id) -> bool {
        let (hull, body) = (self.things[ship].area(), self.things[passenger].area());
        let meeting = |near: Area| {
            let berth = Area::new(self.chart(ship).nearest(hull.origin, near), hull.size);
            let quay = Area::new(self.chart(passenger).nearest(body.origin, berth), body.size);
            (berth, quay)
        };
        // Water under a cliff may be nearest and yet no use; then the shore nearest to the ship is tried.
        let first = meeting(body);
        let choices = [first, meeting(first.1), meeting(self.chart(passenger).nearest(body.origin, hull).into())];
        let berth = choices.into_iter().find(|&(berth, quay)| berth.within(quay, GANGWAY));
        berth.map(|(berth, _)| self.give_order(ship, Order::Fetch(berth.origin), false)).is_some()
    }

    /// Makes for a berth for as long as somebody wants to board, and waits its turn if another is loading there.
    pub(super) fn step_fetch(&mut self, id: Id, berth: Cell) -> Progress {
        let (hull, berth_area) = (self.things[id].area(), Area::new(berth, self.things[id].size));
        let loading = |other: Id| matches!(self.things[other].order, Order::Fetch(_));
        let queues = hull.within(berth_area, GANGWAY) && self.unit_in(berth_area, Some(id)).is_some_and(loading);
        let going = self.walk(id, Goal::at(if queues { hull.origin } else { berth }));
        let awaited = || self.things.units_of(id.side).any(|(_, unit)| unit.order == Order::Board(id));
        match going {
            Going::OnTheWay => Progress::Going,
            Going::Arrived | Going::Crowded if awaited() => self.things[id].pause(),
            _ => Progress::Done,
        }
    }

    pub(super) fn step_unload(&mut self, id: Id, at: Cell) -> Progress {
        let ship = &self.things[id];
        let Some(&passenger) = ship.passengers.last() else { return Progress::Done };
        let (hull, chart) = (ship.area(), self.chart(passenger));
        // No beach leads into a building, so the ground beside it stands for it.
        let built_on = self.holder(Layer::Buildings, at).map(|(_, building)| building.area());
        let at = built_on.and_then(|area| area.border().find(|&cell| chart.is_open(cell))).unwrap_or(at);

        let beaches = hull.rings(GANGWAY).filter(|&cell| chart.is_open(cell) && hull.within(cell.into(), GANGWAY));
        let beach = beaches.min_by_key(|&cell| (!chart.connects(cell, at), hull.distance_squared(cell.into())));
        // A beach that leads to the goal will do once the ship is about as near to it as it can come.
        let inshore = ship.way.end().is_some_and(|end| end.within(ship.cell, WADING));
        let will_do = inshore && beach.is_some_and(|beach| chart.connects(beach, at));
        let going = if will_do { Going::Arrived } else { self.walk(id, Goal::beside(at.into())) };
        match (going, beach) {
            (Going::OnTheWay, _) => Progress::Going,
            (_, Some(beach)) => self.disembark(id, passenger, beach, at),
            (Going::Crowded, None) => self.things[id].pause(),
            (_, None) => self.seek_beach(id, passenger, at),
        }
    }

    /// Turns a ship that has come in under cliffs or trees toward the nearest open shore.
    fn seek_beach(&mut self, id: Id, passenger: Id, at: Cell) -> Progress {
        let (hull, sea, land) = (self.things[id].area(), self.chart(id), self.chart(passenger));
        let beach_of = |berth: Cell| {
            let mut shore = Area::new(berth, hull.size).border();
            shore.find(|&cell| land.is_open(cell) && (land.connects(cell, at) || !land.is_open(at)))
        };
        let Some(beach) = sea.flood(hull.origin).find_map(beach_of).filter(|&beach| beach != at) else {
            return Progress::Done;
        };
        self.things[id].order = Order::Unload(beach);
        Progress::Going
    }

    pub(crate) fn embark(&mut self, id: Id, ship: Id) {
        self.show_unit(id, false);
        self.give_order(id, Order::Idle, false);
        (self.things[id].aboard, self.things[id].stride) = (Some(ship), 0);
        self.things[ship].passengers.push(id);
        self.report_on(id, Happening::Boarded { ship });
    }

    fn disembark(&mut self, ship: Id, id: Id, beach: Cell, goal: Cell) -> Progress {
        let Some(cell) = self.free_cell_near(self.chart(id), self.things[id].size, beach, 120) else {
            return self.things[ship].pause();
        };
        let vessel = &mut self.things[ship];
        vessel.passengers.pop();
        vessel.act = Act::Pause(LANDING_GAP);
        let (deck, last) = (vessel.at, vessel.passengers.is_empty());
        let unit = &mut self.things[id];
        (unit.aboard, unit.cell, unit.at, unit.was) = (None, cell, deck, deck);
        self.show_unit(id, true);
        self.stride(&[(id, cell)]);
        self.give_order(id, Order::Advance(if self.chart(id).connects(cell, goal) { goal } else { cell }), false);
        if last {
            self.armies[ship.side].tally.landings += 1;
            self.report(ship.side, cell, Happening::Landed { ship });
        }
        if last { Progress::Done } else { Progress::Going }
    }
}
