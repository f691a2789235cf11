//! Fire ships go for the dearest ship that has the wind behind them, and hang back when it is in their faces.

use rules::{Doing, Eyes, Facing, Verb};

use super::scene::Scene;
use crate::council::Council;

pub(super) fn steer(council: &mut Council<impl Eyes>, scene: &Scene) {
    let (rules, wind) = (council.rules, council.eyes.wind().toward);
    for ship in scene.units.iter().filter(|unit| rules[unit.kind].incendiary && !scene.foes.is_empty()) {
        let angle = |cell| Facing::between(ship.cell, cell).map_or(0, |way| way.angle_to(wind));
        let unburnt = scene.foes.iter().filter(|foe| !foe.conditions.has(rules::Condition::Burning));
        let prize = unburnt.max_by_key(|foe| rules[foe.kind].cost.total() * u32::from(6 - angle(foe.cell)));
        let Some(prize) = prize else { continue };
        if angle(prize.cell) <= 2 {
            if ship.doing != Some(Doing::Attacking(prize.id)) {
                council.order([ship.id], Verb::Attack, prize.id);
            }
        } else if !matches!(ship.doing, Some(Doing::Moving(_))) {
            // Round the enemy's flank, to get the wind of him.
            let flanks = [3, -3].map(|eighths| prize.cell + wind.turned(eighths).step().times(5));
            let open = flanks.into_iter().filter(|&cell| council.carries(cell, rules::Element::Water));
            match open.min_by_key(|cell| cell.distance_squared(ship.cell)) {
                Some(flank) => council.order([ship.id], Verb::Move, flank),
                None => council.order([ship.id], Verb::Attack, prize.id),
            };
        }
    }
}
