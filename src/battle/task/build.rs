//! Raising and mending buildings.

use rules::{Area, Happening, Id, Resource, Stage};

use super::{Order, Progress};
use crate::Battle;
use crate::walk::{Goal, Going};
use crate::world::{Act, Layer};

/// Mending is paid for in this many parts.
const INSTALMENTS: u32 = 10;
/// How much faster a fire dies while a worker fights it.
const DOUSING: u32 = 4;

impl Battle {
    pub(super) fn step_build(&mut self, id: Id, site: Id) -> Progress {
        let Some(building) = self.things.building(site) else { return Progress::Done };
        let (area, stage) = (building.area, building.stage);
        if !building.needs_work(&self.rules) {
            return self.find_more_work(id, site);
        }
        match self.walk(id, Goal::beside(area)) {
            Going::OnTheWay => return Progress::Going,
            Going::Crowded => return self.things[id].pause(),
            Going::Barred => return Progress::Done,
            Going::Arrived if stage == Stage::Planned => return self.break_ground(site, area),
            Going::Arrived => {}
        }
        let unit = &mut self.things[id];
        unit.face(area);
        unit.act = Act::Work(1);
        if stage == Stage::Standing { self.mend(id, site) } else { self.raise(site) }
    }

    /// Lays out a planned building, moving friends off it; or gives it up if anything else is there.
    fn break_ground(&mut self, site: Id, area: Area) -> Progress {
        let team = self.armies.team(site.side);
        let hostile = self.near(Layer::Units, area, 0, Some(team)).next().is_some();
        if !hostile && area.cells().all(|cell| self.building_at(cell).is_none()) {
            self.clear_ground(area);
            if self.unit_in(area, None).is_none() {
                self.set_stage(site, Stage::Rising(0));
                return Progress::Going;
            }
        }
        if let Some(kind) = self.things.building(site).map(|building| building.kind) {
            self.report_on(site, Happening::SiteBlocked { kind });
        }
        self.demolish(site);
        Progress::Done
    }

    /// Walks everybody off an area, as far as there is room outside.
    pub(crate) fn clear_ground(&mut self, area: Area) {
        while let Some(id) = self.unit_in(area, None) {
            let unit = &self.things[id];
            let Some(door) = self.doorstep(self.armies.team(id.side), unit.kind, area, unit.cell) else { break };
            self.stride(&[(id, door)]);
            self.things[id].post = door;
        }
    }

    fn raise(&mut self, site: Id) -> Progress {
        let Some(building) = self.things.building_mut(site) else { return Progress::Done };
        let (labour, full) = (building.labour(&self.rules), building.full_health(&self.rules));
        let earned = |work: u32| (u64::from(full - full / 10) * u64::from(work) / u64::from(labour)) as u32;
        building.health = full.min(building.health + earned(building.work + 1) - earned(building.work));
        building.work += 1;
        building.stage = Stage::Rising((building.work * 100 / labour) as u8);
        if building.work >= labour {
            building.work = 0;
            let kind = building.kind;
            self.set_stage(site, Stage::Standing);
            self.armies[site.side].tally.built += 1;
            self.report_on(site, Happening::Built { id: site, kind });
        }
        Progress::Going
    }

    fn mend(&mut self, id: Id, site: Id) -> Progress {
        let Some(building) = self.things.building_mut(site) else { return Progress::Done };
        let full = building.full_health(&self.rules);
        if building.blaze > 0 {
            building.blaze = building.blaze.saturating_sub(DOUSING);
            return Progress::Going;
        } else if building.work == 0 {
            let cost = self.rules[building.kind].cost.percent(self.rules.economy.repair_percent / INSTALMENTS);
            let stock = &mut self.armies[id.side].stock;
            let Ok(left) = stock.less(cost) else { return Progress::Done };
            (*stock, building.work) = (left, full / INSTALMENTS);
        }
        // Mending goes at half the pace of building.
        let gain = (full / building.labour(&self.rules) / 2).clamp(1, building.work);
        building.work -= gain;
        building.health = full.min(building.health + gain);
        Progress::Going
    }

    /// With no other order, a builder works his new farm, helps at a site nearby, or gathers for his new store.
    fn find_more_work(&mut self, id: Id, site: Id) -> Progress {
        let Some(building) = self.things.building(site).filter(|_| self.things[id].later.is_empty()) else {
            return Progress::Done;
        };
        let (area, kind) = (building.area, &self.rules[building.kind]);
        let farm = kind.yields.and_then(|_| self.harvest_at(id.side, area.origin)).map(Order::Gather);
        let unfinished = || {
            let sites = self.things.buildings_of(id.side).filter(|(_, it)| !it.stands() && it.area.within(area, 6));
            sites.min_by_key(|(_, it)| it.area.distance_squared(area)).map(|(other, _)| Order::Build(other))
        };
        let source = || {
            let stored = kind.stores.iter().filter(|_| kind.stores.len() < Resource::ALL.len());
            let sources = stored.filter_map(|&resource| self.other_source(id, resource, area));
            sources.min_by_key(|it| it.source.distance_squared(area)).map(Order::Gather)
        };
        match farm.or_else(unfinished).or_else(source) {
            Some(order) => self.start_order(id, order),
            None => return Progress::Done,
        }
        Progress::Going
    }
}
