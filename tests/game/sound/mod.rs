//! Sound, from files and the mixer up to what a player hears.

mod corpus;
mod devices;
mod files;
mod in_play;
mod music;

use std::f64::consts::TAU;
use std::sync::Arc;
use std::time::Duration;

use formats::wave::WaveFormat;
use media::{Bank, Bus, Device, Frame, MediaError, Player, RATE, Sound, Source};
use platform::Tape;

/// Ten seconds at 48 kHz: 300 Hz in the first, and 50 more in each one after. Made by ffmpeg's `aevalsrc`.
const STEPS: &[u8] = include_bytes!("../../fixtures/steps.ogg");

fn bank() -> Arc<Bank> {
    Arc::new(Bank::parse(&crate::player::library().files.text("data/instruments.txt").unwrap()).unwrap())
}

fn open(bytes: &[u8]) -> Result<Box<dyn Sound>, MediaError> {
    thread_local!(static BANK: Arc<Bank> = bank());
    BANK.with(|bank| media::open(&Source::Inflated(bytes.into()), bank))
}

fn samples_of(sound: &mut dyn Sound) -> Result<Vec<i16>, MediaError> {
    let mut all = Vec::new();
    let take = |samples: &[i16]| {
        all.extend(samples);
        Ok(())
    };
    media::pour(sound, take, |error| error).map(|()| all)
}

fn sine(hertz: f64, rate: u32, seconds: f64) -> Vec<i16> {
    let count = (seconds * f64::from(rate)) as u32;
    (0..count).map(|index| (16_000.0 * (TAU * hertz * f64::from(index) / f64::from(rate)).sin()) as i16).collect()
}

fn wave_file(samples: &[i16], rate: u32) -> Vec<u8> {
    let mut file = WaveFormat::pcm(rate, 1).file_header(2 * samples.len() as u32);
    file.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    file
}

fn playing(tape: &Tape, file: &[u8]) -> Player {
    let mut player = tape.mixer.open(open(file).unwrap(), Bus::Effects);
    player.play();
    player
}

fn record(tape: &mut Tape, seconds: f64) -> Vec<Frame> {
    tape.recording = Some(Vec::new());
    tape.run(Duration::from_secs_f64(seconds));
    tape.recording.take().unwrap()
}

fn peak(frames: &[Frame]) -> u16 {
    frames.as_flattened().iter().map(|sample| sample.unsigned_abs()).max().unwrap_or(0)
}

/// In decibels of full scale.
fn level(frames: &[Frame], side: usize) -> f64 {
    let power: f64 = frames.iter().map(|frame| (f64::from(frame[side]) / 32768.0).powi(2)).sum();
    10.0 * (power / frames.len() as f64).log10()
}

/// How much of one frequency the left side holds, by Goertzel's method.
fn strength(frames: &[Frame], hertz: f64) -> f64 {
    let (turn, mut last, mut before) = (2.0 * (TAU * hertz / f64::from(RATE)).cos(), 0.0, 0.0);
    for (index, frame) in frames.iter().enumerate() {
        let taper = index.min(frames.len() - index) as f64;
        (before, last) = (last, f64::from(frame[0]) * taper + turn * last - before);
    }
    last * last + before * before - turn * last * before
}

/// How far from a frequency, in cents, the strongest one within a tone of it lies.
fn cents_from(frames: &[Frame], hertz: f64) -> i32 {
    let strength = |cents: i32| strength(frames, hertz * (f64::from(cents) / 1200.0).exp2()) as u128;
    let rough = (-200..=200).step_by(25).max_by_key(|&cents| strength(cents)).unwrap();
    (rough - 15..=rough + 15).step_by(3).max_by_key(|&cents| strength(cents)).unwrap()
}

fn hertz_of(key: u8) -> f64 {
    440.0 * ((f64::from(key) - 69.0) / 12.0).exp2()
}
