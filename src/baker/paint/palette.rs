//! The game's palette, and the names by which a drawing asks for its colours.

use std::collections::BTreeMap;
use std::ops::Range;

use formats::palette::{FIRE_CYCLE, RAMP_SHADES, TEAM_SHADES, WATER_CYCLE, team_shade};
use formats::{Palette, Ramp};
use glam::{U8Vec3, Vec3};
use serde::Deserialize;
use strum::VariantArray;

use crate::{BakeError, Files};

pub const SOURCE: &str = "data/art/palette.toml";
const TEAM_NAMES: [&str; 8] = ["red", "blue", "yellow", "green", "purple", "orange", "cyan", "white"];

/// Palette entries that run from dark to light. A drawing numbers its shades from 0 to 10, whatever their count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run(usize);

/// A set of [`Run`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Runs(u32);

impl Run {
    /// The first team's, which a blit moves to the owner's.
    pub const TEAM: Self = Self(Ramp::VARIANTS.len());

    pub fn of(ramp: Ramp) -> Self {
        Self(ramp as usize)
    }

    fn all() -> impl Iterator<Item = Self> {
        (0..Ramp::VARIANTS.len() + TEAM_NAMES.len()).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|run| run.name() == name)
    }

    fn name(self) -> &'static str {
        Ramp::VARIANTS.get(self.0).map_or_else(|| TEAM_NAMES[self.0 - Ramp::VARIANTS.len()], Into::into)
    }

    /// The first index, and how many there are.
    fn span(self) -> (usize, usize) {
        let (first, count) = match Ramp::VARIANTS.get(self.0) {
            Some(ramp) => (ramp.shade(0), RAMP_SHADES),
            None => (team_shade((self.0 - Ramp::VARIANTS.len()) as u8, 0), TEAM_SHADES),
        };
        (first.into(), count.into())
    }

    pub fn indices(self) -> Range<usize> {
        let (first, count) = self.span();
        first..first + count
    }

    /// The colour of a shade, which may lie between two entries.
    pub fn colour(self, palette: &Palette, shade: f32) -> Vec3 {
        let (first, count) = self.span();
        along(count, shade / 10.0, |step| colour_of(palette, first + step))
    }
}

impl Runs {
    pub const ALL: Self = Self(u32::MAX);
    /// All but the teams'.
    pub const RAMPS: Self = Self((1 << Run::TEAM.0) - 1);

    pub fn only(run: Run) -> Self {
        Self(1 << run.0)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn indices(self) -> impl Iterator<Item = usize> {
        Run::all().filter(move |run| self.0 >> run.0 & 1 == 1).flat_map(Run::indices)
    }
}

pub fn colour_of(palette: &Palette, index: usize) -> Vec3 {
    U8Vec3::from(palette.0[index]).as_vec3()
}

/// The colour a fraction of the way through evenly spaced stops.
fn along(stops: usize, fraction: f32, stop: impl Fn(usize) -> Vec3) -> Vec3 {
    let place = fraction.clamp(0.0, 1.0) * (stops - 1) as f32;
    let below = (place as usize).min(stops - 2);
    stop(below).lerp(stop(below + 1), place - below as f32)
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Stop(Vec3);

impl TryFrom<String> for Stop {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        let bits = u32::from_str_radix(&text, 16).ok().filter(|_| text.len() == 6);
        let [_, red, green, blue] = bits.ok_or(format!("`{text}` is not a colour such as 8e1a16"))?.to_be_bytes();
        Ok(Self(U8Vec3::new(red, green, blue).as_vec3()))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    ramps: BTreeMap<String, Vec<Stop>>,
    teams: BTreeMap<String, Vec<Stop>>,
    cycles: BTreeMap<String, Vec<Stop>>,
}

pub fn read(files: &Files) -> Result<Palette, BakeError> {
    let Source { ramps, teams, cycles } = files.toml(SOURCE)?;
    let wide = |cycle: Range<u8>| usize::from(cycle.start)..usize::from(cycle.end);
    let runs = Run::all().map(|run| (run.name(), run.indices()));
    let mut palette = Palette([[0; 3]; 256]);
    for (name, indices) in runs.chain([("ripple", wide(WATER_CYCLE)), ("blaze", wide(FIRE_CYCLE))]) {
        let stops = [&ramps, &teams, &cycles].into_iter().find_map(|table| table.get(name));
        let stops = stops.filter(|stops| stops.len() >= 2);
        let stops = stops.ok_or_else(|| BakeError::in_file(SOURCE, format!("`{name}` needs two colours or more")))?;
        let last = (indices.len() - 1) as f32;
        for (step, entry) in palette.0[indices].iter_mut().enumerate() {
            *entry = along(stops.len(), step as f32 / last, |stop| stops[stop].0).round().as_u8vec3().into();
        }
    }
    Ok(palette)
}
