//! The OPL3 chip, spoken to in keys and decibels.

use oplon::{ChannelPatch, OPL_NATIVE_RATE, OpPatch, Opl2};

use super::FLOOR;
use crate::RATE;

pub const VOICES: usize = oplon::OPL3_CHANNELS;
const DECIBELS_A_STEP: f32 = 0.75;
const QUIETEST: u8 = 63;
/// Each side takes this share of the other, since the chip itself pans all the way or not at all.
const BLEED: f32 = 0.25;
/// FM leaves a steady offset. Following it at this pace takes away what lies under 20 Hz, as a card's capacitor did.
const SETTLING: f32 = 0.003;

pub struct Chip {
    opl: Opl2,
    offset: [f32; 2],
}

impl Chip {
    pub fn new() -> Self {
        let mut opl = Opl2::new(RATE);
        opl.set_opl3_enabled(true);
        Self { opl, offset: [0.0; 2] }
    }

    /// Positive `dulling` takes overtones away, and negative adds them.
    pub fn load(&mut self, voice: usize, mut patch: ChannelPatch, attenuation: f32, dulling: f32) {
        patch.modulator.tl = lowered(patch.modulator.tl, if patch.additive { attenuation } else { dulling });
        patch.carrier.tl = lowered(patch.carrier.tl, attenuation);
        if patch.carrier.tl == QUIETEST {
            // The quietest level can still be heard, and an attack that never begins cannot.
            (patch.modulator.attack, patch.carrier.attack) = (0, 0);
        }
        self.opl.set_patch(voice, &patch);
    }

    /// A key may lie between semitones.
    pub fn tune(&mut self, voice: usize, key: f32) {
        let hertz = 440.0 * ((key - 69.0) / 12.0).exp2();
        let number = (hertz * (1 << 20) as f32 / OPL_NATIVE_RATE as f32) as u32;
        // The lowest octave that holds the number keeps the most of its ten bits.
        let octave = (u32::BITS - (number >> 10).leading_zeros()).min(7);
        self.opl.set_frequency(
            voice,
            (number.saturating_add(1 << octave >> 1) >> octave).min(1023) as u16,
            octave as u8,
        );
    }

    pub fn strike(&mut self, voice: usize, [left, right]: [bool; 2]) {
        self.opl.set_pan(voice, left, right);
        self.opl.key_on(voice);
    }

    pub fn release(&mut self, voice: usize) {
        self.opl.key_off(voice);
    }

    /// Ends a note within a few milliseconds.
    pub fn damp(&mut self, voice: usize) {
        let operator = OpPatch { tl: QUIETEST, release: 15, ..OpPatch::default() };
        self.opl
            .set_patch(voice, &ChannelPatch { modulator: operator, carrier: operator, feedback: 0, additive: false });
        self.opl.key_off(voice);
    }

    pub fn render(&mut self) -> [f32; 2] {
        let (left, right) = self.opl.render_frame();
        let bled = (right - left) as f32 * BLEED;
        let sides = [left as f32 + bled, right as f32 - bled];
        self.offset = [0, 1].map(|side| self.offset[side] + (sides[side] + FLOOR - self.offset[side]) * SETTLING);
        [0, 1].map(|side| sides[side] - self.offset[side])
    }
}

fn lowered(level: u8, decibels: f32) -> u8 {
    ((f32::from(level) + decibels / DECIBELS_A_STEP).round() as u8).min(QUIETEST)
}

/// Roughly the frames in which an envelope falls so far, at one of the chip's rates.
pub fn frames_to_fall(decibels: f32, rate: u8) -> u64 {
    const SLOWEST_DECIBELS_A_SECOND: f32 = 1.6;
    (decibels.max(0.0) / SLOWEST_DECIBELS_A_SECOND * RATE as f32) as u64 >> rate
}
