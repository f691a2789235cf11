//! A little reverberation: four echoes that feed each other.

use super::FLOOR;

/// In frames, with no common factor.
const ECHOES: [usize; 4] = [2423, 3109, 3889, 4787];
/// Two short loops ahead of them blur each attack.
const BLURS: [usize; 2] = [241, 617];
/// What is left after each round: it dies away in about a second and a half.
const PERSISTENCE: f32 = 0.7;
const BRIGHTNESS: f32 = 0.45;
const WETNESS: f32 = 0.18;
/// What lies under about 200 Hz is kept dry, since it would boom on some notes and not on others.
const BASS: f32 = 0.03;

struct Delay {
    samples: Box<[f32]>,
    next: usize,
}

impl Delay {
    fn new(frames: usize) -> Self {
        Self { samples: vec![0.0; frames].into(), next: 0 }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.next]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.next] = sample;
        self.next = if self.next + 1 == self.samples.len() { 0 } else { self.next + 1 };
    }
}

pub struct Hall {
    blurs: [Delay; 2],
    echoes: [Delay; 4],
    dulled: [f32; 4],
    bass: f32,
}

impl Default for Hall {
    fn default() -> Self {
        Self { blurs: BLURS.map(Delay::new), echoes: ECHOES.map(Delay::new), dulled: [0.0; 4], bass: 0.0 }
    }
}

impl Hall {
    pub fn around(&mut self, [left, right]: [f32; 2]) -> [f32; 2] {
        let middle = (left + right) / 2.0;
        self.bass += (middle + FLOOR - self.bass) * BASS;
        let input = self.blurs.iter_mut().fold(middle - self.bass + 2.0 * FLOOR, |sample, blur| {
            let (old, kept) = (blur.oldest(), sample + 0.6 * blur.oldest());
            blur.push(kept);
            old - 0.6 * kept
        });
        for (dulled, echo) in self.dulled.iter_mut().zip(&self.echoes) {
            *dulled += (echo.oldest() - *dulled) * BRIGHTNESS;
        }
        let [a, b, c, d] = self.dulled;
        let mixed = [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d];
        self.echoes.iter_mut().zip(mixed).for_each(|(echo, fed)| echo.push(input + fed * (PERSISTENCE / 2.0)));
        [left + (a - c) * WETNESS, right + (b - d) * WETNESS]
    }
}
