//! Translucency by palette-to-palette tables.

use std::ops::RangeInclusive;

use formats::palette::{FIRE_CYCLE, RAMP_SHADES, TEAM_BASE, TEAM_SHADES, WATER_CYCLE};
use formats::{Palette, Ramp, Rgb};

use crate::{Canvas, Rect};

/// For each palette entry, the entry that shows it through something: a shadow, smoke, the night.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tint(pub [u8; 256]);

impl Tint {
    /// Maps each colour to the nearest that neither cycles nor belongs to another team.
    pub fn nearest(palette: &Palette, change: impl Fn(Rgb) -> Rgb) -> Self {
        Self::choose(palette, change, |entry| (0..=WATER_CYCLE.start - 1).chain(ramp_of(entry)))
    }

    /// Maps each colour to a shade of its own ramp, which keeps textures clean. Suits light and shadow.
    pub fn within_ramps(palette: &Palette, change: impl Fn(Rgb) -> Rgb) -> Self {
        Self::choose(palette, change, ramp_of)
    }

    /// What is seen through a film of one colour; `opacity` is out of 256.
    pub fn film(palette: &Palette, colour: Rgb, opacity: u16) -> Self {
        let mix = |under: u8, over: u8| {
            (u32::from(under) * (256 - u32::from(opacity.min(256))) + u32::from(over) * u32::from(opacity.min(256)))
                / 256
        };
        Self::nearest(palette, |under| std::array::from_fn(|part| mix(under[part], colour[part]) as u8))
    }

    /// Darker or lighter, within ramps; `light` is out of 256.
    pub fn lit(palette: &Palette, light: u16) -> Self {
        Self::within_ramps(palette, |colour| {
            colour.map(|part| (u32::from(part) * u32::from(light) / 256).min(255) as u8)
        })
    }

    fn choose<I: Iterator<Item = u8>>(palette: &Palette, change: impl Fn(Rgb) -> Rgb, among: impl Fn(u8) -> I) -> Self {
        Self(std::array::from_fn(|entry| {
            let wanted = change(palette.0[entry]);
            among(entry as u8).min_by_key(|&other| distance(wanted, palette.0[usize::from(other)])).unwrap_or(0)
        }))
    }

    #[inline(always)]
    pub fn of(&self, entry: u8) -> u8 {
        self.0[usize::from(entry)]
    }

    /// Tints a run of pixels.
    #[inline]
    pub fn apply(&self, pixels: &mut [u8]) {
        let (words, rest) = pixels.as_chunks_mut::<8>();
        for word in words {
            word.iter_mut().for_each(|pixel| *pixel = self.of(*pixel));
        }
        rest.iter_mut().for_each(|pixel| *pixel = self.of(*pixel));
    }
}

/// The entries of the same material. The cycling ones fall back on the ramp that they resemble.
fn ramp_of(entry: u8) -> RangeInclusive<u8> {
    let (first, shades) = match entry {
        0 => (0, 1),
        _ if WATER_CYCLE.contains(&entry) => (Ramp::Water.shade(0), RAMP_SHADES),
        _ if FIRE_CYCLE.contains(&entry) => (Ramp::Flame.shade(0), RAMP_SHADES),
        TEAM_BASE.. => (entry - (entry - TEAM_BASE) % TEAM_SHADES, TEAM_SHADES),
        _ => (entry - (entry - 1) % RAMP_SHADES, RAMP_SHADES),
    };
    first..=first + (shades - 1)
}

/// Weighted as the eye weighs red, green and blue.
#[inline(always)]
fn distance(a: Rgb, b: Rgb) -> u32 {
    let square = |part: usize| u32::from(a[part].abs_diff(b[part])).pow(2);
    3 * square(0) + 4 * square(1) + 2 * square(2)
}

impl Canvas<'_> {
    pub fn tint(&mut self, area: Rect, tint: &Tint) {
        self.rows(area).for_each(|(_, row)| tint.apply(row));
    }
}
