//! Takes a band over the water: it claims a transport, boards, waits for the convoy, and lands by the foe.

use rules::{Doing, Eyes, Id, Object, UnitView, Verb};

use super::scene::Scene;
use crate::band::{Band, Crossing, March};
use crate::chart::Chart;
use crate::council::Council;
use crate::intelligence::Intelligence;

/// After this many seconds a ship sails without the stragglers and without the rest of the convoy.
const BOARDING: u32 = 70;
/// After this many seconds at sea it lands wherever it can.
const VOYAGE: u32 = 150;

/// Returns whether the crossing takes up the band's attention.
pub(super) fn conduct(
    council: &mut Council<impl Eyes>,
    chart: &Chart,
    intelligence: &mut Intelligence,
    bands: &mut [Band],
    index: usize,
    scene: &Scene,
) -> bool {
    let Some(crossing) = bands[index].crossing else { return false };
    let (eyes, now) = (council.eyes, council.now);
    let ashore = || scene.units.iter().filter(|unit| unit.aboard.is_none());
    let embarked = ashore().count() < scene.units.len();
    let vessel = bands[index].ship().and_then(|ship| eyes.unit(ship));
    let goal = intelligence.target(council, scene.centre).map(|target| target.area.middle());
    let goal = goal.unwrap_or_else(|| intelligence.hideout(council, scene.centre, rules::Element::Land, |_| true));
    if !embarked && matches!(crossing, Crossing::Sailing { .. }) && chart.reaches(scene.centre) {
        // It could have walked to where it landed, so perhaps it can walk on.
        intelligence.mark_overseas(false);
    }
    let next = match (crossing, vessel) {
        _ if !embarked && (!scene.foes.is_empty() || chart.reaches(goal) && chart.reaches(scene.centre)) => None,
        (Crossing::Waiting, _) => {
            Some(claim(council, bands, scene).map_or(crossing, |ship| Crossing::Boarding { ship, since: now }))
        }
        (_, None) => None,
        (Crossing::Boarding { ship, since }, Some(_)) => {
            let loading = |id: Id| eyes.unit(id).is_some_and(|unit| unit.aboard.is_none());
            let mut convoy = bands.iter().filter(|band| matches!(band.crossing, Some(Crossing::Boarding { .. })));
            if now < since + BOARDING && convoy.any(|band| band.everyone().any(loading)) {
                let heedless = ashore().filter(|unit| unit.doing != Some(Doing::Boarding(ship)));
                council.order(heedless.map(|unit| unit.id), Verb::Board, ship);
                Some(crossing)
            } else if embarked {
                leave_behind(council, &mut bands[index], ashore());
                council.order([ship], Verb::Unload, goal);
                Some(Crossing::Sailing { ship, since: now })
            } else {
                None
            }
        }
        (Crossing::Sailing { ship, since }, Some(vessel)) => {
            if now > since + VOYAGE && vessel.doing == Some(Doing::Idle) {
                council.order([ship], Verb::Unload, Object::None);
            } else if vessel.doing == Some(Doing::Idle) {
                council.order([ship], Verb::Unload, goal);
            }
            embarked.then_some(crossing)
        }
    };
    let band = &mut bands[index];
    (band.crossing, band.march) = (next, March::default());
    next.is_some()
}

/// The nearest empty transport that no other band has.
fn claim(council: &Council<impl Eyes>, bands: &[Band], scene: &Scene) -> Option<Id> {
    let empty = council.eyes.own_units().filter(|unit| council.rules[unit.kind].berths > 0 && unit.passengers == 0);
    let free = empty.filter(|ship| bands.iter().all(|band| band.ship() != Some(ship.id)));
    free.min_by_key(|ship| ship.cell.distance_squared(scene.centre)).map(|ship| ship.id)
}

/// Those who missed the boat are enlisted afresh.
fn leave_behind<'a>(council: &mut Council<impl Eyes>, band: &mut Band, stragglers: impl Iterator<Item = &'a UnitView>) {
    let left: Vec<Id> = stragglers.map(|unit| unit.id).collect();
    band.general = band.general.filter(|general| !left.contains(general));
    band.members.retain(|member| !left.contains(member));
    council.order(left.iter().copied(), Verb::Disband, Object::None);
    council.order(left, Verb::Stop, Object::None);
}
