//! Finds the games on the local network.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use crate::datagram::Datagram;
use crate::limits::{DATAGRAMS_A_POLL, LONGEST_NAME, SILENCE, tidy};
use crate::{Link, PORT, Poster};

const ASKING: Duration = Duration::from_secs(1);
const MOST_GAMES: usize = 32;

pub struct Search {
    link: Box<dyn Link>,
    called: Vec<Ipv4Addr>,
    now: Duration,
    next_call: Duration,
    /// With when each was last heard of.
    found: Vec<(SocketAddr, Poster, Duration)>,
}

impl Search {
    pub fn new(link: Box<dyn Link>, called: Vec<Ipv4Addr>) -> Self {
        Self { link, called, now: Duration::ZERO, next_call: Duration::ZERO, found: Vec::new() }
    }

    pub fn poll(&mut self, elapsed: Duration) {
        self.now += elapsed;
        if self.now >= self.next_call {
            self.next_call = self.now + ASKING;
            for &ip in &self.called {
                Datagram::Search { padding: Datagram::padding() }.send(&mut *self.link, (ip, PORT).into());
            }
        }
        for (from, bytes) in std::iter::from_fn(|| self.link.receive()).take(DATAGRAMS_A_POLL) {
            let Some(Datagram::Poster(poster)) = Datagram::read(&bytes) else { continue };
            let poster = Poster { map: tidy(&poster.map, LONGEST_NAME), ..poster };
            match self.found.iter().position(|known| known.1.game == poster.game) {
                Some(known) => self.found[known] = (self.found[known].0, poster, self.now),
                None if self.found.len() < MOST_GAMES => self.found.push((from, poster, self.now)),
                None => {}
            }
        }
        self.found.retain(|game| self.now - game.2 < SILENCE);
    }

    pub fn games(&self) -> impl Iterator<Item = (SocketAddr, &Poster)> {
        self.found.iter().map(|(address, poster, _)| (*address, poster))
    }
}
