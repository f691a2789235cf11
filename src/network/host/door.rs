//! Strangers: searches, knocks and the proof of the password. Nothing is kept for one until he has proved it.

use std::net::SocketAddr;

use super::{Charter, Host, Peer};
use crate::datagram::{Datagram, Hello, PADDING};
use crate::keys::{KeyPair, Token};
use crate::limits::{Allowance, LONGEST_NAME, MOST_SPECTATORS, tidy};
use crate::message::News;
use crate::wire::{End, Wire};
use crate::{Occupant, Place, Poster, Rebuff, Secret};

/// A challenge holds for the period that it is made in, and the next.
const PERIOD_SECONDS: u64 = 5;

pub struct Door {
    game: Secret,
    pair: KeyPair,
    /// The guest who may arrange the seats.
    pub owner: Option<Token>,
    /// Those whom he has put out.
    pub barred: Vec<Token>,
}

impl Door {
    pub fn new(charter: &Charter) -> Self {
        let game = charter.secret.derive("game", &());
        let owner = charter.owner.map(|identity| KeyPair::new(identity, game).token);
        Self { game, pair: KeyPair::new(charter.secret, game), owner, barred: Vec::new() }
    }
}

impl Host {
    fn challenge(&self, from: SocketAddr, nonce: Secret, periods_ago: u64) -> Secret {
        let period = (self.now.as_secs() / PERIOD_SECONDS).wrapping_sub(periods_ago);
        self.charter.secret.derive("challenge", &(from, nonce, period))
    }

    pub(super) fn meet(&mut self, from: SocketAddr, datagram: Datagram) -> Option<Datagram> {
        let own = self.charter.build;
        let is_for_people = |place: &&Place| matches!(place.occupant, Occupant::Open | Occupant::Person(..));
        match datagram {
            Datagram::Search { padding } if padding.len() >= PADDING => Some(Datagram::Poster(Poster {
                game: self.door.game,
                map: self.roster.map_name.clone(),
                players: self.roster.people().count() as u8,
                seats: self.roster.places.iter().filter(is_for_people).count() as u8,
                has_password: !self.charter.password.is_empty(),
            })),
            Datagram::Knock { nonce, build, padding } if padding.len() >= PADDING => Some(if build == own {
                let (game, token) = (self.door.game, self.door.pair.token);
                Datagram::Challenge { nonce, challenge: self.challenge(from, nonce, 0), game, token }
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
        let token = hello.token;
        let key = self.door.pair.shared_with(token).map(|shared| hello.key(&self.charter.password, shared));
        let key = key.filter(|key| key.sign("hello", hello) == proof).ok_or(Rebuff::Password)?;
        if self.door.barred.contains(&token) {
            return Err(Rebuff::Dismissed);
        } else if self.peers.iter().any(|peer| peer.wire.key == key) {
            return Ok(());
        }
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
