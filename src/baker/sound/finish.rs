//! What is done to a whole sound: its echo and its level.

use super::RATE;
use crate::noise::{fraction, hash};

const REFLECTIONS_A_SECOND: f32 = 900.0;
/// The ear judges loudness over about a tenth of a second.
const WINDOW: usize = RATE as usize / 10;
/// Peaks are rounded off to stay under this.
const CEILING: f32 = 0.85;
/// A tail is cut where it falls under this, which is 60 dB below full scale.
const FAINTEST: f32 = 0.001;
const LAST_FADE: usize = 256;

/// Adds scattered reflections, duller than the sound, that die away over a time.
pub fn echoed(dry: &[f32], time: f32, strength: f32) -> Vec<f32> {
    let (span, count) = (time * RATE as f32, (time * REFLECTIONS_A_SECOND) as i32);
    let dull = |level: &mut f32, sample: &f32| {
        *level += (sample - *level) * 0.45;
        Some(*level)
    };
    let (dulled, mut wet): (Vec<f32>, _) = (dry.iter().scan(0.0, dull).collect(), dry.to_vec());
    wet.resize(dry.len() + span as usize + 1, 0.0);
    for index in 0..count {
        let lateness = 0.02 + 0.98 * (index as f32 + fraction(hash(index, 0, 0))) / count as f32;
        let sign = (fraction(hash(index, 1, 0)) - 0.5).signum();
        let gain = sign * strength * (10.0 / count as f32).sqrt() * (-5.0 * lateness).exp();
        wet[(lateness * span) as usize..].iter_mut().zip(&dulled).for_each(|(sum, sample)| *sum += sample * gain);
    }
    wet
}

/// Brings the loudest moment to a level in decibels. Gives nothing for silence.
pub fn levelled(mix: &[f32], level: f32) -> Option<Vec<i16>> {
    let power = |start: usize| mix[start..].iter().take(WINDOW).map(|sample| sample * sample).sum::<f32>();
    let loudest = (0..mix.len()).step_by(WINDOW / 4).map(power).fold(0.0, f32::max) / WINDOW as f32;
    let gain = 10f32.powf(level / 20.0) / loudest.sqrt();
    let end = mix.iter().rposition(|sample| sample.abs() * gain > FAINTEST)?;
    let finish = |(index, sample): (usize, &f32)| {
        let fade = (end - index).min(LAST_FADE) as f32 / LAST_FADE as f32;
        ((sample * gain / CEILING).tanh() * CEILING * fade * 32767.0) as i16
    };
    Some(mix[..end].iter().enumerate().map(finish).collect())
}
