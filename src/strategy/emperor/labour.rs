//! Who gathers what, and who builds and mends.

use rules::{Area, Cell, Doing, Eyes, Id, Resource, Stage, Stock, UnitView, Verb};

use super::Emperor;
use super::census::{self, Census};
use crate::chart::Chart;
use crate::council::Council;
use crate::intelligence::Intelligence;

/// The percentage of workers on each resource when nothing is short and nothing piles up.
const SHARES: Stock = Stock { gold: 31, food: 31, wood: 28, iron: 10 };
/// A village or mine further than this from a store is not worked, unless it is the only one.
pub(super) const LONGEST_HAUL: i32 = 8;

/// Somewhere to gather, and the hands that it still has room for.
struct Place {
    resource: Resource,
    area: Area,
    room: i32,
    haul: i32,
}

impl Emperor {
    pub fn employ(&mut self, council: &mut Council<impl Eyes>, chart: &Chart, intelligence: &Intelligence) {
        let mut census = Census::take(council, self.scout);
        tend_buildings(council, &mut census, intelligence);
        let mut places = places(council, chart, intelligence, &census);
        if let Some(alarm) = intelligence.alarm {
            places.retain(|place| !place.area.within(alarm.cell.into(), 6));
        }
        let idle = || census.workers.iter().filter(|worker| worker.doing == Some(Doing::Idle));
        let crews = Resource::ALL.map(|resource| census.gatherers(resource).count() as i32);
        let wanted = self.wanted_crews(council, crews.iter().sum::<i32>() + idle().count() as i32);
        let mut short = [0, 1, 2, 3].map(|index| wanted[index] - crews[index]);
        let has_room = |places: &[Place], resource| places.iter().any(|it| it.resource == resource && it.room > 0);
        self.crowded = Resource::ALL.to_vec();
        self.crowded.retain(|&resource| short[resource as usize] > 0 && !has_room(&places, resource));
        let neediest = |places: &[Place], short: [i32; 4]| {
            Resource::ALL.into_iter().filter(|&it| has_room(places, it)).max_by_key(|&it| short[it as usize])
        };
        for worker in idle() {
            let Some(resource) = neediest(&places, short) else { return };
            send(council, worker, resource, &mut places);
            short[resource as usize] -= 1;
        }
        // One worker a round changes his trade, and only for a clear need, since the walk is lost time.
        let spare = Resource::ALL.into_iter().min_by_key(|&resource| short[resource as usize]);
        if let Some((from, to)) = spare.zip(neediest(&places, short))
            && short[to as usize] > 0
            && short[to as usize] - short[from as usize] > 2
            && let Some((worker, _)) = census.gatherers(from).find(|(worker, _)| worker.load.is_none())
        {
            send(council, worker, to, &mut places);
        }
    }

    /// Shares out the hands, leaning toward what is lacking and away from what lies unspent.
    fn wanted_crews(&self, council: &Council<impl Eyes>, hands: i32) -> [i32; 4] {
        let stock = council.eyes.stock();
        let price = council.rules.companies[usize::from(council.eyes.level())].price as i32;
        let weights = Resource::ALL.map(|resource| {
            let balance = (self.lacking[resource] as i32 - stock[resource].min(1 << 20) as i32) * 100 / price;
            let early_iron = resource == Resource::Iron && hands < 11;
            if early_iron { 0 } else { SHARES[resource] as i32 * (600 + balance).clamp(60, 900) }
        });
        let whole: i32 = weights.iter().sum();
        weights.map(|weight| (hands * weight + whole / 2) / whole)
    }
}

/// Sends workers to what is half built or damaged, and takes those workers out of the census.
fn tend_buildings(council: &mut Council<impl Eyes>, census: &mut Census, intelligence: &Intelligence) {
    let crew = |census: &Census, id: Id| {
        census.workers.iter().filter(|worker| worker.doing == Some(Doing::Building(id))).count()
    };
    for index in 0..census.buildings.len() {
        let building = census.buildings[index];
        let (cell, whole) = (building.area.middle(), building.health * 10 > building.full_health * 8);
        let hands = match building.stage {
            Stage::Planned => continue,
            Stage::Standing if whole || building.burning => continue,
            _ if building.kind == council.rules.roles.headquarters => 3,
            _ if intelligence.alarm.is_some_and(|alarm| alarm.cell.within(cell, 8)) => continue,
            _ => 1,
        };
        if crew(census, building.id) < hands
            && let Some(worker) = census.builder(building.area)
            && council.order([worker], Verb::Repair, building.id)
        {
            census.workers.retain(|other| other.id != worker);
        }
    }
}

fn places(council: &Council<impl Eyes>, chart: &Chart, intelligence: &Intelligence, census: &Census) -> Vec<Place> {
    let rules = council.rules;
    let farms = census.standing().filter_map(|building| Some((rules[building.kind].yields?, building.area)));
    let sources =
        census::sources(council, chart, intelligence).into_iter().map(|source| (source.resource, source.area));
    let trees = chart.trees().iter();
    let worked = Resource::ALL.map(|it| census.gatherers(it).map(|(_, source)| source).collect::<Vec<Cell>>());
    let stores = Resource::ALL.map(|resource| {
        let stores = census.standing().filter(|building| rules[building.kind].stores.contains(&resource));
        stores.map(|store| store.area).collect::<Vec<Area>>()
    });
    let mut places: Vec<Place> = Vec::new();
    for (resource, area) in farms.chain(sources).chain(trees.map(|&tree| (Resource::Wood, tree.into()))) {
        let hauls = stores[resource as usize].iter().map(|store| store.distance_squared(area));
        let Some(haul) = hauls.min().map(i32::isqrt) else { continue };
        let far = haul > LONGEST_HAUL && matches!(resource, Resource::Gold | Resource::Iron);
        if !far || places.iter().all(|place| place.resource != resource) {
            // While some are on the road, a source has work for more than its crew.
            let crew = i32::from(rules.economy.gathering(resource).crew);
            let taken = worked[resource as usize].iter().filter(|&&source| source == area.origin).count() as i32;
            let room = if resource == Resource::Wood { crew.min(2) } else { crew + crew / 3 } - taken;
            places.push(Place { resource, area, room, haul });
        }
    }
    places
}

fn send(council: &mut Council<impl Eyes>, worker: &UnitView, resource: Resource, places: &mut [Place]) {
    let open = places.iter_mut().filter(|place| place.resource == resource && place.room > 0);
    if let Some(place) =
        open.min_by_key(|it| 4 * (it.haul - it.room) + it.area.nearest(worker.cell).steps_to(worker.cell))
    {
        place.room -= 1;
        council.order([worker.id], Verb::Gather, place.area.origin);
    }
}
