//! The one machine that orders turns. It plays the match too, to give snapshots and to check hashes.

mod door;
mod lobby;
mod play;

use std::time::Duration;

use chronicle::Damage;
use door::Door;
use play::Play;
use referee::{Match, Terms};
use rules::Side;
use serde_bytes::ByteBuf;

use crate::datagram::Datagram;
use crate::keys::Token;
use crate::limits::{Allowance, DATAGRAMS_A_POLL, PATIENCE};
use crate::message::{MAP, News, Request};
use crate::wire::Wire;
use crate::{Build, Desync, Link, Occupant, Roster, Secret};

/// What a game is hosted with.
pub struct Charter {
    /// The seats of humans are open to guests.
    pub terms: Terms,
    /// A match of those terms whose seats are fixed already: a save, or a scenario.
    pub resumed: Option<Match>,
    pub map_name: String,
    pub build: Build,
    /// Empty for none.
    pub password: String,
    /// The identity of the player who may fill and close seats, and remove players.
    pub owner: Option<Secret>,
    pub last_tick: Option<u32>,
    /// Fresh chance, from which challenges are made.
    pub secret: Secret,
}

struct Peer {
    wire: Wire,
    token: Token,
    name: String,
    is_bot: bool,
    seat: Option<Side>,
    /// The tick that he has come to, once he has loaded the match.
    reached: Option<u32>,
    datagrams: Allowance,
    commands: Allowance,
    wishes: Allowance,
}

pub struct Host {
    link: Box<dyn Link>,
    charter: Charter,
    door: Door,
    map: ByteBuf,
    roster: Roster,
    /// As the guests last heard it.
    published: Option<Roster>,
    peers: Vec<Peer>,
    play: Option<Play>,
    strangers: Allowance,
    now: Duration,
    last_company: Duration,
}

impl Host {
    pub fn new(link: Box<dyn Link>, charter: Charter) -> Result<Self, Damage> {
        let Terms { rules, setup, .. } = &charter.terms;
        Ok(Self {
            link,
            map: MAP.encode(&setup.map.to_text(rules))?.into(),
            roster: Roster::of(setup, &charter.map_name, charter.resumed.is_some()),
            published: None,
            door: Door::new(&charter),
            charter,
            peers: Vec::new(),
            play: None,
            strangers: Allowance::new(100, 100),
            now: Duration::ZERO,
            last_company: Duration::ZERO,
        })
    }

    /// None until the match begins.
    pub fn referee(&self) -> Option<&Match> {
        self.play.as_ref().map(|play| &play.referee)
    }

    pub fn desync(&self) -> Option<&Desync> {
        self.play.as_ref()?.desync.as_ref()
    }

    /// Whether the match has ended and everyone has gone, or has long been deserted.
    pub fn is_done(&self) -> bool {
        self.play.is_some() && self.peers.is_empty() && (self.has_ended() || self.now - self.last_company > PATIENCE)
    }

    pub fn poll(&mut self, elapsed: Duration) {
        self.now += elapsed;
        self.strangers.earn(elapsed);
        for peer in &mut self.peers {
            peer.wire.pass(elapsed);
            peer.datagrams.earn(elapsed);
            peer.wishes.earn(elapsed);
            self.last_company = self.now;
        }
        self.listen();
        for peer in 0..self.peers.len() {
            while let Some(request) = self.peers[peer].wire.receive() {
                self.answer(peer, request);
            }
        }
        while let Some(gone) = self.peers.iter().position(|peer| self.is_gone(peer)) {
            self.see_off(gone);
        }
        if self.play.is_none() && self.roster.can_begin() {
            self.begin();
        }
        self.take_turns();
        self.publish();
        self.peers.iter_mut().for_each(|peer| peer.wire.flush(&mut *self.link));
    }

    fn listen(&mut self) {
        for _ in 0..DATAGRAMS_A_POLL {
            let Some((from, bytes)) = self.link.receive() else { return };
            match Datagram::read(&bytes) {
                Some(Datagram::Parcel { signature, body }) => {
                    if let Some(peer) = self.peers.iter_mut().find(|peer| peer.wire.address == from)
                        && peer.wire.is_genuine(signature, &body)
                        && peer.datagrams.spend()
                    {
                        peer.wire.hear(&body);
                    }
                }
                Some(datagram) if self.strangers.spend() => {
                    self.meet(from, datagram).inspect(|answer| answer.send(&mut *self.link, from));
                }
                _ => {}
            }
        }
    }

    fn answer(&mut self, peer: usize, request: Request) {
        match request {
            Request::Wish(wish) if self.peers[peer].wishes.spend() => self.grant(peer, wish),
            Request::Wish(_) => {}
            request => self.follow(peer, request),
        }
    }

    fn is_gone(&self, peer: &Peer) -> bool {
        peer.wire.is_lost() || peer.wire.has_heard_farewell || self.door.barred.contains(&peer.token)
    }

    fn see_off(&mut self, peer: usize) {
        let Peer { seat, token, mut wire, .. } = self.peers.remove(peer);
        // If this is lost, he hears it when he knocks again.
        if self.door.barred.contains(&token) {
            wire.send(&News::Dismissed);
            wire.flush(&mut *self.link);
        }
        match (seat, &self.play) {
            (Some(side), None) => self.roster.places[side.index()].occupant = Occupant::Open,
            (Some(side), Some(_)) => self.miss(side),
            (None, _) => {}
        }
    }

    fn tell_all(&mut self, news: &News) {
        self.peers.iter_mut().for_each(|peer| peer.wire.send(news));
    }

    fn publish(&mut self) {
        self.roster.spectators = self.peers.iter().filter(|it| it.seat.is_none()).map(|it| it.name.clone()).collect();
        if self.published.as_ref() != Some(&self.roster) {
            self.published = Some(self.roster.clone());
            let owner = self.door.owner;
            for Peer { wire, seat, token, .. } in &mut self.peers {
                wire.send(&News::Roster { roster: self.roster.clone(), seat: *seat, is_owner: Some(*token) == owner });
            }
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.peers.iter_mut().for_each(|peer| peer.wire.take_leave(&mut *self.link));
    }
}
