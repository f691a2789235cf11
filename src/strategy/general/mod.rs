//! The second tier: how one band carries out its mission, and when it gives up.

mod crossing;
pub(crate) mod duel;
mod fire_ships;
mod formation;
mod scene;
mod stratagem;

use rules::{Cell, Doing, Element, Eyes, Object, Verb};

use self::scene::Scene;
use crate::band::{Band, Crossing, Mission};
use crate::chart::Chart;
use crate::council::{Council, toward};
use crate::doctrine::Art;
use crate::intelligence::Intelligence;

/// A band this near to its goal has arrived.
const ARRIVED: u8 = 5;
/// A band that has neither moved nor fought for this many seconds cannot get there.
const STALLED: u32 = 10;
/// A band goes to the help of another within this many cells.
const EARSHOT: u8 = 22;
/// The odds, in percent, at which a band without a general retreats. A general's morale adds to them.
const HOPELESS: u32 = 170;
/// The most seconds that a band waits for slower ones at a stretch.
const PATIENCE: u8 = 20;

pub(crate) fn lead(
    council: &mut Council<impl Eyes>,
    chart: &Chart,
    intelligence: &mut Intelligence,
    bands: &mut [Band],
    index: usize,
) {
    let Some(scene) = Scene::take(council, &mut bands[index]) else { return };
    if crossing::conduct(council, chart, intelligence, bands, index, &scene) {
        return;
    }
    let band = &mut bands[index];
    if let Some(troop) = band.general.and_then(|general| council.eyes.troop(general)) {
        if troop.routed {
            band.march.order = None;
            return;
        }
        formation::choose(council, &scene, &troop, band.mission);
        let busy = matches!(scene.units[0].doing, Some(Doing::Scheming(_) | Doing::Duelling));
        if busy
            || council.dice.chance(council.skill.cunning.into())
                && (stratagem::cast(council, &scene, &troop, band.mission, intelligence)
                    || duel::challenge(council, &scene, &troop))
        {
            return;
        }
    }
    if band.mission == Mission::Attack && is_hopeless(council, chart, band, &scene) {
        band.mission = Mission::Retreat;
    }
    let stalled = note_headway(council, band, &scene);
    let (verb, object) = match band.mission {
        Mission::Guard(post) => (Verb::Attack, band.contact.unwrap_or(post).into()),
        Mission::Defend(cell) => (Verb::Attack, band.contact.unwrap_or(cell).into()),
        Mission::Retreat => {
            if stalled || band.centre.within(council.home, 14) {
                band.mission = Mission::Guard(band.centre);
            }
            (Verb::Move, council.home.into())
        }
        Mission::Attack => press_on(council, chart, intelligence, bands, index, stalled),
    };
    command(council, &mut bands[index], &scene, verb, object);
    fire_ships::steer(council, &scene);
}

fn is_hopeless(council: &Council<impl Eyes>, chart: &Chart, band: &Band, scene: &Scene) -> bool {
    let general = scene.units[0].general.map_or(0, |general| u32::from(council.rules[general].morale) / 4);
    let way_home = band.element == Element::Water || chart.reaches(band.centre);
    council.skill.knows(Art::Retreat) && way_home && scene.hostile > scene.friendly * (HOPELESS + general) / 100
}

/// Returns whether the band has stalled.
fn note_headway(council: &Council<impl Eyes>, band: &mut Band, scene: &Scene) -> bool {
    let (cell, since) = band.march.headway;
    let stalled = council.now >= since + STALLED;
    let halted = band.is_home() || band.march.order.is_some_and(|(verb, _)| verb == Verb::Stop);
    let under_way = !halted && !scene.is_fighting() && cell.within(band.centre, 2);
    if stalled || !under_way {
        band.march.headway = (band.centre, council.now);
    }
    stalled && under_way
}

