//! A player's end of a game: it sends his commands, and plays the host's turns into his match.

mod approach;
mod pace;
mod play;

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use approach::Approach;
pub use play::Step;
use play::Tape;
use rules::{Command, Side};
use thiserror::Error;

use crate::datagram::Datagram;
use crate::limits::{DATAGRAMS_A_POLL, LONGEST_FIELD, LONGEST_NAME, LONGEST_REMARK, tidy};
use crate::message::{MAP, News, Request};
use crate::wire::Wire;
use crate::{Build, Desync, Link, Rebuff, Remark, Roster, Secret, Wish};

const REMARKS_KEPT: usize = 32;

pub struct Introduction {
    pub name: String,
    /// Empty for none.
    pub password: String,
    pub build: Build,
    /// Whoever comes back with the same one gets his seat back.
    pub identity: Secret,
    /// Fresh each time.
    pub chance: Secret,
    /// A bot plays each turn as it comes.
    pub is_bot: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Ending {
    #[error("the match is over")]
    Over,
    #[error("nobody answers")]
    NoAnswer,
    #[error(transparent)]
    Rebuffed(Rebuff),
    #[error("the host has gone")]
    HostGone,
    #[error("the host sent a match that cannot be played")]
    Unplayable,
    #[error(transparent)]
    Desync(Desync),
}

/// Each frame: [`Self::poll`], then [`Self::step`] until it is withheld, then [`Self::flush`].
pub struct Guest {
    link: Box<dyn Link>,
    host: SocketAddr,
    introduction: Introduction,
    now: Duration,
    /// There is one until the host has let him in.
    approach: Option<Approach>,
    wire: Option<Wire>,
    game: Option<Secret>,
    roster: Roster,
    seat: Option<Side>,
    is_owner: bool,
    map_text: Option<String>,
    remarks: VecDeque<Remark>,
    tape: Option<Tape>,
    ending: Option<Ending>,
}

impl Guest {
    pub fn new(link: Box<dyn Link>, host: SocketAddr, introduction: Introduction) -> Self {
        Self {
            link,
            host,
            now: Duration::ZERO,
            approach: Some(Approach::new(introduction.chance, Duration::ZERO)),
            introduction: Introduction { name: tidy(&introduction.name, LONGEST_NAME), ..introduction },
            wire: None,
            game: None,
            roster: Roster::default(),
            seat: None,
            is_owner: false,
            map_text: None,
            remarks: VecDeque::new(),
            tape: None,
            ending: None,
        }
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// None for a spectator.
    pub fn seat(&self) -> Option<Side> {
        self.seat
    }

    pub fn is_owner(&self) -> bool {
        self.is_owner
    }

    pub fn is_linked(&self) -> bool {
        self.approach.is_none()
    }

    pub fn round_trip(&self) -> Duration {
        self.wire.as_ref().map(Wire::round_trip).unwrap_or_default()
    }

    /// The text of the lobby's map, once, when it has come.
    pub fn take_map(&mut self) -> Option<String> {
        self.map_text.take()
    }

    pub fn take_remark(&mut self) -> Option<Remark> {
        self.remarks.pop_front()
    }

    /// It is told only when every turn has been played, so that all stop in the same state.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref().filter(|_| self.tape.as_ref().is_none_or(Tape::is_played))
    }

    pub fn submit(&mut self, command: Command) {
        self.send(&Request::Command(command));
    }

    pub fn wish(&mut self, wish: Wish) {
        self.send(&Request::Wish(wish));
    }

    pub(crate) fn send(&mut self, request: &impl serde::Serialize) {
        if let (Some(wire), None) = (&mut self.wire, &self.approach) {
            wire.send(request);
        }
    }

    pub fn poll(&mut self, elapsed: Duration) {
        self.now += elapsed;
        if self.ending.is_some() {
            return;
        }
        self.wire.iter_mut().for_each(|wire| wire.pass(elapsed));
        self.listen();
        while let Some(news) = self.wire.as_mut().and_then(Wire::receive) {
            self.hear(news);
        }
        match self.wire.as_ref().filter(|_| self.is_linked()) {
            Some(wire) if wire.has_heard_farewell => _ = self.ending.get_or_insert(Ending::HostGone),
            Some(wire) if wire.is_lost() => {
                (self.wire, self.approach) = (None, Some(Approach::new(self.introduction.chance, self.now)))
            }
            _ => self.knock(),
        }
    }

    pub fn flush(&mut self) {
        if let (Some(wire), None, None) = (&mut self.wire, &self.approach, &self.ending) {
            wire.flush(&mut *self.link);
        }
    }

    /// A host with several addresses may answer from another, so it is known by its nonces and signatures alone.
    fn listen(&mut self) {
        for _ in 0..DATAGRAMS_A_POLL {
            let Some((_, bytes)) = self.link.receive() else { return };
            match Datagram::read(&bytes) {
                Some(Datagram::Parcel { signature, body }) => {
                    if let Some(wire) = self.wire.as_mut().filter(|wire| wire.is_genuine(signature, &body)) {
                        wire.hear(&body);
                        self.approach = None;
                    }
                }
                Some(datagram) => self.hear_at_door(datagram),
                None => {}
            }
        }
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Roster { roster, seat, is_owner } => {
                if roster.is_sound() && seat.is_none_or(|side| side.index() < roster.places.len()) {
                    (self.roster, self.seat, self.is_owner) = (roster, seat, is_owner);
                    self.tape.iter_mut().for_each(Tape::forget_pace);
                }
            }
            News::Map(packed) => self.map_text = MAP.decode(&packed).ok(),
            News::Remark(Remark { name, side, text }) if self.remarks.len() < REMARKS_KEPT => self
                .remarks
                .push_back(Remark { name: tidy(&name, LONGEST_NAME), side, text: tidy(&text, LONGEST_REMARK) }),
            News::Remark(_) => {}
            News::Snapshot { snapshot, last_tick } => self.load(&snapshot, last_tick),
            News::Turn(acts) => self.queue(acts),
            News::Audit(snapshot) => self.tape.iter_mut().for_each(|tape| tape.audit = Some(snapshot.to_vec())),
            News::Dismissed => self.ending = Some(Ending::Rebuffed(Rebuff::Dismissed)),
            News::Desync(desync) => {
                self.ending = Some(Ending::Desync(Desync { field: tidy(&desync.field, LONGEST_FIELD), ..desync }))
            }
        }
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.wire.iter_mut().for_each(|wire| wire.take_leave(&mut *self.link));
    }
}
