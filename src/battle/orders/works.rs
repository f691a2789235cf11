//! Orders for workers and buildings.

use rules::{Area, BuildingKind, Cell, Element, Id, Object, Product, QUEUE_SIZE, Refusal, Side, Stage};

use super::{Deed, Request, Verdict, ensure, narrow};
use crate::Battle;
use crate::task::{Harvest, Order};
use crate::world::{Building, Job};

impl Request<'_> {
    pub(super) fn gather(self) -> Verdict {
        let Self { battle, side, .. } = self;
        let (workers, cell) = (self.workers()?, self.cell()?);
        if let Some(harvest) = battle.harvest_at(side, cell) {
            return Ok(Deed::Order(workers, Order::Gather(harvest)));
        }
        let store = battle.building_at(cell).filter(|id| id.side == side).and_then(|id| battle.things.building(id));
        let store = store.filter(|store| store.stands()).ok_or(Refusal::NothingToGather)?;
        let delivery = |id: Id| {
            let unit = &battle.things[id];
            let (resource, _) = unit.load.filter(|(resource, _)| battle.rules[store.kind].stores.contains(resource))?;
            let source = if let Order::Gather(harvest) = unit.order { harvest.source } else { unit.area() };
            Some((id, Order::Gather(Harvest::new(resource, source))))
        };
        let orders: Vec<_> = workers.into_iter().filter_map(delivery).collect();
        ensure(!orders.is_empty(), Refusal::NothingToGather).map(|()| Deed::Orders(orders))
    }

    pub(super) fn build(self, kind: BuildingKind) -> Verdict {
        let workers = self.workers()?;
        self.battle.afford(self.side, Product::Building(kind))?;
        let origin = self.cell()?;
        self.battle.site_fits(self.side, kind, origin).map(|()| Deed::Found(workers, kind, origin))
    }

    pub(super) fn repair(self) -> Verdict {
        let Self { battle, side, .. } = self;
        let (workers, site) = (self.workers()?, self.thing()?);
        let building = battle.things.building(site).filter(|_| battle.armies.allied(side, site.side));
        ensure(building.ok_or(Refusal::BadTarget)?.needs_work(&battle.rules), Refusal::Undamaged)?;
        Ok(Deed::Order(workers, Order::Build(site)))
    }

    pub(super) fn produce(self, product: Product) -> Verdict {
        let Self { battle, side, .. } = self;
        let (rules, army) = (&battle.rules, &battle.armies[side]);
        let maker = match product {
            Product::Unit(kind) => rules.units.get(kind).and_then(|unit| unit.made_at),
            Product::Research(kind) => rules.research.get(kind).map(|research| research.made_at),
            Product::General(_) | Product::Building(_) => Some(rules.roles.headquarters),
        };
        let makers = self.buildings_that(self.buildings()?, Refusal::Unable, |it| Some(it.kind) == maker)?;
        let makers = self.buildings_that(makers, Refusal::Unfinished, Building::stands)?;
        let quote = battle.afford(side, product)?;
        let waiting = |&id: &Id| battle.things.building(id).map_or(0, |building| building.queue.len());
        let maker = makers.into_iter().min_by_key(waiting).filter(|id| waiting(id) < QUEUE_SIZE);
        let job = Job { product, cost: quote.cost, ticks: quote.ticks, rank: army.level(rules) };
        maker.map(|id| Deed::Enqueue(id, job)).ok_or(Refusal::QueueFull)
    }

    pub(super) fn cancel(self, place: usize) -> Verdict {
        let busy = self.buildings_that(self.buildings()?, Refusal::NothingToCancel, |it| place < it.queue.len())?;
        Ok(Deed::Cancel(busy[0], place))
    }

    pub(super) fn rally(self) -> Verdict {
        let rules = &self.battle.rules;
        let trains = |building: &Building| rules.units.iter().any(|(_, unit)| unit.made_at == Some(building.kind));
        let buildings = self.buildings_that(self.buildings()?, Refusal::Unable, trains)?;
        if self.command.object != Object::None {
            self.cell()?;
        }
        Ok(Deed::Rally(buildings, self.command.object))
    }

    fn workers(self) -> Result<Vec<Id>, Refusal> {
        self.units(|unit| self.battle.rules[unit.kind].is_worker())
    }

    fn buildings_that(
        self,
        ids: Vec<Id>,
        otherwise: Refusal,
        test: impl Fn(&Building) -> bool,
    ) -> Result<Vec<Id>, Refusal> {
        narrow(ids, otherwise, |id| self.battle.things.building(id).is_some_and(&test))
    }
}

impl Battle {
    /// Judges a site by what the side knows.
    pub(crate) fn site_fits(&self, side: Side, kind: BuildingKind, origin: Cell) -> Result<(), Refusal> {
        let building = self.rules.buildings.get(kind).ok_or(Refusal::Unable)?;
        ensure(self.land.terrain.contains(origin), Refusal::OffMap)?;
        let area = Area::new(origin, building.size);
        let ground = area.cells().try_for_each(|cell| self.ground_fits(side, building.element, cell));
        if building.element == Element::Water {
            let known = |cell| self.land.known(self.armies.team(side), cell);
            let dry = |cell| known(cell).is_some_and(|terrain| terrain.carries(Element::Land));
            ensure(!area.cells().any(dry) && (ground.is_err() || area.border().any(dry)), Refusal::NeedShore)?;
        }
        ground?;
        ensure(self.plan_in(side, area).is_none(), Refusal::Blocked)
    }

    /// Judges one cell of a site, leaving aside the team's own plans.
    pub(crate) fn ground_fits(&self, side: Side, element: Element, cell: Cell) -> Result<(), Refusal> {
        let team = self.armies.team(side);
        ensure(self.land.terrain.contains(cell), Refusal::OffMap)?;
        let terrain = self.land.known(team, cell).ok_or(Refusal::Unexplored)?;
        let held = self.unit_at(cell).is_some_and(|id| !self.armies.allied(id.side, side) && self.sees(team, id));
        let clear = !held && !self.indexes.spots[cell].source && terrain.bears(element);
        ensure(clear && self.known_building_at(team, cell).is_none(), Refusal::Blocked)
    }

    /// A planned building of a side's team that overlaps an area.
    pub(crate) fn plan_in(&self, side: Side, area: Area) -> Option<Id> {
        let allies = Side::all().filter(|&ally| self.armies.allied(ally, side));
        let mut buildings = allies.flat_map(|ally| self.things.buildings_of(ally));
        buildings.find(|(_, it)| it.stage == Stage::Planned && it.area.within(area, 0)).map(|(id, _)| id)
    }
}
