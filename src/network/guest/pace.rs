//! When each tick is played, so that turns that arrive unevenly are played evenly.

use std::collections::VecDeque;
use std::time::Duration;

use crate::limits::TICK;

/// Five seconds of turns.
const REMEMBERED: usize = 50;
const TICK_MS: i64 = TICK.as_millis() as i64;

/// Each turn measures this machine's clock against the match's: the offset between them, plus the turn's own way.
#[derive(Default)]
pub struct Pace {
    offsets: VecDeque<i64>,
    /// The one that ticks are played by.
    offset: Option<i64>,
}

impl Pace {
    /// Plays late enough for the slowest recent turn, but leaves no more margin than a resend needs.
    pub fn note_turn(&mut self, first_tick: u32, now: Duration, round_trip: Duration) {
        self.offsets.truncate(REMEMBERED);
        self.offsets.push_front(offset(first_tick, now));
        let margin = TICK_MS + 2 * round_trip.as_millis() as i64;
        let extremes = self.offsets.iter().min().zip(self.offsets.iter().max());
        self.offset = extremes.map(|(quickest, &slowest)| slowest.min(quickest + margin));
    }

    /// How near a tick is to being due, out of 256. From 256 on, it is.
    pub fn nearness(&self, tick: u32, now: Duration) -> i64 {
        self.offset.map_or(256, |steady| 256 + (offset(tick, now) - steady) * 256 / TICK_MS)
    }
}

fn offset(tick: u32, now: Duration) -> i64 {
    now.as_millis() as i64 - i64::from(tick) * TICK_MS
}
