//! Whom a general calls out, whose challenge he takes up, and how he fights.

use rules::{DuelPhase, Eyes, Object, Stance, TroopView, Verb};

use super::scene::Scene;
use crate::council::Council;

/// The might that a general concedes rather than bear the shame of declining.
const PRIDE: u32 = 8;

/// Returns whether a challenge was made.
pub(super) fn challenge(council: &mut Council<impl Eyes>, scene: &Scene, troop: &TroopView) -> bool {
    let (eyes, range) = (council.eyes, council.rules.duels.range);
    let might = troop.might + u32::from(council.character.daring);
    let rivals = scene.foes.iter().filter(|foe| foe.general.is_some() && foe.cell.within(scene.units[0].cell, range));
    let weakest = rivals.filter_map(|rival| eyes.troop(rival.id)).min_by_key(|rival| rival.might);
    weakest.is_some_and(|rival| rival.might < might && council.order([troop.id], Verb::Challenge, rival.id))
}

pub(crate) fn answer(council: &mut Council<impl Eyes>) {
    let Some(duel) = council.eyes.duel() else { return };
    let defends = duel.duellists[1].id.side == council.eyes.side();
    let (own, rival) = (duel.duellists[usize::from(defends)], duel.duellists[usize::from(!defends)]);
    // A moment's thought lets a watcher read the screen.
    if duel.elapsed < 20.min(duel.length / 2) {
        return;
    }
    let verb = match duel.phase {
        DuelPhase::Offered if defends => {
            let bold = own.might + PRIDE + u32::from(council.character.daring) >= rival.might;
            if bold || !council.dice.chance(council.skill.cunning.into()) { Verb::Accept } else { Verb::Decline }
        }
        DuelPhase::Choosing if own.stance.is_none() => {
            // A third of the time a cunning general bets that his rival repeats himself; any more could be read.
            let reads = council.dice.chance(u32::from(council.skill.cunning) / 3);
            let reply = rival.last_stance.and_then(|last| Stance::ALL.into_iter().find(|stance| stance.beats(last)));
            Verb::Stance(reply.filter(|_| reads).or(council.dice.pick(&Stance::ALL)).unwrap_or(Stance::Guard))
        }
        _ => return,
    };
    council.order([], verb, Object::None);
}
