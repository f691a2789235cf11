//! Missiles on their way. Arrows and bolts follow their mark, stones fall where they were aimed, and logs roll.

use rules::{Cell, Element, Happening, Id, Missile, Point};
use serde::{Deserialize, Serialize};

use super::blows::Assault;
use crate::Battle;
use crate::world::{Layer, Thing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flight {
    pub missile: Missile,
    pub from: Point,
    pub to: Point,
    /// The ticks that it has flown, and will in all.
    pub elapsed: u16,
    pub length: u16,
    assault: Assault,
    target: Option<Id>,
}

impl Flight {
    pub(super) fn new(assault: Assault, missile: Missile, from: Point, to: Point, target: Option<Id>) -> Self {
        let speed = match missile {
            Missile::Arrow => 110,
            Missile::Bolt => 160,
            Missile::Stone => 70,
            Missile::Log => 50,
        };
        Self { missile, from, to, elapsed: 0, length: (2 + from.distance(to) / speed) as u16, assault, target }
    }

    pub(crate) fn archer(&self) -> Id {
        self.assault.by
    }

    fn cell_after(&self, ticks: u16) -> Cell {
        self.from.toward(self.to, ticks.into(), self.length.into()).cell()
    }
}

impl Battle {
    pub(super) fn launch(&mut self, assault: Assault, missile: Missile, target: Id) {
        if let Some((from, to)) = self.position(assault.by).zip(self.position(target)) {
            self.flights.push(Flight::new(assault, missile, from, to, Some(target)));
        }
    }

    pub(crate) fn step_flights(&mut self) {
        let mut flights = std::mem::take(&mut self.flights);
        flights.retain_mut(|flight| {
            flight.elapsed += 1;
            match flight.missile {
                Missile::Log if flight.target.is_none() => self.roll(flight),
                Missile::Stone | Missile::Log => {}
                Missile::Arrow | Missile::Bolt => {
                    flight.to = flight.target.and_then(|target| self.position(target)).unwrap_or(flight.to);
                }
            }
            if flight.elapsed >= flight.length {
                self.come_down(flight);
            }
            flight.elapsed < flight.length
        });
        self.flights = flights;
    }

    fn position(&self, id: Id) -> Option<Point> {
        match self.things.get(id)? {
            Thing::Unit(unit) => unit.aboard.is_none().then_some(unit.at),
            Thing::Building(building) => Some(building.area.centre()),
        }
    }

    /// A log strikes the enemy on each cell that it enters, and stops at a building or where the land ends.
    fn roll(&mut self, log: &mut Flight) {
        let cell = log.cell_after(log.elapsed);
        if cell == log.cell_after(log.elapsed - 1) {
            return;
        }
        let victim = self.unit_at(cell).or(self.building_at(cell));
        if let Some(victim) = victim.filter(|victim| !self.armies.allied(victim.side, log.assault.by.side)) {
            self.hurt(log.assault, victim, 100);
        }
        let rolls_on = self.land.terrain.get(cell).is_some_and(|terrain| terrain.carries(Element::Land));
        if !rolls_on || self.building_at(cell).is_some() {
            (log.to, log.length) = (cell.centre(), log.elapsed);
        }
    }

    fn come_down(&mut self, flight: &Flight) {
        let Flight { missile, to, assault, .. } = *flight;
        let (cell, team) = (self.land.terrain.clamp(to.cell()), self.armies.team(assault.by.side));
        self.report(assault.by.side, cell, Happening::Impact { missile, at: to });
        let beneath = |target: &Id| self.position(*target).is_some_and(|at| at.distance(to) < rules::FINE);
        let mark = flight.target.filter(beneath);
        if let Some(target) = mark {
            self.hurt(assault, target, 100);
        }
        let splash = self.weapon(assault.arms).map_or(0, |weapon| weapon.splash);
        if splash > 0 {
            let bystanders = self.near(Layer::Units, cell.into(), 1, Some(team)).filter(|&id| Some(id) != mark);
            for victim in bystanders.collect::<Vec<_>>() {
                self.hurt(assault, victim, splash);
            }
        }
    }
}
