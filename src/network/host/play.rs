//! The match at the host: when a turn is taken, who is waited for, and whose hash is wrong.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use referee::{Match, Terms};
use rules::{Level, SLOTS, Setup, Side, TICKS_A_SECOND};

use super::{Host, Peer};
use crate::keys::Token;
use crate::limits::{LONGEST_FIELD, SILENCE, TICK, TURN_TICKS, tidy};
use crate::message::{Act, News, Request, is_over};
use crate::{Desync, Occupant, Presence};

const TURN: Duration = TICK.saturating_mul(TURN_TICKS);
/// The match waits for a player who is this far behind.
const MOST_LAG: u32 = 3 * TICKS_A_SECOND;
/// Among bots it runs ahead of the clock, but no further than this ahead of the slowest.
const HURRIED_LAG: u32 = 3 * TURN_TICKS;
const HASHES_KEPT: usize = 64;

pub struct Play {
    pub referee: Match,
    /// The token that each seat belongs to.
    owners: Vec<(Side, Token)>,
    /// For the next turn.
    acts: Vec<Act>,
    next_turn: Duration,
    hashes: VecDeque<(u32, u64)>,
    /// A mismatch whose field is being looked for, and when to give that up.
    audit: Option<(Desync, Duration)>,
    pub desync: Option<Desync>,
}

impl Play {
    pub fn seat_of(&self, token: Token) -> Option<Side> {
        self.owners.iter().find(|owner| owner.1 == token).map(|owner| owner.0)
    }
}

impl Host {
    pub(super) fn begin(&mut self) {
        let Terms { rules, doctrine, setup } = self.charter.terms.clone();
        let mut referee = self.charter.resumed.take().unwrap_or_else(|| {
            let setup =
                Setup { seats: self.roster.seats(&rules), opening: self.roster.opening, duels_halt: false, ..setup };
            Match::new(rules, doctrine, setup)
        });
        for (side, place) in Side::all().zip(&self.roster.places) {
            referee.stand_in(side, if let Occupant::Computer(level) = place.occupant { Some(level) } else { None });
        }
        let owners = self.peers.iter().filter_map(|peer| Some((peer.seat?, peer.token))).collect();
        let (acts, hashes) = Default::default();
        self.play = Some(Play { referee, owners, acts, next_turn: self.now, hashes, audit: None, desync: None });
        self.publish();
        self.send_snapshot(0..self.peers.len());
    }

    pub(super) fn send_snapshot(&mut self, peers: Range<usize>) {
        let Some(play) = &self.play else { return };
        let snapshot =
            chronicle::snapshot(&play.referee).inspect_err(|damage| log::error!("{damage}")).unwrap_or_default();
        let news = News::Snapshot { snapshot: snapshot.into(), last_tick: self.charter.last_tick };
        for Peer { wire, .. } in &mut self.peers[peers] {
            wire.send(&news);
            play.desync.iter().for_each(|desync| wire.send(&News::Desync(desync.clone())));
        }
    }

