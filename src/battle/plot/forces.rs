//! A scenario's ways of bringing things on, taking them off and changing their side.

use rules::scenario::{Action, Region};
use rules::{Area, Cell, Element, GeneralKind, Id, Side, UnitKind};

use crate::Battle;
use crate::task::Order;
use crate::world::Thing;

impl Battle {
    /// What an action adds to a side, as near to the middle of a region as there is room.
    pub(super) fn bring_on(&mut self, side: Side, action: &Action, region: &Region) -> Vec<Id> {
        let mut cells: Vec<Cell> = region.cells().collect();
        cells.sort_by_key(|cell| cell.distance_squared(region.middle()));
        match *action {
            Action::Reinforce { count, unit, .. } => {
                (0..self.amount(count)).map_while(|_| self.arrive(side, unit, None, &cells)).collect()
            }
            Action::General { general, level, .. } => {
                let id = self.arrive(side, self.rules[general].unit, Some(general), &cells);
                id.inspect(|&id| self.season(id, self.amount(level).min(9) as u8)).into_iter().collect()
            }
            Action::Build { building, .. } => {
                let inside = |&origin: &Cell| region.contains(Area::new(origin, self.rules[building].size).last());
                let sites: Vec<Cell> = cells.iter().copied().filter(inside).chain([region.first]).collect();
                sites.into_iter().find_map(|origin| self.erect(side, building, origin)).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    fn arrive(&mut self, side: Side, kind: UnitKind, general: Option<GeneralKind>, cells: &[Cell]) -> Option<Id> {
        let chart = self.chart_for(self.armies.team(side), kind);
        let mut open = cells.iter().copied().filter(|&cell| chart.is_open(cell));
        let free = open.clone().find(|&cell| self.unit_in(Area::new(cell, self.rules[kind].size), None).is_none());
        let cell = free.or(open.next())?;
        self.field(side, kind, general, cell)
    }

    /// Takes something off the map with no death or ruin. Passengers leave with their ship.
    pub(super) fn dismiss(&mut self, id: Id) {
        let passengers = self.things.unit(id).map(|ship| ship.passengers.clone()).unwrap_or_default();
        passengers.into_iter().for_each(|passenger| self.dismiss(passenger));
        self.withdraw(id);
    }

    /// Troops that change side together stay troops, and tags follow. Passengers and their ships stay as they are.
    pub(super) fn convert(&mut self, mut ids: Vec<Id>, side: Side) {
        ids.retain(|&id| {
            id.side != side && self.things.unit(id).is_none_or(|it| it.aboard.is_none() && it.passengers.is_empty())
        });
        ids.truncate(rules::SLOTS - self.slots_used(side) as usize);
        let leaders: Vec<Option<Id>> = ids.iter().map(|&id| self.things.unit(id)?.leader).collect();
        let turned: Vec<Option<Id>> = ids.iter().map(|&id| self.turn_coat(id, side)).collect();
        let now = |old: Id| turned[ids.iter().position(|&id| id == old)?];
        self.plot.tags.values_mut().flatten().for_each(|id| *id = now(*id).unwrap_or(*id));
        for (soldier, general) in turned.iter().zip(leaders).filter_map(|(&it, leader)| it.zip(now(leader?))) {
            self.join(soldier, general);
            self.dress_ranks(general);
        }
    }

    fn turn_coat(&mut self, id: Id, side: Side) -> Option<Id> {
        // A gate that changes hands is no longer open to whoever stands in it.
        if let Some(area) = self.things.building(id).map(|building| building.area) {
            self.clear_ground(area);
        }
        match self.withdraw(id)? {
            Thing::Unit(mut unit) => {
                let chart = self.chart_for(self.armies.team(side), unit.kind);
                let mut ground =
                    [unit.cell].into_iter().chain(unit.area().rings(3)).filter(|&cell| chart.is_open(cell));
                unit.cell = self.free_cell_near(chart, unit.size, ground.next()?, 1000)?;
                (unit.at, unit.stride) = (unit.area().centre(), 0);
                let id = self.enlist(side, unit)?;
                self.give_order(id, Order::Idle, false);
                Some(id)
            }
            Thing::Building(old) => {
                let id = self.erect(side, old.kind, old.area.origin)?;
                self.things.building_mut(id)?.health = old.health;
                Some(id)
            }
        }
    }

    pub(super) fn restore(&mut self, id: Id, percent: u32) {
        if let Some(unit) = self.things.unit_mut(id) {
            unit.refill(&self.rules, percent * 100);
        } else if let Some(building) = self.things.building_mut(id) {
            let full = building.full_health(&self.rules);
            building.health = full.min(building.health + full / 100 * percent);
        }
    }

    /// Fills the ships in turn, at once and from any distance.
    pub(super) fn put_aboard(&mut self, units: Vec<Id>, ships: Vec<Id>) {
        for id in units {
            let Some(unit) = self.things.unit(id).filter(|unit| unit.aboard.is_none() && unit.listens()) else {
                continue;
            };
            let has_room = |ship: &&Id| {
                let vessel = self.things.unit(**ship).filter(|it| self.rules[it.kind].element() == Element::Water);
                ship.side == id.side && vessel.is_some_and(|it| it.passengers.len() < self.rules[it.kind].berths.into())
            };
            if let Some(&ship) =
                ships.iter().find(has_room).filter(|_| self.rules[unit.kind].element() == Element::Land)
            {
                self.embark(id, ship);
            }
        }
    }
}
