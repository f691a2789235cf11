//! What a team sees of others now, and what it remembers of their buildings.

use rules::{Area, BuildingView, Cell, Condition, Id, SIDES, Side, Stage};
use serde::{Deserialize, Serialize};

use super::{Building, Team, Thing, Unit};
use crate::Battle;

/// An eye without a body, lent for a while.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Lookout {
    pub team: Team,
    pub cell: Cell,
    pub radius: u8,
    pub until: u32,
}

impl Battle {
    #[inline]
    pub(crate) fn watches(&self, team: Team, area: Area) -> bool {
        self.indexes.shroud.watchers_of(area) & team.bit() != 0
    }

    #[inline(always)]
    pub(crate) fn sees_unit(&self, team: Team, id: Id, unit: &Unit) -> bool {
        self.armies.team(id.side) == team
            || unit.aboard.is_none() && !unit.is(Condition::Hidden) && self.watches(team, unit.area())
    }

    #[inline]
    pub(crate) fn sees_building(&self, team: Team, id: Id, building: &Building) -> bool {
        self.armies.team(id.side) == team || building.stage != Stage::Planned && self.watches(team, building.area)
    }

    #[inline]
    pub(crate) fn sees(&self, team: Team, id: Id) -> bool {
        match self.things.get(id) {
            Some(Thing::Unit(unit)) => self.sees_unit(team, id, unit),
            Some(Thing::Building(building)) => self.sees_building(team, id, building),
            None => false,
        }
    }

    pub(crate) fn known_building(&self, team: Team, id: Id) -> Option<BuildingView> {
        match self.things.building(id).filter(|building| self.sees_building(team, id, building)) {
            Some(building) => Some(building.view(id, &self.rules)),
            None => self.armies[Side(team.0)].remembered.get(&id).copied().filter(|it| !self.watches(team, it.area)),
        }
    }

    /// Those in sight, then those remembered.
    pub(crate) fn known_buildings(&self, team: Team) -> impl Iterator<Item = BuildingView> {
        let seen = self.things.buildings().filter(move |&(id, building)| self.sees_building(team, id, building));
        seen.map(|(id, building)| building.view(id, &self.rules)).chain(self.out_of_sight(team))
    }

    /// The building that a team believes to stand on a cell. Plans are left out.
    pub(crate) fn known_building_at(&self, team: Team, cell: Cell) -> Option<Id> {
        let seen = self.building_at(cell).filter(|&id| self.sees(team, id));
        if seen.is_some() || self.watches(team, cell.into()) {
            return seen;
        }
        let mut remembered = self.armies[Side(team.0)].remembered.values();
        remembered.find(|it| it.area.contains(cell) && !self.watches(team, it.area)).map(|it| it.id)
    }

    /// Where a team believes a unit or building to be.
    pub(crate) fn known_area(&self, team: Team, id: Id) -> Option<Area> {
        let unit = self.things.unit(id).filter(|unit| self.sees_unit(team, id, unit));
        unit.map(Unit::area).or_else(|| Some(self.known_building(team, id)?.area))
    }

    /// Lets the teams that see a building remember it. An exposed side's vital buildings are known to all.
    fn refresh_memories_of(&mut self, id: Id) {
        let Some(building) = self.things.building(id).filter(|it| it.stage != Stage::Planned) else { return };
        let exposed = self.armies[id.side].exposed && self.rules[building.kind].vital;
        let watchers = if exposed { u8::MAX } else { self.indexes.shroud.watchers_of(building.area) };
        let strangers = watchers & !self.armies.team(id.side).bit();
        if strangers != 0 {
            for team in self.armies.teams().filter(|team| strangers & team.bit() != 0) {
                self.armies[Side(team.0)].remembered.insert(id, building.view(id, &self.rules));
            }
        }
    }

    /// Opens a lookout, or keeps one open for longer.
    pub(crate) fn post_lookout(&mut self, new: Lookout) {
        let same = |old: &&mut Lookout| (old.team, old.cell, old.radius) == (new.team, new.cell, new.radius);
        if let Some(old) = self.lookouts.iter_mut().find(same) {
            old.until = old.until.max(new.until);
        } else {
            self.lookouts.push(new);
            self.switch_eye(new.team, new.radius, new.cell, true);
        }
    }

    /// Closes the lookouts whose time is up, refreshes what is remembered of one side's buildings, and lets one
    /// team forget those that it sees are gone.
    pub(crate) fn step_memories(&mut self) {
        while let Some(index) = self.lookouts.iter().position(|lookout| lookout.until <= self.clock) {
            let Lookout { team, cell, radius, .. } = self.lookouts.remove(index);
            self.switch_eye(team, radius, cell, false);
        }
        let keeper = Side((self.clock % SIDES as u32) as u8);
        for id in self.things.buildings_of(keeper).map(|(id, _)| id).collect::<Vec<_>>() {
            self.refresh_memories_of(id);
        }
        let Some(army) = self.armies.get(keeper) else { return };
        let refuted = |it: &&BuildingView| {
            self.things.get(it.id).is_none()
                && (self.watches(Team(keeper.0), it.area) || !self.armies.in_play(it.id.side))
        };
        for id in army.remembered.values().filter(refuted).map(|it| it.id).collect::<Vec<_>>() {
            self.armies[keeper].remembered.remove(&id);
        }
    }

    fn out_of_sight(&self, team: Team) -> impl Iterator<Item = BuildingView> {
        self.armies[Side(team.0)].remembered.values().filter(move |it| !self.watches(team, it.area)).copied()
    }
}
