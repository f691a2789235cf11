//! When each stratagem is worth its points.

use rules::{Area, Cell, Condition, Eyes, Facing, Object, Sight, Stratagem, Terrain, TroopView, Verb};

use super::scene::Scene;
use crate::band::Mission;
use crate::council::Council;
use crate::intelligence::Intelligence;

/// The most telling first.
const PREFERENCE: [Stratagem; 9] = {
    use Stratagem::*;
    [Confuse, Fire, Logs, Heal, Slow, Inspire, Ambush, Haste, FarSight]
};
/// The enemies that an aimed stratagem must catch.
const CROWD: usize = 3;
/// Friends this far downwind of a fire would be caught by it.
const DOWNWIND: u8 = 6;
/// No wood this near to home is set alight.
const HOME_WOODS: u8 = 16;

/// Returns whether one was cast.
pub(super) fn cast(
    council: &mut Council<impl Eyes>,
    scene: &Scene,
    troop: &TroopView,
    mission: Mission,
    intelligence: &Intelligence,
) -> bool {
    let rules = council.rules;
    PREFERENCE.into_iter().any(|stratagem| {
        let known = rules[stratagem].unlock <= troop.level || rules[troop.general].forte == stratagem;
        known
            && rules[stratagem].points <= troop.points
            && occasion(council, scene, troop, mission, intelligence, stratagem)
                .is_some_and(|object| council.order([troop.id], Verb::Stratagem(stratagem), object))
    })
}

/// The object to cast a stratagem at, if now is the time.
fn occasion(
    council: &Council<impl Eyes>,
    scene: &Scene,
    troop: &TroopView,
    mission: Mission,
    intelligence: &Intelligence,
    stratagem: Stratagem,
) -> Option<Object> {
    let (scheme, general) = (&council.rules[stratagem], &scene.units[0]);
    let lacks = |condition| !general.conditions.has(condition);
    let battle = scene.foes.len() >= CROWD && scene.is_fighting() && troop.members.len() >= CROWD;
    // Outside a fight, only points that would otherwise go to waste are spent.
    let at_leisure = scene.foes.is_empty() && troop.points >= troop.full_points;
    let crowd = |condition: Option<Condition>| {
        let mut crowds = scene.crowds(scheme.distance, scheme.radius).into_iter();
        let fresh = crowds.find(|(_, foe)| !condition.is_some_and(|condition| foe.conditions.has(condition)));
        fresh.filter(|&(caught, _)| caught >= CROWD).map(|(_, foe)| foe.cell.into())
    };
    let on_troop = |now: bool| now.then_some(Object::None);
    match stratagem {
        Stratagem::Confuse => crowd(Some(Condition::Confused)),
        Stratagem::Slow => crowd(Some(Condition::Slowed)),
        Stratagem::Logs => crowd(None),
        Stratagem::Fire => kindling(council, scene, intelligence).map(Object::from),
        Stratagem::Heal => {
            let (men, full) = scene.units.iter().fold((0, 0), |sum, unit| (sum.0 + unit.men, sum.1 + unit.full_men));
            on_troop(men * 4 < full * 3 && troop.members.len() >= CROWD)
        }
        Stratagem::Inspire => on_troop(battle && lacks(Condition::Inspired)),
        Stratagem::Ambush => on_troop(
            scene.foes.len() >= CROWD
                && !scene.is_fighting()
                && lacks(Condition::Hidden)
                && mission != Mission::Retreat,
        ),
        Stratagem::Haste => {
            let hurried = matches!(mission, Mission::Defend(cell) if !cell.within(scene.centre, 16));
            on_troop(lacks(Condition::Hasted) && (mission == Mission::Retreat && !scene.foes.is_empty() || hurried))
        }
        Stratagem::FarSight => {
            let start = intelligence.foe_start(council).filter(|&start| start.within(general.cell, scheme.distance))?;
            let stale = council.eyes.sight(start) != Sight::Seen
                && !intelligence.was_searched(start, council.now.saturating_sub(60));
            (at_leisure && stale && matches!(mission, Mission::Guard(_))).then(|| start.into())
        }
    }
}

/// Where a fire would burn the enemy and, with this wind and the next, no friend.
fn kindling(council: &Council<impl Eyes>, scene: &Scene, intelligence: &Intelligence) -> Option<Cell> {
    const TRIES: usize = 3;
    let (eyes, scheme, wind) = (council.eyes, &council.rules[Stratagem::Fire], council.eyes.wind());
    let safe = |&fire: &Cell| {
        let mut ground = Area::around(fire, scheme.radius + 1).cells();
        let spreads = ground.any(|cell| eyes.terrain(cell) == Some(Terrain::Forest));
        let blows = |way: Facing| way.angle_to(wind.toward) <= 1 || wind.coming.is_some_and(|(next, _)| next == way);
        let caught = |cell: Cell| cell.within(fire, scheme.radius) || Facing::between(fire, cell).is_some_and(blows);
        let mut near = eyes.units_near(fire, if spreads { DOWNWIND } else { scheme.radius });
        !(spreads && fire.within(council.home, HOME_WOODS)
            || near.any(|it| caught(it.cell) && !eyes.is_enemy(it.id.side)))
    };
    let crowds = scene.crowds(scheme.distance, scheme.radius).into_iter().filter(|&(caught, _)| caught >= CROWD);
    let camps =
        intelligence.buildings.iter().filter(|building| !building.burning && !council.rules[building.kind].rampart);
    let camps = camps.map(|camp| camp.area.middle()).filter(|cell| cell.within(scene.units[0].cell, scheme.distance));
    // The building furthest upwind has the most of the town in its lee.
    let windward = camps.min_by_key(|cell| cell.x * wind.toward.step().x + cell.y * wind.toward.step().y);
    crowds.map(|(_, foe)| foe.cell).take(TRIES).chain(windward).find(safe)
}
