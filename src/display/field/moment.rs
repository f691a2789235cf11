//! What every part of a frame is composed from.

use rules::Rules;

use super::art::Art;
use super::census::Census;
use crate::lookout::Lookout;
use crate::projection::heading;

#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub lookout: Lookout<'a>,
    pub rules: &'a Rules,
    pub art: &'a Art,
    pub census: &'a Census,
    /// The ticks observed so far.
    pub tick: u32,
    /// How far from the tick before to this one, out of 256.
    pub fraction: u8,
}

impl<'a> Moment<'a> {
    pub fn new(lookout: Lookout<'a>, art: &'a Art, census: &'a Census, tick: u32, fraction: u8) -> Self {
        Self { lookout, rules: lookout.battle.rules(), art, census, tick, fraction }
    }

    /// The pixels that the wind carries smoke in a tick.
    pub fn wind(&self) -> [f32; 2] {
        heading(self.lookout.battle.wind().toward).map(|part| part * 1.3)
    }

    /// The ticks since a given one.
    pub fn age(&self, born: u32) -> f32 {
        self.tick.wrapping_sub(born) as f32 + f32::from(self.fraction) / 256.0
    }

    /// A count that rises every few ticks, and is out of step with that of another `seed`.
    pub fn beat(&self, ticks: u32, seed: u32) -> usize {
        (self.tick.wrapping_add(seed % 1024 * 7) / ticks) as usize
    }

    /// The frame of a flag of [`Art::standard`] or [`Art::rally`], which flies with the wind.
    pub fn flag_frame(&self, seed: u32) -> usize {
        8 * usize::from(self.wind()[0] < -0.1) + self.beat(2, seed) % 8
    }
}
