//! Looks for units that hold a task and get nowhere with it.

use std::collections::BTreeMap;

use battle::{Battle, Figure, Pose};
use rules::*;

/// Shuffling about within this many cells is no progress.
const SHUFFLE: u8 = 3;
/// A follower this many steps from his general, as the last of a file is, has done his part.
const AT_HEEL: i32 = TROOP_SIZE as i32 + 3;

/// How a unit stood when it last got anywhere.
struct Mark {
    view: UnitView,
    /// Of the building that it attacks or raises, since those behind must wait their turn.
    health: Option<u32>,
}

impl Mark {
    fn is_as(&self, Self { view: now, health }: &Self) -> bool {
        let then = &self.view;
        let has_same_task = match (then.doing, now.doing) {
            // The goal shifts as others settle on it.
            (Some(Doing::Moving(old)), Some(Doing::Moving(new)))
            | (Some(Doing::Advancing(old)), Some(Doing::Advancing(new))) => old.within(new, 2 * SHUFFLE),
            (Some(Doing::Patrolling(_)), Some(Doing::Patrolling(_))) => true,
            (Some(Doing::Gathering(..)), Some(Doing::Gathering(..))) => true,
            (old, new) => old == new,
        };
        has_same_task
            && then.cell.within(now.cell, SHUFFLE)
            && (then.load, then.passengers, self.health) == (now.load, now.passengers, *health)
    }
}

#[derive(Default)]
pub struct Watch {
    /// With the seconds since.
    marks: BTreeMap<Id, (Mark, u32)>,
}

impl Watch {
    /// The seconds without progress after which a unit is stuck. It allows for two orders being given up in turn.
    pub const PATIENCE: u32 = 150;

    /// Call it once a second.
    pub fn look(&mut self, battle: &Battle) -> Result<(), String> {
        let is_halted = Side::all().any(|side| battle.duel(side).is_some_and(|duel| duel.halts));
        if is_halted || battle.outcome().is_some() {
            return Ok(());
        }
        let mut marks = BTreeMap::new();
        for Figure { view, .. } in battle.figures(None).filter(|figure| has_to_get_on(battle, figure)) {
            let health = match view.doing {
                Some(Doing::Attacking(it) | Doing::Building(it)) => {
                    battle.eyes(view.id.side).building(it).map(|it| it.health)
                }
                _ => None,
            };
            let now = Mark { view, health };
            let (mark, seconds) = self.marks.remove(&view.id).filter(|(then, _)| then.is_as(&now)).unwrap_or((now, 0));
            if seconds >= Self::PATIENCE && !is_behind_a_fight(battle, &view) {
                let kind = &battle.rules()[view.kind].id;
                return Err(format!("{kind} is stuck: {view:?}\n{}", picture(battle, view.cell)));
            }
            marks.insert(view.id, (mark, seconds + 1));
        }
        self.marks = marks;
        Ok(())
    }
}

/// Whether a unit has a task, and is not seen to be at it.
fn has_to_get_on(battle: &Battle, &Figure { view, pose, .. }: &Figure) -> bool {
    let general = view.leader.and_then(|leader| battle.eyes(leader.side).unit(leader));
    let at_heel =
        general.is_some_and(|it| it.doing == view.doing && (it.engaged || it.cell.steps_to(view.cell) <= AT_HEEL));
    let has_task = match view.doing {
        Some(Doing::Idle | Doing::Holding) | None => false,
        Some(Doing::Patrolling(to)) => !to.within(view.cell, 2 * SHUFFLE),
        Some(_) => true,
    };
    has_task && !at_heel && !view.engaged && matches!(pose, Pose::Stand | Pose::Walk | Pose::Carry(_))
}

/// It may have to wait for as long as the fight lasts.
fn is_behind_a_fight(battle: &Battle, unit: &UnitView) -> bool {
    let is_friend = |other: &UnitView| !battle.eyes(unit.id.side).is_enemy(other.id.side);
    battle.figures(None).map(|it| it.view).any(|it| it.engaged && is_friend(&it) && it.cell.within(unit.cell, 12))
}

/// The ground about a cell, with `#` for buildings and each unit's seat.
fn picture(battle: &Battle, middle: Cell) -> String {
    let mut letters = battle.terrain().map(|terrain| terrain.letter());
    let built = battle.buildings(None).map(|it| it.area).chain(battle.sources().map(|it| it.area));
    built.flat_map(Area::cells).for_each(|cell| letters[cell] = '#');
    for Figure { view, .. } in battle.figures(None) {
        let body = Area::new(view.cell, battle.rules()[view.kind].size);
        body.cells().for_each(|cell| letters[cell] = char::from(b'0' + view.id.side.0));
    }
    letters[middle] = '@';
    let row = |y| (-12..=12).map(|x| letters.get(middle + Cell::new(x, y)).unwrap_or(&' ')).collect::<String>() + "\n";
    (-6..=6).map(row).collect()
}
