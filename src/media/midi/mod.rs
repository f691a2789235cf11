//! A MIDI file, played on an emulated FM chip.

mod bank;
mod channel;
mod chip;
mod hall;
mod song;
mod synthesiser;

use std::sync::Arc;

pub use self::bank::{Bank, BankError};
use self::hall::Hall;
pub(crate) use self::song::LARGEST_SONG;
use self::song::{Event, Song};
use self::synthesiser::{DRUM_CHANNEL, Synthesiser};
use crate::limiter::Limiter;
use crate::{MediaError, RATE, Shape, Sound};

/// Vibrato and sweeps of pitch move on once in so many frames.
const CONTROL_FRAMES: u64 = 256;
/// The last frames fade, so that a note which is cut off does not click.
const ENDING_FRAMES: u64 = 512;
/// A seek looks back this many frames for notes that still sound.
const LONGEST_HELD: u64 = 8 * RATE as u64;
/// The chip's numbers to the limiter's.
const GAIN: f32 = 0.7;
/// Keeps whatever dies away clear of the tiny numbers that processors are slow at.
const FLOOR: f32 = 1e-6;

pub struct Midi {
    song: Song,
    bank: Arc<Bank>,
    synthesiser: Synthesiser,
    hall: Hall,
    limiter: Limiter,
    frame: u64,
    next_event: usize,
}

impl Midi {
    pub fn open(bytes: &[u8], bank: Arc<Bank>) -> Result<Self, MediaError> {
        let (song, synthesiser) = (Song::parse(bytes)?, Synthesiser::new(bank.clone()));
        let (hall, limiter) = (Hall::default(), Limiter::default());
        let midi = Self { song, bank, synthesiser, hall, limiter, frame: 0, next_event: 0 };
        midi.shape().within_limits().map(|_| midi)
    }

    /// How many notes it strikes.
    pub fn notes(&self) -> usize {
        self.song.events.iter().filter(|event| event.strikes()).count()
    }
}

impl Sound for Midi {
    fn shape(&self) -> Shape {
        Shape { rate: RATE, channels: 2, frames: self.song.frames }
    }

    fn read(&mut self, samples: &mut Vec<i16>) -> Result<(), MediaError> {
        let due = |event: &&Event| u64::from(event.frame) <= self.frame;
        while let Some(event) = self.song.events.get(self.next_event).filter(due) {
            self.synthesiser.obey(event.channel, event.message, self.frame);
            self.next_event += 1;
        }
        if self.frame.is_multiple_of(CONTROL_FRAMES) {
            self.synthesiser.tend(self.frame);
        }
        let next = self.song.events.get(self.next_event).map_or(self.song.frames, |event| event.frame.into());
        let (start, end) = (samples.len(), next.min((self.frame + 1).next_multiple_of(CONTROL_FRAMES)));
        samples.resize(start + 2 * (end - self.frame) as usize, 0);
        let frames = samples[start..].as_chunks_mut().0;
        for (frame, number) in frames.iter_mut().zip(self.frame..) {
            let gain = (self.song.frames - number).min(ENDING_FRAMES) as u32 as f32 * (GAIN / ENDING_FRAMES as f32);
            *frame = self.hall.around(self.synthesiser.render()).map(|side| (side * gain) as i16);
        }
        self.limiter.apply(frames);
        self.frame = end;
        Ok(())
    }

    /// Instruments and controllers are set as they would be by then. Notes that are being held are struck again.
    fn seek(&mut self, frame: u64) -> Result<u64, MediaError> {
        self.synthesiser = Synthesiser::new(self.bank.clone());
        self.frame = frame.min(self.song.frames);
        self.next_event = self.song.events.partition_point(|event| u64::from(event.frame) < self.frame);
        let may_be_held = |event: &Event| {
            usize::from(event.channel) != DRUM_CHANNEL && self.frame - u64::from(event.frame) < LONGEST_HELD
        };
        for event in self.song.events[..self.next_event].iter().filter(|event| !event.strikes() || may_be_held(event)) {
            self.synthesiser.obey(event.channel, event.message, event.frame.into());
        }
        Ok(self.frame)
    }
}
