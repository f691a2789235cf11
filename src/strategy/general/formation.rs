//! A general weighs each formation's bonuses by his troop, his enemy and his own bent.

use rules::{Class, Eyes, FormationKind, Object, TroopView, Verb};

use super::scene::{Scene, share};
use crate::band::Mission;
use crate::council::Council;
use crate::doctrine::Art;

/// Re-forming takes time, so another formation must be better by this much: about a tenth more attack.
const WORTH_CHANGING: i32 = 600;

pub(super) fn choose(council: &mut Council<impl Eyes>, scene: &Scene, troop: &TroopView, mission: Mission) {
    if !council.skill.knows(Art::Formations) || troop.members.len() < 4 {
        return;
    }
    let rules = council.rules;
    let (shooters, engines) =
        (share(council, &scene.units, &[Class::Bow, Class::Engine]), share(council, &scene.units, &[Class::Engine]));
    let (fight, siege) = (!scene.foes.is_empty(), scene.foes.is_empty() && scene.is_fighting());
    let enemy_shooters = if fight { share(council, &scene.foes, &[Class::Bow, Class::Engine]) } else { 35 };
    let enemy_horse = share(council, &scene.foes, &[Class::Horse]);
    let (might, intellect) = (troop.might as i32, troop.intellect as i32);
    let pace = match mission {
        Mission::Retreat => 400,
        Mission::Attack | Mission::Defend(_) if !fight && !siege => 120,
        _ => 5,
    };
    let merit = |kind: FormationKind| {
        let bonus = rules[kind].bonus;
        let offence = bonus.melee * (100 - shooters)
            + (bonus.volley + 15 * bonus.reach) * shooters
            + bonus.brace * enemy_horse
            + bonus.siege * if siege { 100 } else { engines };
        let defence = bonus.armour * (100 - enemy_shooters) + bonus.cover * enemy_shooters;
        (offence * (might + 80) + defence * (intellect + 80)) / 160
            + bonus.pace * pace
            + bonus.resolve * (110 - i32::from(troop.morale)) / 3
            + bonus.wit * intellect / 10
    };
    let known = rules.formations.iter().filter(|(_, formation)| formation.unlock <= troop.level);
    let best = known.map(|(kind, _)| kind).max_by_key(|&kind| merit(kind));
    if let Some(best) = best.filter(|&best| troop.formation.is_none_or(|now| merit(best) > merit(now) + WORTH_CHANGING))
    {
        council.order([troop.id], Verb::Formation(best), Object::None);
    }
}
