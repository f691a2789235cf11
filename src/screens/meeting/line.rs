//! A player's hold on a network game, from the lobby to the end of the battle.

use std::collections::VecDeque;
use std::time::Duration;

use engine::text::{Ink, LINE_HEIGHT};
use engine::{Align, Pen, Rect};
use network::{Guest, Hosting, Identity, Remark, Wish};
use panel::team_ink;
use rules::Side;

const REMARKS_KEPT: usize = 8;

pub struct Line {
    /// Dropped first, so that the others hear that the game has closed and not that its host is missing.
    pub hosting: Option<Hosting>,
    pub guest: Guest,
    _identity: Option<Identity>,
    /// The seat to ask for once he is let in.
    pub wanted: Option<Side>,
    /// Each with its age.
    remarks: VecDeque<(Remark, Duration)>,
}

impl Line {
    pub fn new(guest: Guest, identity: Option<Identity>) -> Self {
        Self { hosting: None, guest, _identity: identity, wanted: None, remarks: VecDeque::new() }
    }

    pub fn poll(&mut self, elapsed: Duration) {
        self.guest.poll(elapsed);
        if let Some(side) = self.wanted.take_if(|_| self.guest.is_linked()) {
            self.guest.wish(Wish::Sit(Some(side)));
        }
        self.remarks.iter_mut().for_each(|(_, age)| *age += elapsed);
        while let Some(remark) = self.guest.take_remark() {
            self.remarks.truncate(REMARKS_KEPT);
            self.remarks.push_front((remark, Duration::ZERO));
        }
    }

    pub fn say(&mut self, text: String) {
        if !text.trim().is_empty() {
            self.guest.wish(Wish::Say(text));
        }
    }

    /// As many of the latest as fit, from the bottom of an area up.
    pub fn draw_remarks(&self, pen: &mut Pen, area: Rect, oldest: Duration) {
        let mut rows =
            (1..=area.h / LINE_HEIGHT).map(|row| Rect { y: area.bottom() - row * LINE_HEIGHT, h: LINE_HEIGHT, ..area });
        let kit = pen.kit;
        for (Remark { name, side, text }, _) in self.remarks.iter().filter(|(_, age)| *age <= oldest) {
            let place = side.and_then(|side| self.guest.roster().places.get(side.index()));
            let ink = place.map_or(Ink::PLAIN, |place| team_ink(place.colour));
            let said = kit.words.fill("chat.line", &[("name", name), ("text", text)]);
            for (line, row) in kit.typeface.wrap(&said, area.w - 8).into_iter().rev().zip(&mut rows) {
                pen.veil(Rect { w: kit.typeface.width(line, ink.size) + 8, ..row });
                pen.text(line, Rect { x: row.x + 4, w: row.w - 4, ..row }, Align::Left, ink);
            }
        }
    }
}
