//! All that is chosen before a match begins.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::scenario::Role;
use crate::{GeneralKind, LordKind, Map, Rules, Side};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub map: Arc<Map>,
    pub seed: u64,
    /// By the map's starts; `None` leaves one empty. Seats beyond the last start are ignored.
    pub seats: Vec<Option<Seat>>,
    pub opening: Opening,
    /// Whether the battle waits while a human's general duels.
    pub duels_halt: bool,
    /// Picks among a scenario's figures.
    #[serde(default)]
    pub difficulty: Level,
    /// The levels that the generals of human sides bring from earlier battles.
    #[serde(default)]
    pub veterans: BTreeMap<GeneralKind, u8>,
    /// The campaign's name for it. The battle only keeps it, so that a loaded mission can be won and go on.
    #[serde(default)]
    pub mission: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub lord: LordKind,
    /// A team ramp of the palette, from 0 to 7.
    pub colour: u8,
    /// Sides of one team share sight, gates and victory.
    pub team: u8,
    pub controller: Controller,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Controller {
    Human,
    Computer(Level),
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];
}

/// What each side has at the first tick, besides what the map places.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Opening {
    /// A headquarters and a few workers.
    #[default]
    Normal,
    /// A developed base, a full stock and a large army under generals.
    Grand,
    /// Only the normal stock: for maps that place their own forces.
    Bare,
}

impl Setup {
    /// Each against all, from seat 0, with lords and colours in order.
    pub fn skirmish(rules: &Rules, map: Arc<Map>, seed: u64, players: impl IntoIterator<Item = Controller>) -> Self {
        let lords = rules.lords.kinds().cycle();
        let seats = (Side::all().zip(lords).zip(players))
            .map(|((Side(seat), lord), controller)| Some(Seat { lord, colour: seat, team: seat, controller }))
            .collect();
        let (difficulty, veterans) = (Level::Normal, BTreeMap::new());
        Self { map, seed, seats, opening: Opening::Normal, duels_halt: true, difficulty, veterans, mission: None }
    }

    /// The seats as the map's scenario casts them, with computers at the level of the difficulty.
    pub fn scenario(rules: &Rules, map: Arc<Map>, seed: u64, difficulty: Level) -> Self {
        let seat = |side| {
            let casting = map.scenario.casting(side)?;
            let controller =
                if casting.role == Role::Player { Controller::Human } else { Controller::Computer(difficulty) };
            Some(Seat { lord: casting.lord, colour: casting.colour, team: casting.team, controller })
        };
        Self { seats: Side::all().map(seat).collect(), difficulty, ..Self::skirmish(rules, map.clone(), seed, []) }
    }

    /// A scenario gives each seat an opening of its own.
    pub fn opening_of(&self, side: Side) -> Opening {
        self.map.scenario.casting(side).map_or(self.opening, |casting| casting.opening)
    }

    pub fn seat(&self, side: Side) -> Option<Seat> {
        self.map.start(side).and(*self.seats.get(side.index())?)
    }

    /// The seats that are taken.
    pub fn sides(&self) -> impl Iterator<Item = (Side, Seat)> {
        Side::all().filter_map(|side| Some((side, self.seat(side)?)))
    }
}
