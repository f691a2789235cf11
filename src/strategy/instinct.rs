//! A unit's reflexes: it flees flames, keeps its range and returns fire, and a worker runs from soldiers.

use rules::{Area, Cell, Class, Command, Condition, Doing, Element, Eyes, Facing, UnitView, Verb};

use crate::council::Council;
use crate::doctrine::Art;
use crate::intelligence::Intelligence;

/// The most units that look about them in one turn, which bounds its cost.
const MOST_GLANCES: usize = 6;

pub(crate) fn react(council: &mut Council<impl Eyes>, intelligence: &Intelligence) {
    let eyes = council.eyes;
    let mut fires: Vec<Cell> = eyes.fires().collect();
    fires.sort_unstable();
    let mut troubled = Vec::new();
    for unit in eyes.own_units().filter(|unit| unit.aboard.is_none()) {
        let listens = !matches!(unit.doing, Some(Doing::Moving(_) | Doing::Fleeing | Doing::Duelling));
        if listens && !flee_flames(council, &unit, &fires) && unit.engaged {
            troubled.push(unit);
        }
    }
    let rules = council.rules;
    let shoots = |unit: &UnitView| rules[unit.kind].class == Class::Engine && council.skill.knows(Art::KeepRange);
    troubled.retain(|unit| {
        rules[unit.kind].is_worker() || shoots(unit) || unit.doing == Some(Doing::Idle) && unit.leader.is_none()
    });
    let first = council.dice.below(troubled.len() as u32) as usize;
    troubled.rotate_left(first);
    for unit in troubled.iter().take(MOST_GLANCES) {
        let foes = eyes.enemies_near(unit.cell, if shoots(unit) { 2 } else { 8 });
        let Some(foe) = foes.min_by_key(|foe| foe.cell.distance_squared(unit.cell)) else { continue };
        if rules[unit.kind].is_worker() {
            take_cover(council, unit, &foe, intelligence);
        } else if !keep_range(council, unit, &foe) && unit.doing == Some(Doing::Idle) {
            council.order([unit.id], Verb::Attack, foe.cell);
        }
    }
}

/// `fires` is sorted.
fn flee_flames(council: &mut Council<impl Eyes>, unit: &UnitView, fires: &[Cell]) -> bool {
    let burns = |cell: Cell| fires.binary_search(&cell).is_ok();
    let kind = &council.rules[unit.kind];
    if fires.is_empty() || kind.incendiary || unit.general.is_some() {
        return false;
    }
    let wind = council.eyes.wind().toward;
    let exposed = kind.element() == Element::Water && !unit.conditions.has(Condition::Burning);
    if !(burns(unit.cell) || exposed && burns(unit.cell - wind.step().times(2))) {
        return false;
    }
    // Across the wind is best, since fire outruns a man along it.
    let ways = [2, -2, 3, -3, 4, 1, -1].map(|eighths| unit.cell + wind.turned(eighths).step().times(3));
    let safe = |&cell: &Cell| council.carries(cell, kind.element()) && !Area::around(cell, 1).cells().any(burns);
    ways.into_iter().find(safe).is_some_and(|refuge| council.order([unit.id], Verb::Move, refuge))
}

/// Steps back from a foe who fights hand to hand, then shoots again.
fn keep_range(council: &mut Council<impl Eyes>, unit: &UnitView, foe: &UnitView) -> bool {
    let range = |unit: &UnitView| council.rules[unit.kind].weapon.as_ref().map_or(0, |weapon| weapon.range);
    let pressed = range(unit) > 3 && range(foe) == 1 && foe.cell.within(unit.cell, 2);
    let Some(away) = Facing::between(foe.cell, unit.cell).filter(|_| pressed && council.skill.knows(Art::KeepRange))
    else {
        return false;
    };
    let back = unit.cell + away.step().times(3);
    council.carries(back, council.rules[unit.kind].element())
        && council.order([unit.id], Verb::Move, back)
        && council.give(Command::new([unit.id], Verb::Attack, unit.cell).queued())
}

/// A worker hits back at a worker, and runs from a soldier to the far side of the headquarters.
fn take_cover(council: &mut Council<impl Eyes>, worker: &UnitView, foe: &UnitView, intelligence: &Intelligence) {
    if council.rules[foe.kind].is_worker() {
        if foe.cell.within(worker.cell, 1) && intelligence.alarm.is_none() {
            council.order([worker.id], Verb::Attack, foe.id);
        }
    } else if !worker.cell.within(council.home, 4) {
        let away = Facing::between(foe.cell, council.home).unwrap_or_default();
        council.order([worker.id], Verb::Move, council.on_map(council.home + away.step().times(3)));
    }
}
