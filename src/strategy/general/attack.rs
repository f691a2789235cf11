//! Where an attacking band goes next.

use rules::{Cell, Doing, Element, Eyes, Facing, Id, Object, Verb};

use super::ARRIVED;
use super::scene::Scene;
use crate::band::{Band, Crossing, Mission};
use crate::chart::Chart;
use crate::council::Council;
use crate::doctrine::Art;
use crate::intelligence::Intelligence;

/// A band goes to the help of another within this many cells.
const EARSHOT: u8 = 22;
/// The most rounds that a band waits for slower ones at a stretch.
const PATIENCE: u8 = 10;
/// The steps by which a band may lead the others.
const LEAD: i32 = 4;

/// At the enemy in sight, to a neighbour's help, or on to the foe's buildings by land or water.
pub(super) fn press_on(
    council: &Council<impl Eyes>,
    chart: &Chart,
    intelligence: &mut Intelligence,
    bands: &mut [Band],
    index: usize,
    scene: &Scene,
    stalled: bool,
) -> (Verb, Object) {
    let Band { centre, element, contact, .. } = bands[index];
    let target = (element == Element::Land && contact.is_none_or(|_| stalled))
        .then(|| intelligence.target(council, centre))
        .flatten();
    let town = target.map(|target| target.area.middle()).or(intelligence.foe_start(council));
    let ahead = town.is_some_and(|town| council.skill.knows(Art::Concentrate) && is_ahead(bands, index, town));
    let calls = comrades(bands, index).filter_map(|other| other.contact);
    let call = calls.filter(|cell| cell.within(centre, EARSHOT)).min_by_key(|cell| cell.distance_squared(centre));

    let band = &mut bands[index];
    let fight = contact.or(call).filter(|_| !stalled);
    if element == Element::Water {
        return (Verb::Attack, fight.unwrap_or_else(|| patrol(council, intelligence, band, stalled)).into());
    } else if let Some(wall) = breach(council, chart, intelligence, band, stalled) {
        return (Verb::Attack, wall.into());
    } else if let Some(fight) = fight {
        return (Verb::Attack, fight.into());
    }

    let cut_off = intelligence.is_foe_overseas() && chart.reaches(centre);
    let landlocked = chart.shores().is_empty();
    let goal = match target.map(|target| target.area.middle()) {
        Some(goal) if !cut_off || !landlocked || chart.reaches(goal) => goal,
        // With no water fit for ships, there must be a way round.
        _ => search(council, intelligence, band, stalled, |cell| {
            !cut_off || !landlocked || Facing::ALL.iter().any(|way| chart.reaches(cell + way.step().times(4)))
        }),
    };
    if !(chart.reaches(goal) && chart.reaches(centre)) {
        // A march that cannot go on ends of itself and leaves its leader idle, as a mere jam does not.
        let mut ended = scene.units.iter().filter(|unit| unit.leader.is_none() && unit.doing == Some(Doing::Idle));
        let balked = stalled && !goal.within(centre, ARRIVED) && ended.any(|unit| council.faces_water(unit.cell, goal));
        if balked && Some(goal) == town {
            intelligence.mark_overseas(true);
        }
        if !landlocked && (cut_off || balked && intelligence.is_foe_overseas()) {
            band.crossing = Some(Crossing::Waiting);
            return (Verb::Stop, Object::None);
        }
    }
    let waited = &mut band.march.waited;
    *waited = if ahead { waited.saturating_add(1) } else { waited.saturating_sub(1).min(PATIENCE) };
    match target {
        Some(target) if goal.within(centre, 7) && Some(goal) == town && !stalled => (Verb::Attack, target.id.into()),
        _ if ahead && *waited < PATIENCE => (Verb::Stop, Object::None),
        _ => (Verb::Attack, goal.into()),
    }
}

/// The wall to break down: one near a band that has stalled, or one that may be what closes a bridge.
fn breach(
    council: &Council<impl Eyes>,
    chart: &Chart,
    intelligence: &mut Intelligence,
    band: &mut Band,
    stalled: bool,
) -> Option<Id> {
    let (eyes, centre) = (council.eyes, band.centre);
    if band.march.breach.take_if(|wall| eyes.building(*wall).is_none()).is_some() {
        intelligence.mark_overseas(false);
    } else if band.march.breach.is_some() {
        band.march.breach.take_if(|_| stalled);
    } else if stalled || intelligence.is_foe_overseas() && chart.reaches(centre) {
        let walls = intelligence.buildings.iter().filter(|it| council.rules[it.kind].rampart);
        let suits = |cell: Cell| if stalled { cell.within(centre, 2 * EARSHOT) } else { chart.reaches(cell) };
        let near = walls.filter(|wall| suits(wall.area.origin));
        band.march.breach = near.min_by_key(|wall| wall.area.origin.distance_squared(centre)).map(|wall| wall.id);
    }
    band.march.breach
}

/// The bands that attack in the same element, this one included.
fn comrades(bands: &[Band], index: usize) -> impl Iterator<Item = &Band> + Clone {
    let element = bands[index].element;
    bands.iter().filter(move |other| other.element == element && other.mission == Mission::Attack)
}

/// Whether a band would reach the goal well before the bulk of those about it.
fn is_ahead(bands: &[Band], index: usize, goal: Cell) -> bool {
    let centre = bands[index].centre;
    let near = comrades(bands, index).filter(|other| other.centre.within(centre, 30) && other.crossing.is_none());
    let lead = |other: &Band| other.centre.steps_to(goal) - centre.steps_to(goal);
    near.map(|other| other.size() as i32 * (lead(other) - LEAD)).sum::<i32>() > 0
}

/// A fleet goes for docks, then lies off the foe's town, and searches the water when there is nothing there.
fn patrol(council: &Council<impl Eyes>, intelligence: &mut Intelligence, band: &mut Band, stalled: bool) -> Cell {
    let docks = intelligence.buildings.iter().filter(|it| council.rules[it.kind].element == Element::Water);
    let dock = docks.map(|dock| dock.area.middle()).min_by_key(|cell| cell.distance_squared(band.centre));
    let town = intelligence.foe_start(council).filter(|_| band.march.search.is_none());
    dock.or(town).filter(|_| !stalled).unwrap_or_else(|| search(council, intelligence, band, stalled, |_| true))
}

/// Keeps to one sector until it has been seen or has proved out of reach.
fn search(
    council: &Council<impl Eyes>,
    intelligence: &mut Intelligence,
    band: &mut Band,
    stalled: bool,
    suits: impl Fn(Cell) -> bool,
) -> Cell {
    if let Some((cell, since)) = band.march.search {
        if !stalled && suits(cell) && !intelligence.was_searched(cell, since) {
            return cell;
        }
        intelligence.write_off(cell, council.now);
    }
    let cell = intelligence.hideout(council, band.centre, band.element, suits);
    band.march.search = Some((cell, council.now + 1));
    cell
}
