//! Every open sound, shared between the program and the output that plays them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use strum::EnumCount;

use crate::limiter::{HEADROOM, Limiter};
use crate::resampler::Resampler;
use crate::voice::Voice;
use crate::{Mode, Player, Sound};

/// Frames a second.
pub const RATE: u32 = 44_100;

/// Left and right.
pub type Frame = [i16; 2];

/// A group of sounds under one volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount)]
pub enum Bus {
    Effects,
    Music,
    Film,
}

/// What has become of the device that the mix goes to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Output {
    #[default]
    Open,
    /// Closed for a while: every sound waits where it is.
    Asleep,
    /// There is none, or no longer: every sound goes on unheard.
    Lost,
}

#[derive(Default)]
pub(crate) struct Desk {
    /// By channel.
    pub voices: Vec<Option<Voice>>,
    volumes: [Option<f32>; Bus::COUNT],
    limiter: Limiter,
    output: Output,
    /// All the time that has been skipped, so that no part of a frame is dropped.
    skipped: Duration,
}

/// Clones are handles on the same mixer.
#[derive(Clone, Default)]
pub struct Mixer(Arc<Mutex<Desk>>);

/// What a program calls.
impl Mixer {
    pub fn open(&self, sound: Box<dyn Sound>, bus: Bus) -> Player {
        let voices = &mut self.desk().voices;
        let channel = voices.iter().position(Option::is_none).unwrap_or(voices.len());
        voices.resize_with(voices.len().max(channel + 1), || None);
        voices[channel] = Some(Voice::new(Resampler::new(sound), bus));
        Player::new(self.clone(), channel)
    }

    /// It starts at 1. Nothing is decoded for a bus at 0.
    pub fn set_volume(&self, bus: Bus, volume: f32) {
        self.desk().volumes[bus as usize] = Some(volume);
    }

    pub fn output(&self) -> Output {
        self.desk().output
    }

    pub(crate) fn desk(&self) -> MutexGuard<'_, Desk> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What an output calls. It fills each playing channel, sums them and masters the sum.
impl Mixer {
    pub fn set_output(&self, output: Output) {
        self.desk().output = output;
    }

    /// Whether each channel plays.
    pub fn playing(&self) -> Vec<bool> {
        self.desk().voices.iter().map(|voice| voice.as_ref().is_some_and(|it| it.mode == Mode::Playing)).collect()
    }

    /// Writes a channel's next frames over silence.
    pub fn fill(&self, channel: usize, silence: &mut [Frame]) {
        let desk = &mut *self.desk();
        if let Some(Some(voice)) = desk.voices.get_mut(channel) {
            voice.fill(silence, desk.volumes[voice.bus as usize].unwrap_or(1.0) / HEADROOM);
        }
    }

    pub fn master(&self, sum: &mut [Frame]) {
        self.desk().limiter.apply(sum);
    }

    /// Lets time pass with nobody listening.
    pub fn skip(&self, time: Duration) {
        let mut desk = self.desk();
        let before = frames_in(desk.skipped);
        desk.skipped += time;
        let frames = frames_in(desk.skipped) - before;
        desk.voices.iter_mut().flatten().for_each(|voice| voice.skip(frames));
    }
}

/// The mixer's whole frames in a time.
pub fn frames_in(time: Duration) -> u64 {
    (time * RATE).as_secs()
}
