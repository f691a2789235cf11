//! Puts things on the map and takes them off, keeping every index true.

use std::collections::BTreeMap;

use rules::{Area, Cell, Grid, Id, Side, Source, Stage};

use super::charts::Charts;
use super::neighbours::Neighbours;
use super::shroud::Shroud;
use super::things::Handle;
use super::{Layer, Team, Thing, Unit};
use crate::Battle;
use crate::walk::Guide;

/// All that can be worked out from the rest of a battle.
#[derive(Clone, Default)]
pub(crate) struct Indexes {
    pub spots: Grid<Spot>,
    pub neighbours: Neighbours,
    pub shroud: Shroud,
    pub charts: Charts,
    pub sources: Vec<Source>,
    /// The standing buildings that hearten, with how far.
    pub beacons: BTreeMap<Id, (Area, u8)>,
}

/// What is on one cell.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Spot {
    unit: Option<Handle>,
    building: Option<Handle>,
    pub source: bool,
    pub burning: bool,
}

impl Indexes {
    #[inline(always)]
    fn hold(&mut self, layer: Layer, team: Team, cell: Cell, holder: Option<Handle>) {
        match layer {
            Layer::Units => self.spots[cell].unit = holder,
            Layer::Buildings => self.spots[cell].building = holder,
        }
        self.neighbours.set(layer, team, cell, holder.is_some());
    }
}

impl Battle {
    pub(crate) fn build_indexes(&mut self) {
        let terrain = &self.land.terrain;
        self.guide = Guide::new(terrain.width(), terrain.height());
        self.indexes = Indexes {
            spots: terrain.map(|_| Spot::default()),
            neighbours: Neighbours::new(terrain.width(), terrain.height()),
            shroud: Shroud::new(&self.land.lore, self.armies.teams()),
            charts: Charts::default(),
            sources: self.setup.map.sources().collect(),
            beacons: BTreeMap::new(),
        };
        for cell in self.indexes.sources.iter().flat_map(|source| source.area.cells()) {
            self.indexes.spots.get_mut(cell).into_iter().for_each(|spot| spot.source = true);
        }
        self.flames.iter().for_each(|flame| self.indexes.spots[flame.cell].burning = true);
        self.draw_charts();
        for id in self.things.buildings().map(|(id, _)| id).collect::<Vec<_>>() {
            self.show_building(id, true);
        }
        for id in self.things.units().filter(|(_, unit)| unit.aboard.is_none()).map(|(id, _)| id).collect::<Vec<_>>() {
            self.show_unit(id, true);
        }
        for lookout in self.lookouts.clone() {
            self.switch_eye(lookout.team, lookout.radius, lookout.cell, true);
        }
    }

    #[inline]
    pub(crate) fn unit_at(&self, cell: Cell) -> Option<Id> {
        self.holder(Layer::Units, cell).map(|(id, _)| id)
    }

    /// Planned buildings are nowhere yet.
    #[inline]
    pub(crate) fn building_at(&self, cell: Cell) -> Option<Id> {
        self.holder(Layer::Buildings, cell).map(|(id, _)| id)
    }

    /// A unit in `area`, other than `except`.
    #[inline(always)]
    pub(crate) fn unit_in(&self, area: Area, except: Option<Id>) -> Option<Id> {
        self.things.held_by(self.holder_in(area, except.map(Handle::from))?).map(|(id, _)| id)
    }

    /// Whether no unit but `id` is on an area.
    #[inline(always)]
    pub(crate) fn is_free_for(&self, id: Id, area: Area) -> bool {
        self.holder_in(area, Some(id.into())).is_none()
    }

    #[inline(always)]
    fn holder_in(&self, area: Area, except: Option<Handle>) -> Option<Handle> {
        #[inline(never)]
        fn first_of(area: Area, other: impl Fn(Cell) -> Option<Handle>) -> Option<Handle> {
            area.cells().find_map(other)
        }
        let other = move |cell| self.indexes.spots.get(cell)?.unit.filter(|&it| Some(it) != except);
        if area.size == 1 { other(area.origin) } else { first_of(area, other) }
    }

    /// The units or buildings within `radius` of an area, each once, leaving out one team's.
    #[inline]
    pub(crate) fn things_near(
        &self,
        layer: Layer,
        area: Area,
        radius: u8,
        except: Option<Team>,
    ) -> impl Iterator<Item = (Id, &Thing)> {
        let cells = self.indexes.neighbours.held(layer, area.grown(radius), except);
        cells.filter_map(
            #[inline(always)]
            move |cell| {
                let holder = area.within(cell.into(), radius).then(|| self.holder(layer, cell))?;
                holder.filter(|(_, it)| it.area().size == 1 || it.area().nearest(area.origin) == cell)
            },
        )
    }

