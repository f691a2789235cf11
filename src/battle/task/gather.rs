//! Working a source, and carrying the loads to a store.

use rules::{Area, Cell, Happening, Id, Resource, Side};
use serde::{Deserialize, Serialize};

use super::{Order, Progress};
use crate::Battle;
use crate::walk::{Goal, Going};
use crate::world::{Act, Layer};

/// How far a worker looks for another source when his own is gone or crowded.
const ROAMING: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Harvest {
    pub resource: Resource,
    /// A tree, village, mine or farm.
    pub source: Area,
    /// Where the present load is going.
    store: Option<Id>,
}

impl Harvest {
    pub fn new(resource: Resource, source: Area) -> Self {
        Self { resource, source, store: None }
    }
}

impl Battle {
    pub(super) fn step_gather(&mut self, id: Id, harvest: Harvest) -> Progress {
        let unit = &self.things[id];
        match (unit.load, unit.act) {
            (Some((resource, amount)), _) if resource == harvest.resource => self.deliver(id, harvest, amount),

            (_, Act::Work(_)) => self.take_load(id, harvest),
            _ => self.go_to_work(id, harvest),
        }
    }

    /// What a side's workers could gather at a cell, by what it knows.
    pub(crate) fn harvest_at(&self, side: Side, cell: Cell) -> Option<Harvest> {
        let terrain = self.land.known(self.armies.team(side), cell)?;
        if terrain == rules::Terrain::Forest {
            return Some(Harvest::new(Resource::Wood, cell.into()));
        } else if self.indexes.spots[cell].source {
            let source = self.indexes.sources.iter().find(|source| source.area.contains(cell))?;
            return Some(Harvest::new(source.resource, source.area));
        }
        let farm = self.things.building(self.building_at(cell).filter(|id| id.side == side)?)?;
        Some(Harvest::new(self.rules[farm.kind].yields.filter(|_| farm.stands())?, farm.area))
    }

    fn go_to_work(&mut self, id: Id, harvest: Harvest) -> Progress {
        let exists = self.harvest_at(id.side, harvest.source.origin).is_some_and(|it| it.source == harvest.source);
        let going = if exists { self.walk(id, Goal::beside(harvest.source)) } else { Going::Barred };
        match going {
            Going::OnTheWay => return Progress::Going,
            Going::Arrived if self.has_room(id, harvest) => {
                let unit = &mut self.things[id];
                unit.face(harvest.source);
                (unit.act, unit.load) = (Act::Work(self.rules.economy.gathering(harvest.resource).ticks), None);
                return Progress::Going;
            }
            _ => {}
        }
        // One who cannot get near his tree takes one near himself.
        let around = if exists && going == Going::Barred { self.things[id].area() } else { harvest.source };
        match self.other_source(id, harvest.resource, around) {
            Some(other) => self.things[id].order = Order::Gather(other),
            None if going == Going::Barred => return Progress::Done,
            None => self.things[id].act = Act::Pause(20),
        }
        Progress::Going
    }

    /// Whether another worker could start on a source now.
    fn has_room(&self, id: Id, harvest: Harvest) -> bool {
        let (chart, from) = (self.chart(id), self.things[id].cell);
        let (mut crew, mut vacancy) = (0, false);
        for cell in harvest.source.border().filter(|&cell| chart.is_open(cell)) {
            match self.unit_at(cell).filter(|&other| other != id).map(|other| &self.things[other]) {
                None => vacancy = vacancy || chart.connects(from, cell),
                Some(other) => {
                    let same = matches!(other.order, Order::Gather(theirs) if theirs.source == harvest.source);
                    crew += u8::from(same && matches!(other.act, Act::Work(_)));
                }
            }
        }
        vacancy && crew < self.rules.economy.gathering(harvest.resource).crew
    }

    /// The best source of a resource near `around` that has room.
    pub(super) fn other_source(&self, id: Id, resource: Resource, around: Area) -> Option<Harvest> {
        let (body, team) = (self.things[id].area(), self.armies.team(id.side));
        let trees = around.rings(if resource == Resource::Wood { ROAMING } else { 0 });
        let trees = trees.filter(|&cell| self.land.is_tree(cell) && !self.indexes.spots[cell].burning);
        let sources =
            self.indexes.sources.iter().filter(|it| it.resource == resource && it.area.within(around, ROAMING));
        let farms = self.near(Layer::Buildings, around, ROAMING, None).filter(|_| resource != Resource::Wood);
        let cells = trees
            .chain(sources.map(|it| it.area.origin))
            .chain(farms.filter_map(|it| Some(self.things.area(it)?.origin)));
        let known = cells.filter(|&cell| self.land.known(team, cell).is_some());
        let open = known.filter_map(|cell| self.harvest_at(id.side, cell));
        let open = open.filter(|&it| it.resource == resource && self.has_room(id, it));
        open.take(6).min_by_key(|it| it.source.distance_squared(body) + it.source.distance_squared(around))
    }

    fn take_load(&mut self, id: Id, harvest: Harvest) -> Progress {
        let Harvest { resource, source, .. } = harvest;
        let (rules, army) = (&self.rules, &self.armies[id.side]);
        let bonus = if resource == Resource::Food { rules[army.lord].harvest } else { 0 };
        let haul = rules.companies[usize::from(army.level(rules))].haul * (100 + bonus) / 100;
        let unit = &mut self.things[id];
        unit.load = Some((resource, (rules.economy.gathering(resource).load * haul / 100) as u16));
        unit.act = Act::Ready;
        if self.land.is_tree(source.origin) {
            let cuts = self.land.cuts.entry(source.origin).or_default();
            *cuts += 1;
            if *cuts >= rules.economy.tree_loads {
                self.fell_tree(source.origin, false);
            }
        }
        Progress::Going
    }

    fn deliver(&mut self, id: Id, harvest: Harvest, amount: u16) -> Progress {
        let resource = harvest.resource;
        let store =
            harvest.store.filter(|&it| self.things.get(it).is_some()).or_else(|| self.nearest_store(id, resource));
        let Some(area) = store.and_then(|store| self.things.area(store)) else { return Progress::Done };
        let going = self.walk(id, Goal::beside(area));
        let unit = &mut self.things[id];
        unit.order = Order::Gather(Harvest { store: store.filter(|_| going == Going::OnTheWay), ..harvest });
        match going {
            Going::OnTheWay => Progress::Going,
            Going::Crowded | Going::Barred => unit.pause(),
            Going::Arrived => {
                unit.load = None;
                let more_to_do = !unit.later.is_empty();
                let army = &mut self.armies[id.side];
                army.stock[resource] += u32::from(amount);
                army.tally.gathered[resource] += u32::from(amount);
                self.report_on(id, Happening::Delivered { resource, amount });
                if more_to_do { Progress::Done } else { Progress::Going }
            }
        }
    }

    fn nearest_store(&self, id: Id, resource: Resource) -> Option<Id> {
        let (body, chart) = (self.things[id].area(), self.chart(id));
        let mut best = None;
        for (store, building) in self.things.buildings_of(id.side) {
            if building.stands() && self.rules[building.kind].stores.contains(&resource) {
                let distance = building.area.distance_squared(body);
                let nearer = best.is_none_or(|(least, _)| distance < least);
                if nearer && building.area.border().any(|cell| chart.connects(body.origin, cell)) {
                    best = Some((distance, store));
                }
            }
        }
        best.map(|(_, store)| store)
    }
}
