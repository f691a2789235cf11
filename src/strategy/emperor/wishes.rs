//! What the emperor wants, most urgent first. Kinds are found by what the rules say they do, never by name.

use rules::{Area, BuildingKind, BuildingType, Element, Eyes, Product, Resource, Rules, SLOTS, Stage};

use super::census::{self, Census};
use super::labour::LONGEST_HAUL;
use super::siting::{Site, Surveyor, TOWN};
use super::treasury::Treasury;
use super::{Emperor, campaign, levy};
use crate::chart::Chart;
use crate::council::Council;
use crate::doctrine::Art;
use crate::intelligence::Intelligence;

/// The workers there must be before anything is spent on war.
const FIRST_WORKERS: u32 = 9;
/// The slots that soldiers leave free for buildings, generals and ships.
const SPARE_SLOTS: u32 = 8;
/// No store is built further from home than this.
const FURTHEST_EXPANSION: u8 = 36;
/// Woodcutters further than this from a store get a new one.
const LONGEST_DRAG: i32 = 5;
const REMEMBERED_SITES: usize = 6;

impl Emperor {
    pub fn spend(&mut self, council: &mut Council<impl Eyes>, chart: &Chart, intelligence: &Intelligence) {
        let census = &Census::take(council, self.scout);
        let (eyes, rules, skill) = (council.eyes, council.rules, council.skill);
        let workers = census.workers.len() as u32;
        let outmatched = census.strength * 3 < intelligence.enemy_strength(council, Element::Land) * 2;
        let pressed = outmatched || intelligence.alarm.is_some_and(|alarm| alarm.element == Element::Land);
        let has_slots = eyes.slots_used() + SPARE_SLOTS < SLOTS as u32;
        let treasury = &mut Treasury::open(council, Surveyor { chart, census, shunned: &self.sites });

        let headquarters = rules.roles.headquarters;
        if census.owned(headquarters).next().is_none() && intelligence.alarm.is_none() {
            treasury.build(headquarters, Site::Beside(treasury.council.home.into()));
        }
        // These share the headquarters with workers, and go before them only once they can be paid for.
        let ambitions = [levy::general(treasury, census), advancement(treasury.council, census)].into_iter().flatten();
        let affordable = |&product: &Product| eyes.stock().covers(eyes.quote(product).cost);
        ambitions.clone().filter(affordable).for_each(|product| treasury.make(product));
        let worker = Product::Unit(rules.roles.worker);
        if workers + treasury.coming(|product| product == worker) < skill.workers.into() {
            treasury.make(worker);
        }
        self.provide_work(treasury, chart, intelligence, census);
        if pressed && has_slots {
            levy::soldiers(treasury, census, intelligence);
        }
        if workers >= FIRST_WORKERS.min(skill.workers.into()) || census.soldiers > 0 {
            ambitions.for_each(|product| treasury.make(product));
            // The nearest shore is not known until the scout is back.
            if self.scout.is_none() || treasury.council.eyes.level() > 0 {
                levy::fleet(treasury, census, intelligence);
            }
            research(treasury, census);
            improve_town(treasury, chart, census, intelligence);
            if !pressed && has_slots {
                levy::soldiers(treasury, census, intelligence);
            }
        }
        if skill.knows(Art::Trade) {
            treasury.trade();
        }
        self.lacking = treasury.lacking;
        if let Some(site) = treasury.site {
            self.sites.truncate(REMEMBERED_SITES);
            self.sites.insert(0, site);
        }
    }

    /// Fields for those who want them, and stores where the haul has grown long or new sources are needed.
    fn provide_work(
        &self,
        treasury: &mut Treasury<impl Eyes>,
        chart: &Chart,
        intelligence: &Intelligence,
        census: &Census,
    ) {
        let (rules, home) = (treasury.council.rules, treasury.council.home);
        for &resource in &self.crowded {
            if let Some(field) = cheapest(rules, |building| building.yields == Some(resource)) {
                sow(treasury, census, field, resource);
            } else if treasury.council.skill.knows(Art::Expand) && census.workers.len() > 16 {
                let sources = census::sources(treasury.council, chart, intelligence).into_iter();
                let mut unworked = sources.filter(|source| source.resource == resource).map(|source| source.area);
                let raising = census.buildings.iter().any(|building| {
                    building.stage != Stage::Standing && rules[building.kind].stores.contains(&resource)
                });
                let next = unworked.find(|area| census.haul(treasury.council, resource, *area) > LONGEST_HAUL);
                if let Some(area) = next.filter(|area| !raising && area.within(home.into(), FURTHEST_EXPANSION)) {
                    store(treasury, resource, area);
                }
            }
        }
        let hauls = census.gatherers(Resource::Wood).map(|(_, tree)| tree.into());
        let hauls = hauls.map(|tree| (census.haul(treasury.council, Resource::Wood, tree), tree));
        let mut far: Vec<_> = hauls.filter(|&(haul, _)| haul > LONGEST_DRAG).collect();
        far.sort_by_key(|&(haul, tree)| (haul, treasury.council.bearing(tree)));
        if far.len() >= 3 && far.len() * 2 > census.gatherers(Resource::Wood).count() {
            store(treasury, Resource::Wood, far[far.len() / 2].1);
        }
    }
}

