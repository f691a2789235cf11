//! The computer opponent.
//!
//! It cannot name the world: it gets [`Eyes`] and its own memory, and returns commands, which are checked like a
//! player's. It knows no clock, file, float or hash-map order.
//!
//! The emperor runs the economy and gives each band of soldiers a mission, a general carries out one band's mission,
//! and instinct moves single units out of harm.
#![deny(clippy::float_arithmetic)]

mod band;
mod chart;
mod council;
mod doctrine;
mod emperor;
mod general;
mod instinct;
mod intelligence;
mod whim;

use rules::{Command, Dice, Eyes, Level, Side};
use serde::{Deserialize, Serialize};

use crate::band::Band;
use crate::chart::Chart;
use crate::council::Council;
pub use crate::doctrine::Doctrine;
use crate::emperor::Emperor;
use crate::intelligence::Intelligence;
use crate::whim::Whim;

/// The ticks in which every duty has its turn, so that no tick bears more than one.
const ROUND: u32 = 40;
/// The ticks by which each side's round lags the one before.
const STAGGER: u32 = 5;
/// The rounds from one count of the enemy to the next.
const COUNT: u32 = 4;
/// Keeps the opponents' dice apart from the battle's.
const FIRST_STREAM: u64 = 100;

/// The memory of one computer player. It belongs in a save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opponent {
    level: Level,
    whim: Whim,
    dice: Dice,
    chart: Chart,
    intelligence: Intelligence,
    emperor: Emperor,
    bands: Vec<Band>,
}

impl Opponent {
    /// It takes a side as it finds it, so it may also stand in for a player in mid-battle.
    pub fn new(side: Side, level: Level, seed: u64) -> Self {
        let mut dice = Dice::new(seed, FIRST_STREAM + u64::from(side.0));
        Self {
            level,
            whim: Whim::draw(&mut dice),
            dice,
            chart: Chart::default(),
            intelligence: Intelligence::default(),
            emperor: Emperor::default(),
            bands: Vec::new(),
        }
    }

    /// Call it once a tick.
    pub fn think(&mut self, doctrine: &Doctrine, eyes: &impl Eyes) -> Vec<Command> {
        let Self { level, whim, dice, chart, intelligence, emperor, bands } = self;
        let Some(council) = &mut Council::convene(eyes, doctrine, *level, *whim, dice) else { return Vec::new() };
        let clock = eyes.tick() + u32::from(eyes.side().0) * STAGGER;
        let round = clock / ROUND;
        let attentive = round.is_multiple_of(council.skill.pause.get().into());
        // A duel may halt the battle's clock, so it cannot wait for a turn.
        general::duel::answer(council);
        match clock % ROUND {
            0 | 20 => chart.survey(council),
            2 => intelligence.gather(council, chart),
            4 if round.is_multiple_of(COUNT) => intelligence.take_stock(council),
            6 if attentive => emperor.employ(council, chart, intelligence),
            12 if attentive => emperor.spend(council, chart, intelligence),
            16 => emperor.scout(council, chart, intelligence),
            22 => band::enlist(council, chart, bands),
            26 => emperor.campaign(council, chart, intelligence, bands),
            34 if attentive => instinct::react(council, intelligence),
            turn if turn % 2 == 1 => {
                // Every other tick is a band's, and any bands beyond those share them.
                for index in (turn as usize / 2..bands.len()).step_by(ROUND as usize / 2) {
                    general::lead(council, chart, intelligence, bands, index);
                }
            }
            _ => {}
        }
        council.adjourn()
    }
}
