//! Defeat, and the end of a match.

use rules::scenario::{Fate, Role};
use rules::{Cell, Happening, Outcome, Side, Stage, TICKS_A_SECOND};

use crate::Battle;
use crate::world::Team;

const TICKS_A_MINUTE: u32 = 60 * TICKS_A_SECOND;

impl Battle {
    /// A side that has had a vital building must keep one; any other must keep something.
    pub(crate) fn judge(&mut self) {
        for side in Side::all().filter(|&side| self.armies.in_play(side)).collect::<Vec<_>>() {
            let (mut vital, mut seat) = (false, false);
            for (_, building) in self.things.buildings_of(side).filter(|(_, it)| it.stage != Stage::Planned) {
                vital |= self.rules[building.kind].vital;
                seat |= building.kind == self.rules.roles.headquarters;
            }
            if self.setup.map.scenario.casting(side).is_some_and(|casting| casting.fate == Fate::Endures) {
                continue;
            }
            let army = &mut self.armies[side];
            army.settled |= vital;
            let was_exposed = std::mem::replace(&mut army.exposed, vital && !seat);
            if !vital && (army.settled || self.things.of(side).next().is_none()) {
                self.defeat(side);
            } else if army.exposed && !was_exposed {
                self.report(side, self.home(side), Happening::Exposed);
            }
        }
        self.look_for_winner();
    }

    /// Takes a side out of the match, with all that it has.
    pub(crate) fn defeat(&mut self, side: Side) {
        let tally = self.armies[side].tally;
        for id in self.things.of(side).map(|(id, _)| id).collect::<Vec<_>>() {
            self.destroy(id, None, None);
        }
        (self.armies[side].in_play, self.armies[side].tally) = (false, tally);
        self.report(side, self.home(side), Happening::Defeated);
    }

    pub(crate) fn look_for_winner(&mut self) {
        let score = |team: Team| {
            let sides = Side::all().filter(|&side| self.armies.in_play(side) && self.armies.team(side) == team);
            sides.map(|side| self.armies[side].tally.score()).reduce(|sum, score| sum + score)
        };
        let left: Vec<(u32, Team)> = self.armies.teams().filter_map(|team| Some((score(team)?, team))).collect();
        let ending = &self.rules.ending;
        let late = self.clock >= ending.limit_minutes * TICKS_A_MINUTE;
        let lull = self.clock >= ending.lull_after_minutes * TICKS_A_MINUTE
            && self.clock - self.last_loss >= ending.lull_minutes * TICKS_A_MINUTE;
        let best = left.iter().max_by_key(|(score, _)| score).map(|&(_, team)| team);
        let mut players = self.setup.map.scenario.cast.iter().filter(|casting| casting.role == Role::Player);
        let hero = players.clone().next().map(|casting| self.armies.team(casting.seat));
        if hero.is_some() && (late || !players.any(|casting| self.armies.in_play(casting.seat))) {
            // A scenario is lost with its players, whatever allies they leave, and is never won by waiting.
            self.finish(left.iter().map(|&(_, team)| team).find(|&team| Some(team) != hero), false);
        } else if left.len() < self.armies.teams().count().clamp(1, 2) {
            self.finish(best, false);
        } else if hero.is_none() && left.len() > 1 && (lull || late) {
            self.finish(best, true);
        }
    }

    pub(crate) fn finish(&mut self, team: Option<Team>, on_points: bool) {
        if self.outcome.is_none() {
            let winner = team.map(|team| Side(team.0));
            self.outcome = Some(Outcome { winner, on_points });
            self.things.stand_still();
            self.report(winner, winner.map_or_else(Cell::default, |side| self.home(side)), Happening::Ended);
        }
    }

    pub(crate) fn home(&self, side: Side) -> Cell {
        self.setup.map.start(side).unwrap_or_default()
    }
}
