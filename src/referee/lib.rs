//! One turn of a match: gathers commands and steps the battle.
//!
//! It knows no SDL, language or camera.

mod hash;
mod soundness;
mod stats;

use std::sync::Arc;

use battle::Battle;
use rules::{Command, Controller, Event, Level, Refusal, Rules, SIDES, Setup, Side};
use serde::{Deserialize, Serialize};
pub use stats::Stats;
pub use strategy::Doctrine;
use strategy::Opponent;

/// A battle, its computer players and the one queue that all commands pass through.
#[derive(Clone, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Match {
    battle: Battle,
    doctrine: Arc<Doctrine>,
    opponents: Vec<(Side, Opponent)>,
    queue: Vec<(Side, Command)>,
    commands: [u32; SIDES],
    stats: Stats,
    units_peak: u32,
    #[serde(skip)]
    events: Vec<Event>,
    #[serde(skip)]
    refusals: Vec<(Side, Refusal)>,
}

/// All that a match begins from. A loaded one keeps its own, whatever the game's are now.
#[derive(Clone)]
pub struct Terms {
    pub rules: Arc<Rules>,
    pub doctrine: Arc<Doctrine>,
    pub setup: Setup,
}

impl Match {
    pub fn new(rules: Arc<Rules>, doctrine: Arc<Doctrine>, setup: Setup) -> Self {
        let opponents = (setup.sides())
            .filter_map(|(side, seat)| match seat.controller {
                Controller::Computer(level) => Some((side, Opponent::new(side, level, setup.seed))),
                Controller::Human => None,
            })
            .collect();
        let mut battle = Battle::new(rules, setup);
        battle.form_placed_troops();
        Self {
            units_peak: battle.unit_count(),
            battle,
            doctrine,
            opponents,
            queue: Vec::new(),
            commands: [0; SIDES],
            stats: Stats::default(),
            events: Vec::new(),
            refusals: Vec::new(),
        }
    }

    /// Queues a command for the next turn.
    pub fn submit(&mut self, side: Side, command: Command) {
        self.queue.push((side, command));
    }

    /// Has the computer play a human's side at a level, or with `None` hands the side back.
    pub fn stand_in(&mut self, side: Side, level: Option<Level>) {
        let setup = self.battle.setup();
        if setup.seat(side).is_some_and(|seat| seat.controller == Controller::Human) {
            self.opponents.retain(|&(other, _)| other != side);
            self.opponents.extend(level.map(|level| (side, Opponent::new(side, level, setup.seed))));
            self.opponents.sort_by_key(|&(side, _)| side);
        }
    }

    /// One turn: the computer players think, every command runs, and the battle steps.
    // The budget of a frame leaves it out by its name.
    #[inline(never)]
    pub fn step(&mut self) {
        for (side, opponent) in &mut self.opponents {
            if self.battle.in_play(*side) && !self.battle.is_dormant(*side) && self.battle.outcome().is_none() {
                let commands = opponent.think(&self.doctrine, &self.battle.eyes(*side));
                self.queue.extend(commands.into_iter().map(|command| (*side, command)));
            }
        }
        self.run_commands();
        self.battle.step();
        self.events.clear();
        self.events.extend(self.battle.drain_events());
        self.events.iter().for_each(|event| self.stats.count(event, self.battle.rules()));
        if self.events.iter().any(stats::adds_unit) {
            self.units_peak = self.units_peak.max(self.battle.unit_count());
        }
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn terms(&self) -> Terms {
        Terms {
            rules: self.battle.rules().clone(),
            doctrine: self.doctrine.clone(),
            setup: self.battle.setup().clone(),
        }
    }

    /// What happened in the last turn.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The commands of the last turn that were refused.
    pub fn refusals(&self) -> &[(Side, Refusal)] {
        &self.refusals
    }

    /// The commands accepted so far, by seat.
    pub fn commands(&self) -> &[u32; SIDES] {
        &self.commands
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The most units that there have been at once.
    pub fn units_peak(&self) -> u32 {
        self.units_peak
    }

    /// Commands run by seat, however they arrived, and the seats go the other way round on every other turn.
    fn run_commands(&mut self) {
        let direction = if self.battle.tick().is_multiple_of(2) { 1 } else { -1 };
        self.queue.sort_by_key(|(side, _)| i16::from(side.0) * direction);
        self.refusals.clear();
        for (side, command) in self.queue.drain(..) {
            match self.battle.execute(side, &command) {
                Ok(()) => self.commands[side.index()] += 1,
                Err(refusal) => self.refusals.push((side, refusal)),
            }
        }
    }
}