    pub(crate) fn near(&self, layer: Layer, area: Area, radius: u8, except: Option<Team>) -> impl Iterator<Item = Id> {
        self.things_near(layer, area, radius, except).map(|(id, _)| id)
    }

    #[inline]
    pub(crate) fn holder(&self, layer: Layer, cell: Cell) -> Option<(Id, &Thing)> {
        let spot = self.indexes.spots.get(cell)?;
        self.things.held_by(match layer {
            Layer::Units => spot.unit?,
            Layer::Buildings => spot.building?,
        })
    }

    /// Adds a unit on cells that are open and free. `None` if the side's slots are full.
    pub(crate) fn enlist(&mut self, side: Side, unit: Unit) -> Option<Id> {
        let id = self.things.insert(side, Thing::Unit(unit))?;
        self.show_unit(id, true);
        Some(id)
    }

    /// Takes a thing out of the battle, and out of its troop, duel and ship. It carries nobody.
    pub(crate) fn withdraw(&mut self, id: Id) -> Option<Thing> {
        if let Some(aboard) = self.things.unit(id).map(|unit| unit.aboard) {
            self.members(id).into_iter().chain([id]).for_each(|member| self.leave_troop(member));
            self.call_off_duel(id);
            match aboard {
                Some(ship) => self.things[ship].passengers.retain(|&passenger| passenger != id),
                None => self.show_unit(id, false),
            }
        }
        self.show_building(id, false);
        self.things.remove(id)
    }

    /// Puts a unit on the map with its eyes, or takes it off.
    pub(crate) fn show_unit(&mut self, id: Id, present: bool) {
        let unit = &self.things[id];
        let (area, sight) = (unit.area(), self.setup.map.light.dims(self.rules[unit.kind].sight));
        self.hold(Layer::Units, id, area, present);
        self.switch_eye(self.armies.team(id.side), sight, area.origin, present);
    }

    /// Gives units new cells all at once, so that two may change places.
    pub(crate) fn relocate(&mut self, moves: &[(Id, Cell)]) {
        for &(id, _) in moves {
            self.hold(Layer::Units, id, self.things[id].area(), false);
        }
        for &(id, to) in moves {
            let unit = &mut self.things[id];
            let from = std::mem::replace(&mut unit.cell, to);
            let (area, sight) = (unit.area(), self.setup.map.light.dims(self.rules[unit.kind].sight));
            self.hold(Layer::Units, id, area, true);
            self.indexes.shroud.shift(&mut self.land.lore, self.armies.team(id.side), sight, from, to);
        }
    }

    /// Puts a building on the map with its eyes, or takes it off.
    pub(crate) fn show_building(&mut self, id: Id, present: bool) {
        let Some(building) = self.things.building(id) else { return };
        let Some(sight) = building.sight(&self.rules, self.setup.map.light) else { return };
        let (area, team) = (building.area, self.armies.team(id.side));
        match self.rules[building.kind].heartens {
            radius @ 1.. if present && building.stands() => self.indexes.beacons.insert(id, (area, radius)),
            _ => self.indexes.beacons.remove(&id),
        };
        if building.stands() && self.rules[building.kind].gate {
            self.chart_gates(team);
        }
        self.hold(Layer::Buildings, id, area, present);
        self.switch_eye(team, sight, area.middle(), present);
        self.rechart(area);
    }

    /// Moves a building on to rising or standing.
    pub(crate) fn set_stage(&mut self, id: Id, stage: Stage) {
        let Some(building) = self.things.building_mut(id) else { return };
        let (eye, old_sight) = (building.area.middle(), building.sight(&self.rules, self.setup.map.light));
        building.stage = stage;
        self.show_building(id, true);
        if let Some(sight) = old_sight {
            self.switch_eye(self.armies.team(id.side), sight, eye, false);
        }
    }

    pub(crate) fn switch_eye(&mut self, team: Team, radius: u8, cell: Cell, open: bool) {
        self.indexes.shroud.switch(&mut self.land.lore, team, radius, cell, open);
    }

    #[inline(always)]
    fn hold(&mut self, layer: Layer, id: Id, area: Area, held: bool) {
        let (team, handle) = (self.armies.team(id.side), held.then(|| id.into()));
        if area.size == 1 {
            self.indexes.hold(layer, team, area.origin, handle);
        } else {
            area.cells().for_each(|cell| self.indexes.hold(layer, team, cell, handle));
        }
    }
}
