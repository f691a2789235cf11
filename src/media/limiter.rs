//! Turns the whole mix down just ahead of a peak that would clip.

use crate::Frame;

/// Channels are summed at this fraction of their loudness, so that the sum does not clip before it is limited.
pub const HEADROOM: f32 = 4.0;
/// 1.4 dB under full scale.
const CEILING: f32 = 28_000.0;
const LOOKAHEAD: usize = 64;
/// The share of the way back to full gain that one frame makes up: a quarter of a second does most of it.
const RECOVERY: f32 = 1e-4;

pub struct Limiter {
    delayed: [Frame; LOOKAHEAD],
    next: usize,
    gain: f32,
    /// The gain that the loudest frame ahead needs, the fall in each frame that gets there in time, and the frames
    /// until that one has passed.
    goal: f32,
    fall: f32,
    hold: usize,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { delayed: [[0; 2]; LOOKAHEAD], next: 0, gain: HEADROOM, goal: HEADROOM, fall: 0.0, hold: 0 }
    }
}

impl Limiter {
    pub fn apply(&mut self, frames: &mut [Frame]) {
        for frame in frames {
            let peak = f32::from(frame[0].unsigned_abs().max(frame[1].unsigned_abs()));
            if peak * self.goal > CEILING {
                self.goal = CEILING / peak;
                self.fall = self.fall.max((self.gain - self.goal) / LOOKAHEAD as f32);
                self.hold = 2 * LOOKAHEAD;
            }
            if self.hold > 0 {
                self.hold -= 1;
                self.gain = (self.gain - self.fall).max(self.goal);
            } else if self.gain < HEADROOM {
                self.gain += (HEADROOM - self.gain) * RECOVERY;
                (self.goal, self.fall) = (self.gain, 0.0);
            }
            let oldest = std::mem::replace(&mut self.delayed[self.next % LOOKAHEAD], *frame);
            self.next = (self.next + 1) % LOOKAHEAD;
            *frame = oldest.map(|sample| (f32::from(sample) * self.gain) as i16);
        }
    }
}
