//! A computer player whose orders cross the network like a person's.

use std::sync::Arc;
use std::time::Duration;

use referee::{Doctrine, Match};
use rules::Level;
use strategy::Opponent;

use crate::{Guest, Presence, Step, Wish};

/// How long it waits for a missing player, before it asks for a stand-in.
const FORBEARANCE: Duration = Duration::from_secs(60);

pub struct Bot {
    pub guest: Guest,
    /// None until the match begins.
    pub referee: Option<Match>,
    level: Level,
    mind: Option<(Opponent, Arc<Doctrine>)>,
    has_asked_to_begin: bool,
    waited: Duration,
}

impl Bot {
    pub fn new(guest: Guest, level: Level) -> Self {
        Self { guest, referee: None, level, mind: None, has_asked_to_begin: false, waited: Duration::ZERO }
    }

    pub fn poll(&mut self, elapsed: Duration) {
        let guest = &mut self.guest;
        guest.poll(elapsed);
        let is_choosing = guest.seat().and_then(|side| guest.roster().presence(side)) == Some(Presence::Choosing);
        if !std::mem::replace(&mut self.has_asked_to_begin, is_choosing) && is_choosing {
            guest.wish(Wish::Ready(true));
        }
        self.waited = if guest.roster().missing().next().is_some() { self.waited + elapsed } else { Duration::ZERO };
        if self.waited > FORBEARANCE {
            self.waited = Duration::ZERO;
            guest.wish(Wish::StandIn);
        }
        if self.referee.is_none() {
            self.referee = guest.take_match();
        }
        while let Some(referee) = &mut self.referee
            && guest.step(referee) != Step::Withheld
        {
            let battle = referee.battle();
            let Some(side) = guest.seat().filter(|&side| battle.setup().seat(side).is_some() && battle.in_play(side))
            else {
                continue;
            };
            let (opponent, doctrine) = (self.mind).get_or_insert_with(|| {
                (Opponent::new(side, self.level, battle.setup().seed), referee.terms().doctrine)
            });
            opponent.think(doctrine, &battle.eyes(side)).into_iter().for_each(|command| guest.submit(command));
        }
        guest.flush();
    }
}
