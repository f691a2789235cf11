//! Plays a replay through the present simulation, picking up from each snapshot if that has gone another way.

use referee::Match;

use crate::Replay;
use crate::replay::Submitted;

pub struct Playback {
    replay: Replay,
    referee: Match,
    /// The battle's own tick, until the battle is decided.
    tick: u32,
    drift: Option<u32>,
}

impl Playback {
    pub fn new(replay: Replay) -> Self {
        Self { referee: replay.snapshot_by(0), tick: replay.first_tick(), replay, drift: None }
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn referee(&self) -> &Match {
        &self.referee
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn is_over(&self) -> bool {
        self.tick >= self.replay.last_tick()
    }

    /// The tick of the first snapshot that the match has not agreed with.
    pub fn drift(&self) -> Option<u32> {
        self.drift
    }

    /// One turn. Says whether the match has leapt to a snapshot, so that what was known of it no longer holds.
    pub fn step(&mut self) -> bool {
        if self.is_over() {
            return false;
        }
        for Submitted(_, side, command) in self.replay.commands_at(self.tick) {
            self.referee.submit(*side, command.clone());
        }
        self.referee.step();
        self.tick += 1;
        let recorded =
            self.replay.snapshot_ticks().any(|it| it == self.tick).then(|| self.replay.snapshot_by(self.tick));
        let Some(recorded) = recorded.filter(|recorded| recorded.hash() != self.referee.hash()) else { return false };
        self.drift.get_or_insert(self.tick);
        self.referee = recorded;
        true
    }

    /// Goes to a tick, by way of the nearest snapshot before it.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.clamp(self.replay.first_tick(), self.replay.last_tick());
        let base = self.replay.snapshot_ticks().rfind(|&base| base <= tick).unwrap_or(tick);
        if !(base..=tick).contains(&self.tick) {
            (self.referee, self.tick) = (self.replay.snapshot_by(base), base);
        }
        while self.tick < tick {
            self.step();
        }
    }
}
