//! The second tier: how one band carries out its mission, and when it gives up.

mod attack;
mod crossing;
pub(crate) mod duel;
mod fire_ships;
mod formation;
mod scene;
mod stratagem;

use rules::{Doing, Element, Eyes, Object, UnitView, Verb};

use self::scene::Scene;
use crate::band::{Band, Mission};
use crate::chart::Chart;
use crate::council::Council;
use crate::doctrine::Art;
use crate::intelligence::Intelligence;

/// A band this near to its goal has arrived.
const ARRIVED: u8 = 5;
/// A band that has neither moved nor fought for this many seconds cannot get there.
const STALLED: u32 = 10;
/// The odds, in percent, at which a band without a general retreats. A general's morale adds to them.
const HOPELESS: u32 = 170;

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
    if is_hopeless(council, chart, intelligence, bands, index, &scene) {
        bands[index].mission = Mission::Retreat;
    }
    let band = &mut bands[index];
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
        Mission::Attack => attack::press_on(council, chart, intelligence, bands, index, &scene, stalled),
    };
    command(council, &mut bands[index], &scene, verb, object);
    fire_ships::steer(council, &scene);
}

fn is_hopeless(
    council: &Council<impl Eyes>,
    chart: &Chart,
    intelligence: &Intelligence,
    bands: &[Band],
    index: usize,
    scene: &Scene,
) -> bool {
    let band = &bands[index];
    let nerve = scene.units[0].general.map_or(0, |general| u32::from(council.rules[general].morale) / 4);
    band.mission == Mission::Attack
        && council.skill.knows(Art::Retreat)
        && (band.contact.is_some() || scene.is_fighting())
        && (band.element == Element::Water || chart.reaches(band.centre))
        && scene.is_outmatched(council, intelligence, bands, HOPELESS + nerve)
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

/// Gives an order to the whole band if it is new, and otherwise only to those who have run out of things to do.
fn command(council: &mut Council<impl Eyes>, band: &mut Band, scene: &Scene, verb: Verb, object: Object) {
    let same = band.march.order.is_some_and(|last| match (last.1, object) {
        (Object::Cell(old), Object::Cell(new)) => last.0 == verb && old.within(new, ARRIVED),
        _ => last == (verb, object),
    });
    let idle = |unit: &UnitView| unit.doing == Some(Doing::Idle) && !unit.engaged;
    let there = |unit: &UnitView| {
        verb == Verb::Stop
            || matches!(object, Object::Cell(goal) if band.contact.is_none() && unit.cell.within(goal, ARRIVED))
    };
    // A soldier who has stepped out of the ranks falls in when his general gives the order again.
    let strayed =
        scene.units.iter().any(|unit| unit.leader.is_some() && idle(unit) && !unit.cell.within(scene.units[0].cell, 9));
    let wants = |unit: &&UnitView| {
        unit.leader.is_none() && (!same || idle(unit) && !there(unit) || strayed && unit.general.is_some())
    };
    let subject: Vec<_> = scene.units.iter().filter(wants).map(|unit| unit.id).collect();
    if !subject.is_empty() && council.order(subject, verb, object) && !same {
        band.march.order = Some((verb, object));
    }
}
