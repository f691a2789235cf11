//! The options that persist, as `settings.toml` holds them.

use std::path::Path;
use std::time::Duration;

use control::{Bindings, Precedence};
use library::Fault;
use rules::{Level, Problem};
use serde::{Deserialize, Serialize};

use crate::plan::Plan;
use crate::speakers::SoundSettings;

pub const FRAME_RATES: [u16; 3] = [60, 30, 15];
/// In percent.
pub const GAME_SPEEDS: [u16; 6] = [50, 75, 100, 150, 200, 300];

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u16", into = "u16")]
pub struct Within<const LEAST: u16, const MOST: u16>(u16);

impl<const LEAST: u16, const MOST: u16> Within<LEAST, MOST> {
    pub fn clamped(number: usize) -> Self {
        Self(number.clamp(LEAST.into(), MOST.into()) as u16)
    }

    pub fn get(self) -> u16 {
        self.0
    }

    /// Counted from the least.
    pub fn index(self) -> usize {
        usize::from(self.0 - LEAST)
    }
}

impl<const LEAST: u16, const MOST: u16> TryFrom<u16> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(number: u16) -> Result<Self, String> {
        (LEAST..=MOST)
            .contains(&number)
            .then_some(Self(number))
            .ok_or_else(|| format!("{number} is not in {LEAST}..{MOST}"))
    }
}

impl<const LEAST: u16, const MOST: u16> From<Within<LEAST, MOST>> for u16 {
    fn from(number: Within<LEAST, MOST>) -> Self {
        number.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Empty follows the system.
    pub language: String,
    /// Empty takes the language's word for a player.
    pub name: String,
    /// A name in the folder of mods. Empty is none.
    #[serde(rename = "mod")]
    pub chosen_mod: String,
    /// 0 is the largest that fits.
    pub scale: Within<0, 8>,
    pub full_screen: bool,
    pub frame_rate: Within<15, 60>,
    pub game_speed: Within<50, 300>,
    pub scroll_speed: Within<1, 9>,
    pub edge_scrolling: bool,
    pub confine_pointer: bool,
    pub army_first: bool,
    pub health_bars: bool,
    pub advice: bool,
    /// The overlay of frame time, memory and dirty regions.
    pub gauges: bool,
    pub sound: SoundSettings,
    pub offer_lessons: bool,
    /// Of the campaigns.
    pub difficulty: Level,
    pub keys: Bindings,
    pub skirmish: Plan,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: String::new(),
            name: String::new(),
            chosen_mod: String::new(),
            scale: Within(0),
            full_screen: false,
            frame_rate: Within(60),
            game_speed: Within(100),
            scroll_speed: Within(4),
            edge_scrolling: true,
            confine_pointer: true,
            army_first: false,
            health_bars: false,
            advice: true,
            gauges: false,
            sound: SoundSettings::default(),
            offer_lessons: true,
            difficulty: Level::Normal,
            keys: Bindings::default(),
            skirmish: Plan::default(),
        }
    }
}

impl Settings {
    pub fn read(file: &Path) -> Result<Self, Fault> {
        let text = formats::read_text(file)?;
        Ok(toml::from_str(&text).map_err(|error| Problem::from_toml(&file.display().to_string(), &text, &error))?)
    }

    pub(crate) fn precedence(&self) -> Precedence {
        if self.army_first { Precedence::ArmyFirst } else { Precedence::Classic }
    }

    pub(crate) fn frame_time(&self) -> Duration {
        Duration::from_secs(1) / self.frame_rate.get().into()
    }

    pub(crate) fn scroll_pixels_a_second(&self) -> u32 {
        150 * (u32::from(self.scroll_speed.get()) + 1)
    }

    /// The place in [`GAME_SPEEDS`] of the speed, or of the next above it.
    pub(crate) fn speed_step(&self) -> usize {
        GAME_SPEEDS.partition_point(|&speed| speed < self.game_speed.get())
    }

    pub(crate) fn set_speed_step(&mut self, step: usize) {
        self.game_speed = Within(GAME_SPEEDS[step.min(GAME_SPEEDS.len() - 1)]);
    }
}