/// The headquarters' next level, once it is due.
fn advancement(council: &Council<impl Eyes>, census: &Census) -> Option<Product> {
    let minutes = *council.skill.advance_minutes.get(usize::from(council.eyes.level()))?;
    let due = council.now >= u32::from(minutes) * 60 * u32::from(council.whim.tempo) / 100
        && census.workers.len() * 2 >= council.skill.workers.into();
    due.then_some(Product::Research(council.rules.roles.advancement))
}

fn cheapest(rules: &Rules, suits: impl Fn(&BuildingType) -> bool) -> Option<BuildingKind> {
    let kinds = rules.buildings.iter().filter(|(_, building)| building.element == Element::Land && suits(building));
    kinds.min_by_key(|(_, building)| building.cost.total()).map(|(kind, _)| kind)
}

/// A field beside a store that has room about it, or else another store.
fn sow(treasury: &mut Treasury<impl Eyes>, census: &Census, field: BuildingKind, crop: Resource) {
    const FIELDS_A_STORE: usize = 5;
    let rules = treasury.council.rules;
    if census.owned(field).filter(|field| field.stage != Stage::Standing).count() >= 2 {
        return;
    }
    let mut stores = census.buildings.iter().filter(|building| rules[building.kind].stores.contains(&crop));
    let fields_by = |store: Area| census.owned(field).filter(|field| field.area.within(store, 6)).count();
    let town = |store: Area| store.within(treasury.council.home.into(), TOWN);
    match stores.find(|store| fields_by(store.area) < FIELDS_A_STORE && town(store.area)) {
        Some(store) => treasury.build(field, Site::Beside(store.area)),
        None => {
            cheapest(rules, |it| it.stores.contains(&crop)).into_iter().for_each(|it| treasury.build(it, Site::Apart))
        }
    }
}

fn store(treasury: &mut Treasury<impl Eyes>, resource: Resource, beside: Area) {
    if let Some(kind) = cheapest(treasury.council.rules, |building| building.stores.contains(&resource)) {
        treasury.build(kind, Site::Beside(beside));
    }
}

/// The research that serves the most units for its level, once they are enough to repay it.
fn research(treasury: &mut Treasury<impl Eyes>, census: &Census) {
    const UNITS_A_LEVEL: u32 = 6;
    let (eyes, rules) = (treasury.council.eyes, treasury.council.rules);
    let worth = rules.research.iter().filter_map(|(kind, research)| {
        let level = eyes.research(kind);
        let next = research.levels.get(usize::from(level)).filter(|_| level < treasury.council.skill.research)?;
        let served = rules.units.iter().filter(|(_, unit)| research.classes.contains(&unit.class));
        let price: u32 = served.map(|(kind, unit)| census.units(kind) * unit.cost.total()).sum();
        let open = next.level <= eyes.level() && treasury.coming(|it| it == Product::Research(kind)) == 0;
        open.then_some((price / 100 / u32::from(level + 1), kind))
    });
    if let Some((_, kind)) = worth.max().filter(|&(units, _)| units >= UNITS_A_LEVEL) {
        treasury.make(Product::Research(kind));
    }
}

/// A market, then a banner and towers where the army musters.
fn improve_town(treasury: &mut Treasury<impl Eyes>, chart: &Chart, census: &Census, intelligence: &Intelligence) {
    let council = &treasury.council;
    let (rules, grown) = (council.rules, council.eyes.level() > 0);
    let post = Site::Beside(campaign::muster_point(council, chart, intelligence).into());
    let towers = u32::from(council.skill.towers) * u32::from(council.character.fortify) / 100;
    let wishes = [
        (cheapest(rules, |it| it.trades), u32::from(grown && council.skill.knows(Art::Trade)), Site::Town),
        (cheapest(rules, |it| it.heartens > 0), u32::from(census.generals > 0), post),
        (cheapest(rules, |it| it.weapon.is_some()), towers.min(census.soldiers / 12), post),
    ];
    for (kind, wanted, site) in wishes {
        if let Some(kind) = kind.filter(|&kind| (census.owned(kind).count() as u32) < wanted) {
            treasury.build(kind, site);
        }
    }
}
