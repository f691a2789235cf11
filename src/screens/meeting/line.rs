//! A player's hold on a network game, from the lobby to the end of the battle.

use std::net::Ipv4Addr;
use std::time::Duration;

use engine::{Pen, Rect};
use network::{Guest, Hosting, Identity, Wish};
use rules::Side;

use super::remarks::Remarks;

pub struct Line {
    /// Dropped first, so that the others hear that the game has closed and not that its host is missing.
    pub hosting: Option<Hosting>,
    pub guest: Guest,
    _identity: Option<Identity>,
    /// The seat to ask for once he is let in.
    pub wanted: Option<Side>,
    /// Where the others can reach him, if he hosts.
    pub addresses: Vec<Ipv4Addr>,
    remarks: Remarks,
}

impl Line {
    pub fn new(guest: Guest, identity: Option<Identity>) -> Self {
        let (addresses, remarks) = Default::default();
        Self { hosting: None, guest, _identity: identity, wanted: None, addresses, remarks }
    }

    pub fn poll(&mut self, elapsed: Duration) {
        self.guest.poll(elapsed);
        if let Some(side) = self.wanted.take_if(|_| self.guest.is_linked()) {
            self.guest.wish(Wish::Sit(Some(side)));
        }
        self.remarks.follow(&mut self.guest, elapsed);
    }

    pub fn say(&mut self, text: String) {
        if !text.trim().is_empty() {
            self.guest.wish(Wish::Say(text));
        }
    }

    pub fn draw_remarks(&self, pen: &mut Pen, area: Rect, oldest: Duration) {
        self.remarks.draw(pen, area, oldest);
    }
}
