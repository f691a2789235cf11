//! A count of what the side has, taken afresh for each decision.

use rules::{
    Area, BuildingKind, BuildingView, Cell, Doing, Eyes, Id, Resource, Side, Source, Stage, UnitKind, UnitView,
};

use crate::chart::Chart;
use crate::council::Council;
use crate::intelligence::Intelligence;

/// A source this near to another's town or an enemy's building is left alone.
const CONTESTED: u8 = 14;

pub(super) struct Census {
    /// Without the scout.
    pub workers: Vec<UnitView>,
    pub buildings: Vec<BuildingView>,
    /// The number of units of each kind.
    kinds: Vec<u32>,
    pub soldiers: u32,
    pub generals: u32,
    /// Of the land army.
    pub strength: u32,
}

impl Census {
    pub fn take(council: &Council<impl Eyes>, scout: Option<Id>) -> Self {
        let (buildings, kinds) = (council.eyes.own_buildings().collect(), vec![0; council.rules.units.kinds().len()]);
        let mut census = Self {
            workers: Vec::with_capacity(council.skill.workers.into()),
            buildings,
            kinds,
            soldiers: 0,
            generals: 0,
            strength: 0,
        };
        for unit in council.eyes.own_units() {
            let kind = &council.rules[unit.kind];
            census.kinds[unit.kind.index()] += 1;
            if kind.is_worker() && Some(unit.id) != scout {
                census.workers.push(unit);
            } else if kind.is_soldier() || unit.general.is_some() {
                census.soldiers += u32::from(kind.is_soldier());
                census.generals += u32::from(unit.general.is_some());
                census.strength += council.strength(&unit);
            }
        }
        census
    }

    pub fn units(&self, kind: UnitKind) -> u32 {
        self.kinds[kind.index()]
    }

    /// At any stage of building.
    pub fn owned(&self, kind: BuildingKind) -> impl Iterator<Item = &BuildingView> {
        self.buildings.iter().filter(move |building| building.kind == kind)
    }

    pub fn standing(&self) -> impl Iterator<Item = &BuildingView> {
        self.buildings.iter().filter(|building| building.stage == Stage::Standing)
    }

    /// The workers who gather a resource, each with the corner of his source.
    pub fn gatherers(&self, resource: Resource) -> impl Iterator<Item = (&UnitView, Cell)> {
        self.workers.iter().filter_map(move |worker| match worker.doing {
            Some(Doing::Gathering(gathered, source)) if gathered == resource => Some((worker, source)),
            _ => None,
        })
    }

    /// The distance from a place to the nearest store for a resource, built or not.
    pub fn haul(&self, council: &Council<impl Eyes>, resource: Resource, from: Area) -> i32 {
        let stores = self.buildings.iter().filter(|building| council.rules[building.kind].stores.contains(&resource));
        stores.map(|store| store.area.distance_squared(from).isqrt()).min().unwrap_or(i32::from(u8::MAX))
    }

    /// The worker nearest to a site who can be spared for building.
    pub fn builder(&self, site: Area) -> Option<Id> {
        let free = self.workers.iter().filter(|worker| !matches!(worker.doing, Some(Doing::Building(_))));
        free.min_by_key(|worker| site.nearest(worker.cell).steps_to(worker.cell) + 4 * i32::from(worker.load.is_some()))
            .map(|it| it.id)
    }
}

/// The villages and mines that can be worked in peace, the nearest first.
pub(super) fn sources(council: &Council<impl Eyes>, chart: &Chart, intelligence: &Intelligence) -> Vec<Source> {
    let eyes = council.eyes;
    let mut sources: Vec<Source> = eyes.sources().filter(|source| chart.reaches(source.area.origin)).collect();
    sources.sort_by_cached_key(|it| (it.area.centre().distance(council.home.centre()), council.bearing(it.area)));
    let neighbours = Side::all().filter(|&side| side != eyes.side() && eyes.in_play(side));
    let towns = neighbours.filter_map(|side| eyes.start(side));
    let claims: Vec<Area> = towns.map(Area::from).chain(intelligence.buildings.iter().map(|it| it.area)).collect();
    sources.retain(|source| {
        source.area.within(council.home.into(), CONTESTED) || !claims.iter().any(|it| it.within(source.area, CONTESTED))
    });
    sources
}
