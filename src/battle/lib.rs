//! The world and its tick.
//!
//! It knows no SDL, clock, file, float, language or camera. It emits events and calls nobody.
//!
//! | Module | Job |
//! |---|---|
//! | `world` | What exists, and the indexes over it |
//! | `orders` | Checks a command, then carries it out |
//! | `task` | What a unit does about its order, tick by tick |
//! | `walk` | Routes, steps and giving way |
//! | `war` | Blows, missiles, troops, stratagems, duels, fire and victory |
//! | `economy` | Prices, queues and the market |
//! | `plot` | A map's scenario events |
//! | `parts` | The state in shares, for the hash |
//! | `eyes`, `scene` | What a side may know, and what the display draws |
#![deny(clippy::float_arithmetic)]

mod audit;
mod economy;
mod eyes;
mod opening;
mod orders;
mod parts;
mod plot;
mod scene;
mod soundness;
mod task;
mod walk;
mod war;
mod world;

use std::sync::Arc;

pub use eyes::SideEyes;
use rules::{Cell, Dice, Duel, Event, Happening, Id, Outcome, Rules, Setup, Side, TICKS_A_SECOND};
pub use scene::{Figure, Pose, Remains};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
pub use war::Flight;

use crate::war::{Flame, Hit, Weather};
use crate::world::{Armies, Indexes, Land, Lookout, Thing, Things};

/// Serializing it walks all that matters. What is skipped is rebuilt on loading, and never affects a result.
#[derive(Clone, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Battle {
    rules: Arc<Rules>,
    setup: Setup,
    /// Steps taken.
    tick: u32,
    /// Steps in which the world has moved, for it stands still during some duels.
    clock: u32,
    dice: Dice,
    land: Land,
    armies: Armies,
    things: Things,
    flights: Vec<Flight>,
    flames: Vec<Flame>,
    lookouts: Vec<Lookout>,
    weather: Weather,
    duels: Vec<Duel>,
    plot: plot::Plot,
    /// When something was last destroyed.
    last_loss: u32,
    outcome: Option<Outcome>,
    #[serde(skip)]
    indexes: Indexes,
    #[serde(skip)]
    guide: walk::Guide,
    /// Harm dealt in this tick, which all lands together so that no side strikes first.
    #[serde(skip)]
    hits: Vec<Hit>,
    #[serde(skip)]
    events: Vec<Event>,
}

impl Battle {
    pub fn new(rules: Arc<Rules>, setup: Setup) -> Self {
        let mut dice = Dice::new(setup.seed, 0);
        let mut battle = Self {
            tick: 0,
            clock: 0,
            land: Land::new(&setup.map),
            armies: Armies::new(&rules, &setup),
            things: Things::new(&setup),
            flights: Vec::new(),
            flames: Vec::new(),
            lookouts: Vec::new(),
            weather: Weather::new(&rules, &setup.map, &mut dice),
            duels: Vec::new(),
            plot: plot::Plot::new(&setup),
            last_loss: 0,
            outcome: None,
            indexes: Indexes::default(),
            guide: walk::Guide::default(),
            hits: Vec::new(),
            events: Vec::new(),
            dice,
            rules,
            setup,
        };
        battle.build_indexes();
        battle.open();
        battle.events.clear();
        battle.step_plot();
        battle.stagger();
        battle
    }

    /// Advances the world by one tick.
    pub fn step(&mut self) {
        if self.outcome.is_some() {
            return;
        }
        self.tick += 1;
        self.step_duels();
        if self.is_halted() {
            return self.things.stand_still();
        }
        self.clock += 1;
        self.guide.begin_tick();
        self.step_wind();
        self.step_things();
        self.step_flights();
        self.step_flames();
        self.land_hits();
        self.step_memories();
        self.step_plot();
        if self.every_second(0) && self.outcome.is_none() {
            self.step_economy();
            self.judge();
        }
    }

    /// What has happened since the last call.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }

    /// The side that moves first is drawn by lot.
    fn step_things(&mut self) {
        let first = self.dice.below(self.things.sides().into()) as u8;
        for side in (first..self.things.sides()).chain(0..first).map(Side) {
            let (clock, slots) = (self.clock, self.things.slots_of(side));
            let mut next = 0;
            while let Some((id, thing)) = self.things.find_mut(side, next..slots, |thing| !thing.coast(clock)) {
                match thing {
                    Thing::Unit(_) => self.step_unit(id),
                    Thing::Building(_) => self.step_building(id),
                }
                next = id.slot + 1;
            }
            // Each unit is tended once a second, a twentieth of them in each tick.
            let turn = (clock + 3 * u32::from(side.0)) % TICKS_A_SECOND;
            for slot in (turn as u8..slots).step_by(TICKS_A_SECOND as usize) {
                if let Some((id, Thing::Unit(_))) = self.things.occupant(side, slot) {
                    self.tend(id);
                }
            }
        }
    }

    /// True once a second, on a tick that `offset` picks, to spread such work out.
    fn every_second(&self, offset: u8) -> bool {
        (self.clock + u32::from(offset)).is_multiple_of(TICKS_A_SECOND)
    }

    /// The clock after some seconds.
    fn after(&self, seconds: u32) -> u32 {
        self.clock + seconds * TICKS_A_SECOND
    }

    fn report(&mut self, side: impl Into<Option<Side>>, cell: Cell, what: Happening) {
        self.events.push(Event { side: side.into(), cell, what });
    }

    /// Reports something about a unit or building, where it is.
    fn report_on(&mut self, id: Id, what: Happening) {
        if let Some(area) = self.things.area(id) {
            self.report(id.side, area.middle(), what);
        }
    }
}

impl Serialize for Battle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Battle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut battle = Self::deserialize(deserializer)?;
        battle.admit().map(|()| battle).map_err(serde::de::Error::custom)
    }
}