/// The next order of an attack: at the enemy in sight, to a neighbour's help, or on to the foe's buildings.
fn press_on(
    council: &Council<impl Eyes>,
    chart: &Chart,
    intelligence: &mut Intelligence,
    bands: &mut [Band],
    index: usize,
    stalled: bool,
) -> (Verb, Object) {
    let Band { centre, element, contact, .. } = bands[index];
    let comrades = || bands.iter().filter(|other| other.element == element && other.mission == Mission::Attack);
    let call = comrades().filter_map(|other| other.contact).min_by_key(|cell| cell.distance_squared(centre));
    if let Some(fight) = contact.or(call.filter(|cell| cell.within(centre, EARSHOT))).filter(|_| !stalled) {
        return (Verb::Attack, fight.into());
    }
    if element == Element::Water {
        return (Verb::Attack, patrol(council, intelligence, &mut bands[index], stalled).into());
    }
    let target = intelligence.target(council, centre);
    let goal = target.map(|target| target.area.middle());
    let lagging = |goal: Cell| {
        let near = || comrades().filter(|other| other.centre.within(centre, 30) && other.crossing.is_none());
        let behind = near().map(|other| other.size() as i32 * (other.centre.steps_to(goal) - centre.steps_to(goal)));
        behind.sum::<i32>() > 4 * near().map(Band::size).sum::<u32>() as i32
    };
    let ahead = council.skill.knows(Art::Concentrate) && goal.or(intelligence.foe_start(council)).is_some_and(lagging);
    let band = &mut bands[index];
    let goal = goal.unwrap_or_else(|| search(council, intelligence, band, stalled));
    let sought = target.is_some() || Some(goal) == intelligence.foe_start(council);
    if sought
        && stalled
        && !goal.within(centre, ARRIVED)
        && council.is_by_water(centre)
        && !(chart.reaches(goal) && chart.reaches(centre))
    {
        intelligence.balked_by_water();
        band.crossing = Some(Crossing::Waiting);
    } else if intelligence.is_foe_overseas() && chart.reaches(centre) && !chart.reaches(goal) {
        band.crossing = Some(Crossing::Waiting);
        return (Verb::Stop, Object::None);
    }
    band.march.waited =
        if ahead { band.march.waited.saturating_add(1) } else { band.march.waited.saturating_sub(1).min(PATIENCE) };
    match target {
        Some(target) if goal.within(centre, 7) && !stalled => (Verb::Attack, target.id.into()),
        _ if ahead && band.march.waited < PATIENCE => (Verb::Stop, Object::None),
        _ => (Verb::Attack, goal.into()),
    }
}

/// A fleet goes for docks, then lies off the foe's town, and searches the water when there is nothing there.
fn patrol(council: &Council<impl Eyes>, intelligence: &mut Intelligence, band: &mut Band, stalled: bool) -> Cell {
    let eyes = council.eyes;
    let docks = eyes
        .other_buildings()
        .filter(|building| council.rules[building.kind].element == Element::Water && eyes.is_enemy(building.id.side));
    let dock = docks.map(|dock| dock.area.middle()).min_by_key(|cell| cell.distance_squared(band.centre));
    match dock.or(intelligence.foe_start(council)) {
        Some(goal) if (dock.is_some() || band.march.search.is_none()) && !stalled => goal,
        _ => search(council, intelligence, band, stalled),
    }
}

/// Keeps to one sector until it has been seen or has proved out of reach.
fn search(council: &Council<impl Eyes>, intelligence: &mut Intelligence, band: &mut Band, stalled: bool) -> Cell {
    if let Some((cell, since)) = band.march.search {
        if !stalled && !intelligence.was_searched(cell, since) {
            return cell;
        }
        intelligence.write_off(cell, council.now);
    }
    let cell = intelligence.hideout(council, band.centre, band.element);
    band.march.search = Some((cell, council.now + 1));
    cell
}

/// Gives an order to the whole band if it is new, and otherwise only to those who have run out of things to do.
fn command(council: &mut Council<impl Eyes>, band: &mut Band, scene: &Scene, verb: Verb, object: Object) {
    let same = band.march.order.is_some_and(|last| match (last.1, object) {
        (Object::Cell(old), Object::Cell(new)) => last.0 == verb && old.within(new, ARRIVED),
        _ => last == (verb, object),
    });
    let wants = |unit: &&rules::UnitView| {
        let there = matches!(object, Object::Cell(goal) if band.contact.is_none() && toward(unit.cell, goal, ARRIVED.into()) == goal);
        let idle = unit.doing == Some(Doing::Idle) && !unit.engaged && verb != Verb::Stop;
        unit.leader.is_none() && (!same || idle && !there)
    };
    let subject: Vec<_> = scene.units.iter().filter(wants).map(|unit| unit.id).collect();
    if !subject.is_empty() && council.order(subject, verb, object) && !same {
        band.march.order = Some((verb, object));
    }
}
