//! The chat, and between its lines the news of who comes and goes.

use std::collections::VecDeque;
use std::time::Duration;

use engine::text::{Ink, LINE_HEIGHT};
use engine::{Align, Pen, Rect};
use network::{Guest, Presence, Remark, Roster};
use panel::team_ink;

const KEPT: usize = 8;

enum Entry {
    Said(Remark),
    Came(String),
    Left(String),
    /// The match has been changed since the player agreed to it.
    Unreadied,
}

#[derive(Default)]
pub struct Remarks {
    /// The latest first, each with its age.
    entries: VecDeque<(Entry, Duration)>,
    roster: Roster,
}

impl Remarks {
    pub fn follow(&mut self, guest: &mut Guest, elapsed: Duration) {
        self.entries.iter_mut().for_each(|(_, age)| *age += elapsed);
        if *guest.roster() != self.roster {
            let before = std::mem::replace(&mut self.roster, guest.roster().clone());
            changes(&before, guest).into_iter().for_each(|entry| self.add(entry));
        }
        while let Some(remark) = guest.take_remark() {
            self.add(Entry::Said(remark));
        }
    }

    fn add(&mut self, entry: Entry) {
        self.entries.truncate(KEPT);
        self.entries.push_front((entry, Duration::ZERO));
    }

    /// As many of the latest as fit, from the bottom of an area up.
    pub fn draw(&self, pen: &mut Pen, area: Rect, oldest: Duration) {
        let mut rows =
            (1..=area.h / LINE_HEIGHT).map(|row| Rect { y: area.bottom() - row * LINE_HEIGHT, h: LINE_HEIGHT, ..area });
        let (words, typeface) = (&pen.kit.words, pen.kit.typeface);
        for (entry, _) in self.entries.iter().filter(|(_, age)| *age <= oldest) {
            let (said, ink) = match entry {
                Entry::Said(Remark { name, side, text }) => {
                    let place = side.and_then(|side| self.roster.places.get(side.index()));
                    let ink = place.map_or(Ink::PLAIN, |place| team_ink(place.colour));
                    (words.fill("chat.line", &[("name", name), ("text", text)]), ink)
                }
                Entry::Came(name) => (words.fill("chat.came", &[("name", name)]), Ink::GOLD),
                Entry::Left(name) => (words.fill("chat.left", &[("name", name)]), Ink::GOLD),
                Entry::Unreadied => (words.get("chat.unreadied"), Ink::GOLD),
            };
            for (line, row) in typeface.wrap(&said, area.w - 8).into_iter().rev().zip(&mut rows) {
                pen.veil(Rect { w: typeface.width(line, ink.size) + 8, ..row });
                pen.text(line, Rect { x: row.x + 4, w: row.w - 4, ..row }, Align::Left, ink);
            }
        }
    }
}

/// Those who were there before the player are no news.
fn changes(before: &Roster, guest: &Guest) -> Vec<Entry> {
    let now = guest.roster();
    if before.places.is_empty() {
        return Vec::new();
    }
    let (mut gone, mut news) = (names(before), Vec::new());
    for name in names(now) {
        match gone.iter().position(|known| *known == name) {
            Some(index) => _ = gone.remove(index),
            None => news.push(Entry::Came(name)),
        }
    }
    news.extend(gone.into_iter().map(Entry::Left));
    if let Some(side) = guest.seat() {
        let mut had_he_withdrawn = before.clone();
        had_he_withdrawn.set_presence(side, Presence::Choosing);
        let was_cleared = [before, now].map(|it| it.presence(side)) == [Presence::Ready, Presence::Choosing].map(Some);
        news.extend((was_cleared && had_he_withdrawn != *now).then_some(Entry::Unreadied));
    }
    news
}

fn names(roster: &Roster) -> Vec<String> {
    roster.people().map(|(_, name, _)| name.to_owned()).chain(roster.spectators.iter().cloned()).collect()
}