    /// Whether it has come to its end or been stopped, rather than deserted.
    pub fn has_ended(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.desync.is_some() || is_over(&play.referee, self.charter.last_tick))
    }

    pub(crate) fn is_hurried(&self) -> bool {
        let are_bots = !self.peers.is_empty() && self.peers.iter().all(|peer| peer.is_bot);
        self.play.is_some()
            && are_bots
            && self.roster.people().all(|person| person.2 == Presence::Ready || self.is_out(person.0))
    }

    /// Whether somebody still has a side to play.
    pub(crate) fn is_needed(&self) -> bool {
        let is_playing = |(side, _, presence)| presence != Presence::Excused && !self.is_out(side);
        self.play.is_some() && !self.has_ended() && self.roster.people().any(is_playing)
    }

    fn is_out(&self, side: Side) -> bool {
        self.referee().is_some_and(|referee| !referee.battle().in_play(side))
    }

    pub(super) fn miss(&mut self, side: Side) {
        if self.roster.presence(side) == Some(Presence::Ready) {
            let is_needed = !self.has_ended() && !self.is_out(side);
            self.roster.set_presence(side, if is_needed { Presence::Missing } else { Presence::Excused });
        }
    }

    pub(super) fn stand_in(&mut self) {
        let Some(play) = &mut self.play else { return };
        for side in self.roster.missing().map(|(side, _)| side).collect::<Vec<_>>() {
            play.acts.push(Act::StandIn(side, Some(Level::Normal)));
            self.roster.set_presence(side, Presence::Excused);
        }
    }

    /// Hears what a player says of the match. A spectator has no say in it.
    pub(super) fn follow(&mut self, peer: usize, request: Request) {
        let peer = &mut self.peers[peer];
        let (Some(play), Some(side)) = (&mut self.play, peer.seat) else { return };
        match request {
            Request::Command(command) if command.subject.len() <= SLOTS && peer.commands.spend() => {
                play.acts.push(Act::Command(side, command))
            }
            Request::Reached(tick) => {
                if self.roster.presence(side) == Some(Presence::Excused) {
                    play.acts.push(Act::StandIn(side, None));
                }
                self.roster.set_presence(side, Presence::Ready);
                peer.reached = peer.reached.max(Some(tick));
            }
            Request::Hash(tick, hash) => {
                peer.reached = peer.reached.max(Some(tick));
                let differs = play.hashes.iter().any(|own| own.0 == tick && own.1 != hash);
                if differs && play.audit.is_none() && play.desync.is_none() {
                    play.audit = Some((Desync { tick, side, field: Desync::UNKNOWN_FIELD.into() }, self.now + SILENCE));
                    peer.wire.send(&News::Audit(chronicle::snapshot(&play.referee).unwrap_or_default().into()));
                }
            }
            Request::Differs(field) => {
                if let Some((desync, deadline)) = play.audit.as_mut().filter(|audit| audit.0.side == side) {
                    (desync.field, *deadline) = (tidy(&field, LONGEST_FIELD), self.now);
                }
            }
            Request::Command(_) | Request::Wish(_) => {}
        }
    }

    pub(super) fn take_turns(&mut self) {
        let now = self.now;
        if let Some(play) = &mut self.play
            && let Some((desync, _)) = play.audit.take_if(|audit| audit.1 <= now)
        {
            play.desync = Some(desync.clone());
            self.tell_all(&News::Desync(desync));
        }
        while let Some(next_turn) = self.turn_to_take() {
            self.take_turn(next_turn);
        }
    }

    /// If a turn is to be taken now, when the one after it is due.
    fn turn_to_take(&self) -> Option<Duration> {
        let play = self.play.as_ref().filter(|play| play.audit.is_none() && !self.has_ended())?;
        let is_awaited =
            |peer: &&Peer| peer.seat.is_some_and(|side| self.roster.presence(side) == Some(Presence::Ready));
        let slowest = self.peers.iter().filter(is_awaited).map(|peer| peer.reached).min()??;
        let lag = play.referee.battle().tick().saturating_sub(slowest);
        if self.roster.is_paused || self.roster.missing().next().is_some() || lag > MOST_LAG {
            None
        } else if self.now >= play.next_turn {
            // Time spent waiting is not made up.
            Some(if self.now - play.next_turn > TURN { self.now } else { play.next_turn } + TURN)
        } else {
            (self.is_hurried() && lag < HURRIED_LAG).then_some(self.now + TURN)
        }
    }

    fn take_turn(&mut self, next_turn: Duration) {
        let Some(play) = &mut self.play else { return };
        play.next_turn = next_turn;
        let acts = std::mem::take(&mut play.acts);
        acts.iter().for_each(|act| act.apply(&mut play.referee));
        for _ in 0..TURN_TICKS {
            if !is_over(&play.referee, self.charter.last_tick) {
                play.referee.step();
                if let Some(hash) = play.referee.check() {
                    play.hashes.truncate(HASHES_KEPT);
                    play.hashes.push_front((play.referee.battle().tick(), hash));
                }
            }
        }
        let is_hurried = self.is_hurried();
        for peer in &mut self.peers {
            peer.commands.earn(TURN);
            peer.datagrams.earn(if is_hurried { TURN } else { Duration::ZERO });
        }
        self.tell_all(&News::Turn(acts));
    }
}
