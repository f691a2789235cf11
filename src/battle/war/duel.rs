//! Challenges, and duels fought in rounds.

use rules::{Call, Controller, Duel, DuelPhase, Duellist, Happening, Id, Refusal, Side, Stance, TICKS_A_SECOND};

use crate::Battle;
use crate::task::{Order, Progress};
use crate::walk::{Goal, Going};

/// A general who is left to decide accepts a challenger at most this much mightier.
const DARING: u32 = 8;
/// The ticks for which the duellists face each other before a clash, however quickly both pick.
const STARE: u16 = 12;

impl Battle {
    pub(crate) fn is_halted(&self) -> bool {
        self.duels.iter().any(|duel| duel.halts)
    }

    /// The index of a side's duel, and which of its duellists is the side's.
    pub(crate) fn duel_of(&self, side: Side) -> Option<(usize, usize)> {
        let part = |duel: &Duel| duel.duellists.iter().position(|duellist| duellist.id.side == side);
        self.duels.iter().enumerate().find_map(|(index, duel)| Some((index, part(duel)?)))
    }

    /// What forbids a challenge, of the things that the challenger can know.
    pub(crate) fn may_challenge(&self, id: Id) -> Result<(), Refusal> {
        if self.duel_of(id.side).is_some() {
            return Err(Refusal::Duelling);
        }
        self.troop(id).filter(|troop| troop.next_duel <= self.clock).map(drop).ok_or(Refusal::TooSoon)
    }

    pub(crate) fn step_challenge(&mut self, id: Id, rival: Id) -> Progress {
        let seen = self.sees(self.armies.team(id.side), rival);
        let Some(area) = self.things.area(rival).filter(|_| seen) else { return Progress::Done };
        match self.march(id, Goal { area, range: self.rules.duels.range }) {
            Going::OnTheWay => return Progress::Going,
            Going::Arrived
                if [id, rival].iter().all(|&it| self.may_challenge(it).is_ok() && self.things[it].listens()) =>
            {
                self.offer_duel(id, rival);
            }
            _ => {}
        }
        Progress::Done
    }

    fn offer_duel(&mut self, id: Id, rival: Id) {
        let duellist = |id| {
            let troop = self.troop(id)?;
            let might = troop.might(&self.rules);
            Some(Duellist { id, general: troop.general, might, vigour: 100, wound: 0, stance: None, last_stance: None })
        };
        let Some((challenger, defender)) = duellist(id).zip(duellist(rival)) else { return };
        let (duellists, length) = ([challenger, defender], ticks(self.rules.duels.answer_seconds));
        self.duels.push(Duel { duellists, phase: DuelPhase::Offered, round: 1, elapsed: 0, length, halts: false });
        self.call_out(id, Call::Challenge);
        self.report_on(rival, Happening::Challenged { challenger: challenger.general, defender: defender.general });
    }

    pub(crate) fn answer_challenge(&mut self, index: usize, accepts: bool) {
        let [challenger, defender] = self.duels[index].duellists;
        let ids = [challenger.id, defender.id];
        let able = ids.iter().all(|&id| self.things[id].listens() && self.things[id].aboard.is_none());
        if !accepts || !able {
            self.close_duel(index);
            if able {
                self.call_out(defender.id, Call::Decline);
                self.dishearten(defender.id, self.rules.duels.shame);
            }
            return;
        }
        for (id, rival) in [(ids[0], ids[1]), (ids[1], ids[0])] {
            self.interrupt(id, Order::Duel);
            let area = self.things[rival].area();
            self.things[id].face(area);
        }
        let human = |id: &Id| self.setup.seat(id.side).is_some_and(|seat| seat.controller == Controller::Human);
        self.duels[index].halts = self.setup.duels_halt && ids.iter().any(human);
        self.enter_phase(index, DuelPhase::Choosing);
        self.report_on(
            defender.id,
            Happening::DuelBegan { challenger: challenger.general, defender: defender.general },
        );
    }

    /// Ends the duel or challenge of a general who is leaving the field.
    pub(crate) fn call_off_duel(&mut self, id: Id) {
        if let Some(index) = self.duels.iter().position(|duel| duel.duellists.iter().any(|it| it.id == id)) {
            self.close_duel(index);
        }
    }

