//! Strangers: searches, knocks and the proof of the password. Nothing is kept for one until he has proved it.

use std::net::SocketAddr;

use super::{Host, Peer};
use crate::datagram::{Datagram, Hello, PADDING};
use crate::limits::{Allowance, LONGEST_NAME, MOST_SPECTATORS, tidy};
use crate::message::News;
use crate::wire::{End, Wire};
use crate::{Occupant, Poster, Rebuff, Secret};

/// A challenge holds for the period that it is made in, and the next.
const PERIOD_SECONDS: u64 = 5;

impl Host {
    fn game(&self) -> Secret {
        self.charter.secret.derive("game", &())
    }

    pub(super) fn owner(&self) -> Option<Secret> {
        self.charter.owner.map(|identity| identity.derive("seat", &self.game()))
    }

    fn challenge(&self, from: SocketAddr, nonce: Secret, periods_ago: u64) -> Secret {
        let period = (self.now.as_secs() / PERIOD_SECONDS).wrapping_sub(periods_ago);
        self.charter.secret.derive("challenge", &(from, nonce, period))
    }

    pub(super) fn meet(&mut self, from: SocketAddr, datagram: Datagram) -> Option<Datagram> {
        let own = self.charter.build;
        match datagram {
            Datagram::Search { padding } if padding.len() >= PADDING => Some(Datagram::Poster(Poster {
                game: self.game(),
                map: self.roster.map_name.clone(),
                players: self.roster.people().count() as u8,
                seats: self
                    .roster
                    .places
                    .iter()
                    .filter(|it| matches!(it.occupant, Occupant::Open | Occupant::Person(..)))
                    .count() as u8,
                has_password: !self.charter.password.is_empty(),
            })),
            Datagram::Knock { nonce, build, padding } if padding.len() >= PADDING => Some(if build == own {
                Datagram::Challenge { nonce, challenge: self.challenge(from, nonce, 0), game: self.game() }
            } else {
                let reason = if build.version == own.version { Rebuff::Rules } else { Rebuff::Version };
                Datagram::Rebuff { nonce, reason }
            }),
            Datagram::Hello { hello, proof }
                if (0..2).any(|ago| hello.challenge == self.challenge(from, hello.nonce, ago)) =>
            {
                self.admit(from, &hello, proof).err().map(|reason| Datagram::Rebuff { nonce: hello.nonce, reason })
            }
            _ => None,
        }
    }

    fn admit(&mut self, from: SocketAddr, hello: &Hello, proof: u64) -> Result<(), Rebuff> {
        let key = hello.key(Secret::of(&self.charter.password));
        if key.sign("hello", hello) != proof {
            return Err(Rebuff::Password);
        } else if self.peers.iter().any(|peer| peer.wire.key == key) {
            return Ok(());
        }
        let token = hello.token.masked(key);
        while let Some(former) = self.peers.iter().position(|peer| peer.token == token || peer.wire.address == from) {
            self.see_off(former);
        }
        let seat = self.play.as_ref().map_or(self.roster.open_seat(), |play| play.seat_of(token));
        if seat.is_none() && self.peers.iter().filter(|peer| peer.seat.is_none()).count() >= MOST_SPECTATORS {
            return Err(Rebuff::Full);
        }
        self.peers.push(Peer {
            wire: Wire::new(End::Host, from, key),
            token,
            name: tidy(&hello.name, LONGEST_NAME),
            is_bot: hello.is_bot,
            seat,
            reached: None,
            datagrams: Allowance::new(200, 200),
            commands: Allowance::new(40, 200),
            wishes: Allowance::new(4, 20),
        });
        let peer = self.peers.len() - 1;
        self.published = None;
        if self.play.is_some() {
            self.publish();
            self.send_snapshot(peer..peer + 1);
        } else {
            self.seat(peer, seat);
            self.peers[peer].wire.send(&News::Map(self.map.clone()));
        }
        Ok(())
    }
}
