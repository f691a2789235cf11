//! Turns a sound of any rate and channels into stereo at the mixer's rate.

use crate::{MediaError, RATE, Shape, Sound};

pub type Stereo = [f32; 2];

/// Positions are counted in frames, with this many bits of fraction.
const FRACTION_BITS: u32 = 24;
const WHOLE: u64 = 1 << FRACTION_BITS;
/// Interpolation looks at one frame behind the position and two ahead.
const WINDOW: usize = 4;

pub struct Resampler {
    sound: Box<dyn Sound>,
    pub shape: Shape,
    position: u64,
    step: u64,
    /// Decoded frames. The first is the one before frame `first` of the sound.
    frames: Vec<Stereo>,
    first: u64,
    samples: Vec<i16>,
    /// The position has jumped, and the sound has yet to follow.
    is_adrift: bool,
}

impl Resampler {
    pub fn new(sound: Box<dyn Sound>) -> Self {
        let (shape, frames) = (sound.shape(), vec![[0.0; 2]]);
        let mut resampler =
            Self { sound, shape, position: 0, step: 0, frames, first: 0, samples: Vec::new(), is_adrift: false };
        resampler.set_speed(1.0);
        resampler
    }

    pub fn set_speed(&mut self, speed: f32) {
        self.step = ((u64::from(self.shape.rate) * WHOLE) as f64 * f64::from(speed) / f64::from(RATE)).max(1.0) as u64;
    }

    pub fn frame(&self) -> u64 {
        (self.position >> FRACTION_BITS).min(self.shape.frames)
    }

    pub fn jump(&mut self, frame: u64) {
        self.is_adrift |= self.position != frame * WHOLE;
        self.position = frame * WHOLE;
    }

    /// How many of the mixer's frames are left.
    pub fn remaining(&self) -> u64 {
        self.shape.frames.saturating_mul(WHOLE).saturating_sub(self.position).div_ceil(self.step)
    }

    /// Moves on by so many of the mixer's frames, decoding nothing.
    pub fn skip(&mut self, count: u64) {
        self.position += count * self.step;
        self.is_adrift = true;
    }

    pub fn render(&mut self, out: &mut [Stereo]) -> Result<(), MediaError> {
        self.decode((self.position + out.len() as u64 * self.step) >> FRACTION_BITS)?;
        let start = self.position - self.first * WHOLE;
        self.position += out.len() as u64 * self.step;
        if self.step == WHOLE {
            out.copy_from_slice(&self.frames[(start >> FRACTION_BITS) as usize + 1..][..out.len()]);
            return Ok(());
        }
        for (count, frame) in (0..).zip(out) {
            let at = start + count * self.step;
            let near = &self.frames[(at >> FRACTION_BITS) as usize..][..WINDOW];
            let weights = catmull_rom((at % WHOLE) as u32 as f32 / WHOLE as f32);
            *frame = [0, 1].map(|side| near.iter().zip(weights).map(|(frame, weight)| frame[side] * weight).sum());
        }
        Ok(())
    }

    /// Holds the frames from the position up to `last`, with those that interpolation needs around them.
    fn decode(&mut self, last: u64) -> Result<(), MediaError> {
        let frame = self.frame();
        if std::mem::take(&mut self.is_adrift) {
            self.first = self.sound.seek(frame)?.min(frame);
            self.frames = vec![[0.0; 2]];
        }
        loop {
            let passed = (frame - self.first).min(self.frames.len() as u64);
            self.frames.drain(..passed as usize);
            self.first += passed;
            let needed = (last - self.first) as usize + WINDOW;
            if self.frames.len() >= needed {
                return Ok(());
            }
            self.samples.clear();
            // The first frame held is one early.
            if self.first + self.frames.len() as u64 <= self.shape.frames {
                self.sound.read(&mut self.samples)?;
            }
            if self.samples.is_empty() {
                self.first = frame;
                self.frames.resize((last - frame) as usize + WINDOW, [0.0; 2]);
            }
            self.frames.extend(self.samples.chunks_exact(self.shape.channels.into()).map(to_stereo));
        }
    }
}

/// Channels past the second are shared between the sides.
fn to_stereo(frame: &[i16]) -> Stereo {
    match *frame {
        [only] => [only.into(); 2],
        [left, right] => [left.into(), right.into()],
        _ => {
            let shared = frame[2..].iter().map(|&sample| f32::from(sample)).sum::<f32>() / 2.0;
            [0, 1].map(|side| (f32::from(frame[side]) + shared) * 2.0 / frame.len() as f32)
        }
    }
}

fn catmull_rom(t: f32) -> [f32; WINDOW] {
    [
        t * (-0.5 + t * (1.0 - 0.5 * t)),
        1.0 + t * t * (1.5 * t - 2.5),
        t * (0.5 + t * (2.0 - 1.5 * t)),
        t * t * (0.5 * t - 0.5),
    ]
}
