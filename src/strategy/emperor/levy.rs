//! Which soldiers, generals and ships to raise, and the camps and docks that they need.

use rules::{BuildingKind, Element, Eyes, Product, Refusal, Stage, TROOP_SIZE, UnitKind, UnitType};

use super::census::Census;
use super::siting::Site;
use super::treasury::Treasury;
use crate::council::Council;
use crate::doctrine::Art;
use crate::intelligence::Intelligence;

const MOST_TRANSPORTS: u32 = 4;

/// The kinds that this lord can have at his present level, each with its maker.
fn available<'a>(council: &Council<'a, impl Eyes>) -> impl Iterator<Item = (UnitKind, &'a UnitType, BuildingKind)> {
    let (lord, level) = (council.lord, council.eyes.level());
    let rules = council.rules;
    rules.units.iter().filter_map(move |(kind, unit)| {
        let maker = unit.made_at.filter(|&maker| unit.serves(lord) && unit.level.max(rules[maker].level) <= level)?;
        Some((kind, unit, maker))
    })
}

/// In percent: how a kind fares against the enemies that have been seen.
fn edge(council: &Council<impl Eyes>, intelligence: &Intelligence, unit: &UnitType) -> u32 {
    // A little of an even match is mixed in, so that one glimpse does not turn the whole army.
    let (mut sum, mut whole) = (100 * 400, 400);
    let against = |by: &UnitType, on: &UnitType| by.weapon.as_ref().map_or(100, |it| it.against(on.class).max(1));
    for (enemy, strength) in intelligence.sighted(council) {
        if enemy.element() == Element::Land && council.skill.knows(Art::Counter) {
            sum += u64::from(strength) * u64::from(against(unit, enemy) * 100 / against(enemy, unit)).min(300);
            whole += u64::from(strength);
        }
    }
    (sum / whole) as u32
}

/// Of kinds with their shares, the one that is furthest below its share.
fn scarcest(
    treasury: &Treasury<impl Eyes>,
    census: &Census,
    shares: impl Iterator<Item = (UnitKind, u32)>,
) -> Option<UnitKind> {
    let count = |kind| census.units(kind) + treasury.coming(|product| product == Product::Unit(kind));
    let shares = shares.filter(|&(_, share)| share > 0);
    shares.min_by_key(|&(kind, share)| (2 * count(kind) + 1) * 10_000 / share).map(|(kind, _)| kind)
}

pub(super) fn soldiers(treasury: &mut Treasury<impl Eyes>, census: &Census, intelligence: &Intelligence) {
    let council = &treasury.council;
    let (rules, skill) = (council.rules, council.skill);
    let kinds: Vec<_> = available(council).filter(|(_, unit, _)| unit.is_soldier()).collect();
    let favour = |unit: &UnitType| if unit.lord.is_some() { 2 } else { 1 };
    let shares: Vec<(UnitKind, u32, BuildingKind)> = (kinds.iter())
        .map(|&(kind, unit, maker)| {
            let rivals: u32 = kinds.iter().filter(|other| other.1.class == unit.class).map(|it| favour(it.1)).sum();
            let edge = edge(council, intelligence, unit);
            let taste = council.character.taste(unit.class) * council.whim.taste(unit.class) / 100;
            (kind, taste * favour(unit) * edge * edge / rivals / 1000, maker)
        })
        .collect();
    let queued = treasury.coming(|product| matches!(product, Product::Unit(kind) if rules[kind].is_soldier()));
    let wanted = skill.army_at(council.now).saturating_sub(census.soldiers + queued);

    let camps = || census.buildings.iter().filter(|building| shares.iter().any(|share| share.2 == building.kind));
    let affordable = (census.workers.len() as u32).saturating_sub(3) / 6;
    let load = |maker: BuildingKind| {
        let share: u32 = shares.iter().filter(|share| share.2 == maker).map(|share| share.1).sum();
        share / (4 * census.owned(maker).count() as u32 + 1)
    };
    if wanted > 0
        && (camps().count() as u32) < affordable.max(1).min(skill.camps.into())
        && camps().all(|camp| camp.stage == Stage::Standing)
        && let Some(maker) = shares.iter().map(|share| share.2).max_by_key(|&maker| load(maker))
    {
        treasury.build(maker, Site::Town);
    }
    let whole: u32 = shares.iter().map(|share| share.1).sum();
    for _ in 0..wanted.min(4) {
        // An idle camp is no reason to flood the army with its kind.
        let open = |&&(kind, share, maker): &&(UnitKind, u32, BuildingKind)| {
            treasury.is_idle(maker)
                && census.units(kind)
                    <= 5 * share / whole.max(1)
                        + 2 * census.soldiers * share / whole.max(1)
                        + 3 * u32::from(share * 8 > whole)
        };
        let Some(kind) = scarcest(treasury, census, shares.iter().filter(open).map(|it| (it.0, it.1))) else { break };
        treasury.make(Product::Unit(kind));
    }
}