    pub(crate) fn step_duels(&mut self) {
        let halted = self.is_halted();
        // Backward, as a duel may end; and a death may call off another.
        for index in (0..self.duels.len()).rev() {
            let Some(duel) = self.duels.get_mut(index).filter(|duel| duel.halts || !halted) else { continue };
            duel.elapsed += 1;
            let picked = duel.elapsed >= STARE && duel.duellists.iter().all(|duellist| duellist.stance.is_some());
            let [challenger, defender] = duel.duellists;
            match duel.phase {
                DuelPhase::Choosing if picked || duel.elapsed >= duel.length => self.clash(index),
                _ if duel.elapsed < duel.length => {}
                DuelPhase::Offered => self.answer_challenge(index, defender.might + DARING >= challenger.might),
                DuelPhase::Choosing | DuelPhase::Clash => self.end_round(index),
                DuelPhase::Over(winner) => self.conclude(index, winner),
            }
        }
    }

    fn clash(&mut self, index: usize) {
        let mut duellists = self.duels[index].duellists;
        let stances = duellists.map(|duellist| duellist.stance.unwrap_or_else(|| self.instinct(duellist)));
        let mights = duellists.map(|duellist| duellist.might);
        for (own, duellist) in duellists.iter_mut().enumerate() {
            let (mine, theirs) = (stances[own], stances[1 - own]);
            let share = match (theirs.beats(mine), theirs == mine && mine != Stance::Guard) {
                (true, _) => 100,
                (_, true) => 35,
                _ => 0,
            };
            let odds = (100 * mights[1 - own].pow(2) / mights[own].pow(2)).clamp(25, 300);
            let wound = (u32::from(self.rules.duels.wound) * share * odds / 10_000).min(duellist.vigour.into()) as u8;
            (duellist.stance, duellist.wound, duellist.vigour) = (Some(mine), wound, duellist.vigour - wound);
        }
        self.duels[index].duellists = duellists;
        self.enter_phase(index, DuelPhase::Clash);
    }

    /// A general's own pick: the mighty like to strike, the clever to feint, and the hurt to guard.
    fn instinct(&mut self, duellist: Duellist) -> Stance {
        let feint = self.rules[duellist.general].intellect;
        let guard = 140 - u32::from(duellist.vigour);
        match self.dice.below(duellist.might + feint + guard) {
            roll if roll < duellist.might => Stance::Strike,
            roll if roll < duellist.might + feint => Stance::Feint,
            _ => Stance::Guard,
        }
    }

    fn end_round(&mut self, index: usize) {
        let duel = &mut self.duels[index];
        let phase = match duel.duellists.map(|duellist| duellist.vigour) {
            [0, 0] => DuelPhase::Over(None),
            [_, 0] => DuelPhase::Over(Some(0)),
            [0, _] => DuelPhase::Over(Some(1)),
            _ if duel.round >= self.rules.duels.rounds => DuelPhase::Over(None),
            _ => {
                duel.round += 1;
                duel.duellists.iter_mut().for_each(|it| (it.last_stance, it.wound) = (it.stance.take(), 0));
                DuelPhase::Choosing
            }
        };
        self.enter_phase(index, phase);
    }

    fn enter_phase(&mut self, index: usize, phase: DuelPhase) {
        let (rules, duel) = (&self.rules.duels, &mut self.duels[index]);
        let seconds = match phase {
            // With the battle waiting there is no hurry.
            DuelPhase::Choosing => rules.pick_seconds * if duel.halts { 2 } else { 1 },
            DuelPhase::Over(_) => rules.clash_seconds + 1,
            DuelPhase::Offered | DuelPhase::Clash => rules.clash_seconds,
        };
        (duel.phase, duel.elapsed, duel.length) = (phase, 0, ticks(seconds));
    }

    fn conclude(&mut self, index: usize, winner: Option<u8>) {
        let duellists = self.close_duel(index);
        let Some(winner) = winner.map(usize::from) else { return };
        let (winner, loser) = (duellists[winner], duellists[1 - winner]);
        self.armies[winner.id.side].tally.duels_won += 1;
        self.hearten(winner.id, self.rules.duels.glory);
        self.report_on(winner.id, Happening::DuelWon { winner: winner.general, loser: loser.general });
        self.call_out(winner.id, Call::Triumph);
        self.destroy(loser.id, Some(winner.id.side), Some(winner.id));
    }

    fn close_duel(&mut self, index: usize) -> [Duellist; 2] {
        let (duellists, rested) = (self.duels.remove(index).duellists, self.after(self.rules.duels.rest_seconds));
        for Duellist { id, .. } in duellists {
            self.troop_mut(id).into_iter().for_each(|troop| troop.next_duel = rested);
            if self.things[id].order == Order::Duel {
                self.end_order(id);
            }
        }
        duellists
    }
}

fn ticks(seconds: u32) -> u16 {
    (seconds * TICKS_A_SECOND) as u16
}
