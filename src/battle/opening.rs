//! Puts on the field what the map places and what the opening gives.

use rules::{
    Area, BuildingKind, Cell, Command, Eyes, Facing, Feature, GeneralKind, Id, Landmark, Object, Opening, Side, Stage,
    UnitKind, Verb,
};

use crate::Battle;
use crate::world::{Act, Building, Thing, Unit};

/// How far from the headquarters the land is known and the opening's buildings may lie, and how far its troops do.
const BASE_RADIUS: u8 = 14;
const PARADE_DISTANCE: i16 = 9;
/// The slots of a side that wake in one tick.
const WAKING: u8 = 20;

impl Battle {
    pub(crate) fn open(&mut self) {
        let (rules, map) = (self.rules.clone(), self.setup.map.clone());
        let sides: Vec<Side> = self.setup.sides().map(|(side, _)| side).collect();
        let settlers = sides.iter().filter(|&&side| self.setup.opening_of(side) != Opening::Bare);
        let seats: Vec<(Side, Area)> = settlers
            .map(|&side| (side, Feature { cell: self.home(side), what: Landmark::Start }.area(&rules)))
            .collect();
        for &(side, seat) in &seats {
            let muster = rules.muster(self.setup.opening_of(side));
            (0..muster.level).for_each(|_| _ = self.advance_research(side, rules.roles.advancement));
            self.erect(side, rules.roles.headquarters, seat.origin);
            self.know_home_ground(side);
        }
        for feature in map.features.iter().filter(|it| it.owner().is_some_and(|owner| sides.contains(&owner))) {
            match feature.what {
                Landmark::Building(side, kind) => _ = self.erect(side, kind, feature.cell),
                Landmark::Unit(side, kind) => _ = self.field(side, kind, None, feature.cell),
                Landmark::General(side, general) => {
                    _ = self.field(side, rules[general].unit, Some(general), feature.cell)
                }
                Landmark::Start | Landmark::Village | Landmark::Mine => {}
            }
        }
        for &(side, seat) in &seats {
            let muster = rules.muster(self.setup.opening_of(side));
            muster.base.iter().for_each(|&kind| self.erect_near(side, kind, seat));
            // Workers come out toward the middle of the map, but never behind the roof.
            let way = self.map_middle() - seat.middle();
            let toward = seat.middle() + if way.x + way.y < 0 { Cell::new(-way.y, -way.x) } else { way };
            for _ in 0..muster.workers {
                let door = self.doorstep(self.armies.team(side), rules.roles.worker, seat, toward);
                door.and_then(|door| self.field(side, rules.roles.worker, None, door));
            }
            let generals = rules.generals_of(self.armies[side].lord).take(muster.staff.into());
            generals
                .zip([0, 1, -1, 2, -2, 3, -3, 4].into_iter().cycle())
                .for_each(|(it, turn)| self.parade(side, it, turn));
        }
    }

    /// Makes the soldiers near each general that the map places his troop.
    pub fn form_placed_troops(&mut self) {
        for feature in &self.setup.map.clone().features {
            if let Landmark::General(side, _) = feature.what
                && self.setup.seat(side).is_some()
            {
                let general = self.eyes(side).thing_at(feature.cell);
                // With nobody near him the order is refused, and he stands alone.
                _ = self.execute(side, &Command::new(general, Verb::Join, Object::None));
            }
        }
    }

    /// Has large armies wake over several ticks, since a unit's first is its dearest.
    pub(crate) fn stagger(&mut self) {
        let late = self.things.units().filter(|(id, unit)| id.slot >= WAKING && unit.aboard.is_none());
        for id in late.map(|(id, _)| id).collect::<Vec<_>>() {
            self.things[id].act = Act::Pause(id.slot / WAKING);
        }
    }

    /// A settled side has explored the land about its home.
    fn know_home_ground(&mut self, side: Side) {
        let (home, team) = (self.home(side), self.armies.team(side));
        [true, false].into_iter().for_each(|open| self.switch_eye(team, BASE_RADIUS, home, open));
    }

