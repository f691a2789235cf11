//! One strand of a sound: a source, through filters, under an envelope.

use std::f32::consts::{PI, TAU};

use super::{RATE, Setting, seconds};
use crate::noise::{fraction, hash};
use crate::script::{Fault, Words, number};

const STEP: f32 = 1.0 / RATE as f32;
const HIGHEST: f32 = 0.46 * RATE as f32;
/// A layer falls by this power of e, which is 48 dB, before it ends.
const FALL: f32 = 5.5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Tone,
    Saw,
    Noise,
}

/// A frequency at the start and at the end.
#[derive(Clone, Copy)]
struct Glide([f32; 2]);

impl Glide {
    /// `440`, or `440:220`.
    fn read(words: &mut Words) -> Result<Self, Fault> {
        let ends = words.pair(':')?.to_array();
        if ends.iter().all(|&end| end > 0.0) { Ok(Self(ends)) } else { Err("a frequency must be above 0".into()) }
    }

    fn at(self, progress: f32) -> f32 {
        self.0[0] * (self.0[1] / self.0[0]).powf(progress)
    }
}

pub struct Layer {
    source: Source,
    setting: Setting,
    length: f32,
    rise: f32,
    hold: f32,
    pitch: Glide,
    /// The seconds in which a glide gets most of its way. With none it takes the whole length.
    settle: Option<f32>,
    /// Multiples of the pitch. Later ones are fainter, and die sooner.
    partials: Vec<f32>,
    /// Each with its sharpness. What passes through them is summed.
    bands: Vec<(Glide, f32)>,
    /// Times a second, and depth: of pitch, and of loudness.
    wobble: [f32; 2],
    flutter: [f32; 2],
}

impl Layer {
    pub(super) fn read(source: &str, mut words: Words, setting: Setting) -> Result<Self, Fault> {
        let source = match source {
            "tone" => Source::Tone,
            "saw" => Source::Saw,
            "noise" => Source::Noise,
            _ => return Err(format!("`{source}` is not tone, saw, noise, play or repeat")),
        };
        let pitch = if source == Source::Noise { Glide([1.0; 2]) } else { Glide::read(&mut words)? };
        let (partials, bands, wobble, flutter) = (vec![1.0], Vec::new(), [0.0; 2], [0.0; 2]);
        let (length, rise, hold, settle) = (0.1, 0.001, 0.0, None);
        let mut layer = Self { source, setting, length, rise, hold, pitch, settle, partials, bands, wobble, flutter };
        while let Some(option) = words.next() {
            match option.as_str() {
                "fall" => layer.length = seconds(&mut words)?,
                "rise" => layer.rise = seconds(&mut words)?,
                "hold" => layer.hold = seconds(&mut words)?,
                "settle" => layer.settle = Some(seconds(&mut words)?),
                "partials" => {
                    layer.partials = words.word("a list")?.split(',').map(number).collect::<Result<_, _>>()?
                }
                "band" => layer.bands.push((Glide::read(&mut words)?, words.number()?.max(0.1))),
                "wobble" => layer.wobble = [words.number()?, words.number()?],
                "flutter" => layer.flutter = [words.number()?, words.number()?],
                _ => layer.setting.read(&option, &mut words)?,
            }
        }
        layer.length += layer.rise + layer.hold;
        Ok(layer)
    }

    /// Its peak is its gain, whatever the filters took.
    pub fn add_to(&self, mix: &mut Vec<f32>) {
        let (samples, start) = (self.render(), (self.setting.start / STEP) as usize);
        let peak = samples.iter().fold(f32::MIN_POSITIVE, |peak, sample| sample.abs().max(peak));
        mix.resize(mix.len().max(start + samples.len()), 0.0);
        mix[start..].iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample / peak * self.setting.gain);
    }

    fn render(&self) -> Vec<f32> {
        let Setting { seed, scale, .. } = self.setting;
        let chance = |index: i32, strand: i32| 2.0 * fraction(hash(seed, index, strand)) - 1.0;
        let (mut turns, mut filters) = (0.0f64, vec![Filter::default(); self.bands.len()]);
        let sample = |index: i32| {
            let time = index as f32 * STEP;
            let progress = self.settle.map_or(time / self.length, |settle| 1.0 - (-time / settle.max(STEP)).exp());
            let fallen = ((time - self.rise - self.hold) / (self.length - self.rise - self.hold).max(STEP)).max(0.0);
            let wobble = 1.0 + self.wobble[1] * (TAU * (self.wobble[0] * time + chance(0, 1))).sin();
            let pitch = self.pitch.at(progress) * scale * wobble;
            turns += f64::from(pitch * STEP);
            let partial = |(order, &multiple): (u8, &f32)| {
                let (order, phase) = (f32::from(order), (turns * f64::from(multiple)).fract() as f32);
                if pitch * multiple > HIGHEST { 0.0 } else { (TAU * phase).sin() * (-order * (0.2 + fallen)).exp() }
            };
            let raw = match self.source {
                Source::Tone => (0..=u8::MAX).zip(&self.partials).map(partial).sum(),
                Source::Saw => saw(turns.fract() as f32, pitch * STEP),
                Source::Noise => chance(index, 0),
            };
            let through = |(filter, &(centre, sharpness)): (&mut Filter, &(Glide, f32))| {
                filter.band(raw, (centre.at(progress) * scale).clamp(1.0, HIGHEST), sharpness)
            };
            let filtered =
                if filters.is_empty() { raw } else { filters.iter_mut().zip(&self.bands).map(through).sum() };

            let flicks = time * self.flutter[0];
            let [last, next] = [0, 1].map(|ahead| chance(flicks as i32 + ahead, 2));
            let flutter = (self.flutter[1] * 2.0 * (last + (next - last) * flicks.fract())).exp();
            let risen = ((time / self.rise.max(STEP)).min(1.0) * PI / 2.0).sin().powi(2);
            filtered * flutter * risen * ((-FALL * fallen).exp() - (-FALL).exp())
        };
        (0..(self.length / STEP) as i32).map(sample).collect()
    }
}

/// With its jump rounded over one sample each way, which keeps overtones from folding back.
fn saw(phase: f32, step: f32) -> f32 {
    let rounding = |distance: f32| (1.0 - distance / step).max(0.0).powi(2);
    2.0 * phase - 1.0 + rounding(phase) - rounding(1.0 - phase)
}

/// A state-variable filter, which stays stable while its frequency moves.
#[derive(Clone, Default)]
struct Filter([f32; 2]);

impl Filter {
    fn band(&mut self, input: f32, centre: f32, sharpness: f32) -> f32 {
        let (gain, [band, low]) = ((PI * centre * STEP).tan(), self.0);
        let passed = (band + gain * (input - low)) / (1.0 + gain * (gain + 1.0 / sharpness));
        self.0 = [2.0 * passed - band, low + 2.0 * gain * passed];
        passed / sharpness
    }
}
