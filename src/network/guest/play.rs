//! The turns that a guest has heard, and the playing of them.

use std::collections::VecDeque;

use referee::Match;
use rules::{Command, Side};

use super::pace::Pace;
use super::{Ending, Guest};
use crate::Desync;
use crate::desync::first_difference;
use crate::limits::{LONGEST_FIELD, TURN_TICKS, tidy};
use crate::message::{Act, Request, is_over};

/// What came of asking for a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Taken,
    /// The match is in another state than the last led to, so the view of it must be made anew.
    Leapt,
    /// There is none to be had now.
    Withheld,
}

pub struct Tape {
    /// A match to go on from, before any of the ticks.
    snapshot: Option<Box<Match>>,
    ticks: VecDeque<Vec<Act>>,
    /// The tick that the first of them starts from.
    next: u32,
    last_tick: Option<u32>,
    pace: Pace,
    has_reported: bool,
    pub audit: Option<Vec<u8>>,
}

impl Tape {
    pub fn is_played(&self) -> bool {
        self.snapshot.is_none() && self.ticks.is_empty()
    }

    /// The match's clock may have stood still.
    pub fn forget_pace(&mut self) {
        self.pace = Pace::default();
    }
}

impl Guest {
    pub(super) fn load(&mut self, snapshot: &[u8], last_tick: Option<u32>) {
        let is_seated = |referee: &Match| self.seat.is_none_or(|side| referee.battle().setup().seat(side).is_some());
        self.tape = chronicle::restore(snapshot).ok().filter(is_seated).map(|referee| Tape {
            next: referee.battle().tick(),
            snapshot: Some(Box::new(referee)),
            ticks: VecDeque::new(),
            last_tick,
            pace: Pace::default(),
            has_reported: false,
            audit: None,
        });
        if self.tape.is_none() {
            self.ending = Some(Ending::Unplayable);
        }
    }

    pub(super) fn queue(&mut self, acts: Vec<Act>) {
        let round_trip = self.round_trip();
        if let Some(tape) = &mut self.tape {
            tape.pace.note_turn(tape.next + tape.ticks.len() as u32, self.now, round_trip);
            tape.ticks.push_back(acts);
            tape.ticks.extend((1..TURN_TICKS).map(|_| Vec::new()));
        }
    }

    /// The match, when it has begun. The host waits until it is first given to [`Self::step`].
    pub fn take_match(&mut self) -> Option<Match> {
        self.tape.as_mut()?.snapshot.take().map(|referee| *referee)
    }

    /// How far the next tick has come, out of 256.
    pub fn fraction(&self) -> u8 {
        self.tape.as_ref().map_or(0, |tape| tape.pace.nearness(tape.next, self.now).clamp(0, 255) as u8)
    }

    /// The commands of the next step, for a recording. None if it does what commands cannot: a leap, or a stand-in.
    pub fn next_commands(&self, referee: &Match) -> Option<Vec<(Side, Command)>> {
        let acts = self.tape.as_ref().filter(|tape| tape.snapshot.is_none())?.ticks.front().into_iter().flatten();
        let is_plain = acts.clone().all(|act| matches!(act, Act::Command(..)));
        is_plain.then(|| acts.filter_map(|act| act.command(referee)).collect())
    }

    /// Plays a tick, if one is due.
    pub fn step(&mut self, referee: &mut Match) -> Step {
        if let Some(fresh) = self.take_match() {
            *referee = fresh;
            return Step::Leapt;
        }
        let Some(tape) = &mut self.tape else { return Step::Withheld };
        if is_over(referee, tape.last_tick) {
            tape.ticks.clear();
            self.ending.take_if(|ending| *ending == Ending::HostGone);
            self.ending.get_or_insert(Ending::Over);
            return Step::Withheld;
        }
        let is_due = self.introduction.is_bot || tape.audit.is_some() || tape.pace.nearness(tape.next, self.now) >= 256;
        let (acts, is_first) = (tape.ticks.pop_front_if(|_| is_due), !std::mem::replace(&mut tape.has_reported, true));
        let Some(acts) = acts else {
            if let Some(hosts) = tape.audit.take() {
                let field = chronicle::restore(&hosts).ok().and_then(|hosts| first_difference(referee, &hosts));
                self.send(&Request::Differs(tidy(field.as_deref().unwrap_or(Desync::UNKNOWN_FIELD), LONGEST_FIELD)));
            }
            self.report(referee, is_first);
            return Step::Withheld;
        };
        tape.next += 1;
        let has_caught_up = tape.ticks.is_empty();
        acts.iter().for_each(|act| act.apply(referee));
        referee.step();
        self.report(referee, is_first || (self.introduction.is_bot && has_caught_up));
        if let Some(hash) = self.seat.and_then(|_| referee.check()) {
            self.send(&Request::Hash(referee.battle().tick(), hash));
        }
        Step::Taken
    }

    fn report(&mut self, referee: &Match, is_wanted: bool) {
        if is_wanted {
            self.send(&Request::Reached(referee.battle().tick()));
        }
    }
}