    /// Puts up a finished building, if its cells are clear.
    pub(crate) fn erect(&mut self, side: Side, kind: BuildingKind, origin: Cell) -> Option<Id> {
        let mut building = Building::planned(&self.rules, kind, origin);
        building.health = building.full_health(&self.rules);
        let fits = self.has_slot(side) && building.area.cells().all(|cell| self.is_vacant(kind, cell));
        let id = fits.then(|| self.things.insert(side, Thing::Building(building)))??;
        self.set_stage(id, Stage::Standing);
        Some(id)
    }

    /// Finds a site with a lane all round it, so that nothing is walled in.
    fn erect_near(&mut self, side: Side, kind: BuildingKind, seat: Area) {
        let (size, chart) = (self.rules[kind].size, self.chart_for(self.armies.team(side), self.rules.roles.worker));
        let fits = |&origin: &Cell| {
            let area = Area::new(origin, size);
            area.cells().all(|cell| self.is_vacant(kind, cell))
                && area.border().all(|cell| chart.is_open(cell))
                && chart.connects(origin, seat.grown(1).origin)
        };
        // Farms and stores lie behind the headquarters, and the rest toward the enemy.
        let behind = self.rules[kind].yields.is_some() || !self.rules[kind].stores.is_empty();
        let front = Facing::between(seat.middle(), self.map_middle()).unwrap_or_default();
        let focus = seat.middle() + front.step().times(if behind { -2 } else { 2 });
        let site = seat.grown(1).rings(BASE_RADIUS).filter(fits);
        if let Some(origin) = site.min_by_key(|&origin| Area::new(origin, size).centre().distance(focus.centre())) {
            self.erect(side, kind, origin);
        }
    }

    fn is_vacant(&self, kind: BuildingKind, cell: Cell) -> bool {
        self.land.terrain.get(cell).is_some_and(|terrain| terrain.bears(self.rules[kind].element))
            && !self.indexes.spots[cell].source
            && self.building_at(cell).or(self.unit_at(cell)).is_none()
    }

    /// Puts a unit or general on the free cell nearest to `cell`.
    pub(crate) fn field(&mut self, side: Side, kind: UnitKind, general: Option<GeneralKind>, cell: Cell) -> Option<Id> {
        let chart = Some(self.chart_for(self.armies.team(side), kind))
            .filter(|chart| chart.is_open(cell) && self.has_slot(side))?;
        let cell = self.free_cell_near(chart, self.rules[kind].size, cell, 1000)?;
        let level = self.armies[side].level(&self.rules);
        let id = match general {
            Some(general) => self.commission(side, general, cell),
            None => self.enlist(side, Unit::new(&self.rules, kind, level, cell)),
        }?;
        let middle = self.map_middle();
        self.things[id].face(middle.into());
        Some(id)
    }

    /// Draws up a general and his troop, `turn` eighths round from the way to the middle of the map.
    fn parade(&mut self, side: Side, general: GeneralKind, turn: i32) {
        let (rules, home) = (self.rules.clone(), self.home(side));
        let (figure, team) = (rules[general].unit, self.armies.team(side));
        let front = Facing::between(home, self.map_middle()).unwrap_or_default();
        let way = front.turned(turn);
        let distance = if way.is_diagonal() { PARADE_DISTANCE * 3 / 4 } else { PARADE_DISTANCE };
        let wanted = self.land.terrain.clamp(home + way.step().times(distance));
        let Some(door) = self.doorstep(team, figure, Area::around(home, 1), wanted) else { return };
        let ground = self.chart_for(team, figure).nearest(door, wanted.into());
        let Some(leader) = self.field(side, figure, Some(general), ground) else { return };
        // The generals of a developed opening have seen some service.
        self.season(leader, 2 * self.armies[side].level(&rules));
        for allotment in &rules.muster(self.setup.opening_of(side)).troop {
            for _ in 0..allotment.count {
                if let Some(id) =
                    self.field(side, allotment.unit, None, ground).filter(|_| rules[allotment.unit].is_soldier())
                {
                    self.join(id, leader);
                }
            }
        }
        self.troop_mut(leader).into_iter().for_each(|troop| troop.heading = front);
        self.dress_ranks(leader);
    }
}
