//! Plays a replay through the present simulation, picking up from each snapshot if that has gone another way.

use referee::Match;

use crate::replay::Submitted;
use crate::{Damage, Replay};

/// The match at one tick of a replay.
#[derive(Clone)]
struct Place {
    referee: Match,
    /// The battle's own tick, until the battle is decided.
    tick: u32,
}

impl Place {
    fn step(&mut self, replay: &Replay) {
        for Submitted(_, side, command) in replay.commands_at(self.tick) {
            self.referee.submit(*side, command.clone());
        }
        self.referee.step();
        self.tick += 1;
    }
}

pub struct Playback {
    replay: Replay,
    shown: Place,
    /// On its way to the tick that is being wound to.
    winding: Option<Place>,
    drift: Option<u32>,
    damage: Option<Damage>,
}

impl Playback {
    pub fn new(replay: Replay) -> Self {
        let shown = Place { referee: replay.opening.clone(), tick: replay.first_tick() };
        Self { replay, shown, winding: None, drift: None, damage: None }
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn referee(&self) -> &Match {
        &self.shown.referee
    }

    pub fn tick(&self) -> u32 {
        self.shown.tick
    }

    pub fn is_over(&self) -> bool {
        self.tick() >= self.replay.last_tick()
    }

    /// The tick of the first snapshot that the match has not agreed with.
    pub fn drift(&self) -> Option<u32> {
        self.drift
    }

    /// What is wrong with a snapshot that has been met. The replay then ends there.
    pub fn damage(&self) -> Option<&Damage> {
        self.damage.as_ref()
    }

    /// One turn. Says whether the match has leapt to a snapshot, so that what was known of it no longer holds.
    pub fn step(&mut self) -> bool {
        if self.is_over() {
            return false;
        }
        self.shown.step(&self.replay);
        let tick = self.tick();
        let recorded = if self.replay.snapshot_tick_by(tick) == tick { self.snapshot_at(tick) } else { None };
        let Some(recorded) = recorded.filter(|it| it.referee.hash() != self.referee().hash()) else { return false };
        self.drift.get_or_insert(tick);
        self.shown = recorded;
        true
    }

    /// Goes to a tick, by way of the nearest snapshot before it.
    pub fn seek(&mut self, tick: u32) {
        while !self.wind(tick, u32::MAX) {}
    }

    /// Does a part of a [`Self::seek`]: unpacks the snapshot, or plays so many turns. Says whether it has arrived,
    /// and until then shows the match where it was.
    pub fn wind(&mut self, tick: u32, turns: u32) -> bool {
        let tick = tick.clamp(self.replay.first_tick(), self.replay.last_tick());
        let base = self.replay.snapshot_tick_by(tick);
        let is_on_the_way = |place: &Place| (base..=tick).contains(&place.tick);
        let shown = || is_on_the_way(&self.shown).then(|| self.shown.clone());
        let Some(mut place) = self.winding.take().filter(is_on_the_way).or_else(shown) else {
            self.winding = self.snapshot_at(base);
            return false;
        };
        (0..turns.min(tick - place.tick)).for_each(|_| place.step(&self.replay));
        let has_arrived = place.tick == tick;
        if has_arrived {
            self.shown = place;
        } else {
            self.winding = Some(place);
        }
        has_arrived
    }

    fn snapshot_at(&mut self, tick: u32) -> Option<Place> {
        match self.replay.snapshot_at(tick) {
            Ok(referee) => return Some(Place { referee, tick }),
            Err(damage) => self.damage = Some(damage),
        }
        log::warn!("the replay ends at tick {tick}, where its snapshot is unsound");
        self.replay.end_at(tick);
        None
    }
}