/// The ablest general who is free, when there are soldiers for him.
pub(super) fn general(treasury: &Treasury<impl Eyes>, census: &Census) -> Option<Product> {
    let council = &treasury.council;
    let (eyes, rules) = (council.eyes, council.rules);
    let wanted =
        ((census.soldiers + TROOP_SIZE as u32 / 2) / (TROOP_SIZE as u32 - 2)).min(council.skill.generals.into());
    if census.generals + treasury.coming(|product| matches!(product, Product::General(_))) >= wanted {
        return None;
    }
    // Champions and schemers are called up by turns.
    let talent = |kind: &rules::GeneralKind| {
        let rules::General { might, intellect, .. } = rules[*kind];
        let favour = council.whim.liking((kind.index() as i32, 0), 40).cast_unsigned();
        favour + if census.generals.is_multiple_of(2) { 3 * might + intellect } else { might + 2 * intellect }
    };
    let mut staff: Vec<_> = rules.generals_of(council.lord).collect();
    staff.sort_by_cached_key(talent);
    let mut bars = staff.into_iter().rev().map(Product::General).map(|general| (general, eyes.quote(general).barred));
    // These two bars hold for the rest as well.
    let (general, bar) =
        bars.find(|(_, bar)| matches!(bar, None | Some(Refusal::TooManyGenerals | Refusal::NoSlots)))?;
    bar.is_none().then_some(general)
}

/// Transports and their escort when the foe is overseas, and warships when his come near.
pub(super) fn fleet(treasury: &mut Treasury<impl Eyes>, census: &Census, intelligence: &Intelligence) {
    let council = &treasury.council;
    let overseas = intelligence.is_foe_overseas();
    if census.workers.len() < 12.min(council.skill.workers.into())
        || !overseas && intelligence.enemy_strength(council, Element::Water) == 0
    {
        return;
    }
    let ships: Vec<_> = available(council).filter(|(_, unit, _)| unit.element() == Element::Water).collect();
    let afloat = |kind| census.units(kind) + treasury.coming(|product| product == Product::Unit(kind));
    let fighters = || ships.iter().filter(|(_, ship, _)| ship.berths == 0 && ship.weapon.is_some());
    let warships: u32 = fighters().map(|&(kind, ..)| afloat(kind)).sum();
    let most = u32::from(council.skill.warships) * u32::from(council.character.fleet) / 100;
    let ferry = ships.iter().max_by_key(|(_, ship, _)| ship.berths).filter(|(_, ship, _)| overseas && ship.berths > 0);
    let loads = census.soldiers.div_ceil(TROOP_SIZE as u32).min(MOST_TRANSPORTS);
    let kind = match ferry {
        Some(&(kind, ..)) if afloat(kind) < loads => Some(kind),
        _ if warships < most.min(2 + census.soldiers / 3) => {
            // Dear ships are the better buy, so each has a share by its price.
            let prices: u32 = fighters().filter(|it| !it.1.incendiary).map(|it| it.1.cost.total()).sum();
            let fire = u32::from(council.character.fire_ships).min(100);
            let share = |ship: &UnitType| match ship.incendiary {
                true => fire,
                false => (100 - fire) * ship.cost.total() / prices.max(1),
            };
            scarcest(treasury, census, fighters().map(|&(kind, ship, _)| (kind, share(ship))))
        }
        _ => None,
    };
    if let Some(kind) = kind {
        treasury.make(Product::Unit(kind));
    }
}
