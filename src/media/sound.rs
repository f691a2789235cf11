//! What the mixer plays: anything that gives samples piece by piece.

use std::io;
use std::time::Duration;

use formats::wave::{self, WaveError};

use crate::codebooks::LARGEST_CODEBOOKS;
use crate::midi::LARGEST_SONG;

const MOST_MINUTES: u64 = 120;

#[derive(Debug, thiserror::Error)]
pub enum MediaError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("not a WAV, Ogg Vorbis or MIDI file")]
    Foreign,
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error(transparent)]
    Format(#[from] WaveError),
    #[error("the sound lasts longer than {MOST_MINUTES} minutes")]
    TooLong,
    #[error("a MIDI file may hold {LARGEST_SONG} bytes at most")]
    SongTooLarge,
    #[error("the Ogg file holds a codec other than Vorbis")]
    NotVorbis,
    #[error("its codebooks hold more than {LARGEST_CODEBOOKS} numbers")]
    CodebooksTooLarge,
}

impl MediaError {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// A frame is one sample of each channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Frames a second.
    pub rate: u32,
    pub channels: u16,
    pub frames: u64,
}

impl Shape {
    pub fn length(self) -> Duration {
        self.time_of(self.frames)
    }

    pub fn time_of(self, frame: u64) -> Duration {
        Duration::from_secs(frame) / self.rate
    }

    /// The nearest frame, or the end.
    pub fn frame_at(self, time: Duration) -> u64 {
        ((time.as_secs_f64() * f64::from(self.rate)).round() as u64).min(self.frames)
    }

    pub(crate) fn within_limits(self) -> Result<Self, MediaError> {
        wave::check_limits(self.rate, self.channels)?;
        if self.length() > Duration::from_mins(MOST_MINUTES) { Err(MediaError::TooLong) } else { Ok(self) }
    }
}

/// It is read on the audio thread. Whoever reads it cuts it, or pads it with silence, to the length of its shape.
pub trait Sound: Send {
    fn shape(&self) -> Shape;

    /// Appends the next few frames with their channels interleaved, or nothing at the end.
    fn read(&mut self, samples: &mut Vec<i16>) -> Result<(), MediaError>;

    /// Goes to a frame, or to one shortly before it, and says which.
    fn seek(&mut self, frame: u64) -> Result<u64, MediaError>;
}

/// A clock for a film that has no sound.
pub struct Silence(pub Duration);

impl Sound for Silence {
    fn shape(&self) -> Shape {
        let endless = Shape { rate: crate::RATE, channels: 1, frames: u64::MAX };
        Shape { frames: endless.frame_at(self.0), ..endless }
    }

    fn read(&mut self, _: &mut Vec<i16>) -> Result<(), MediaError> {
        Ok(())
    }

    fn seek(&mut self, frame: u64) -> Result<u64, MediaError> {
        Ok(frame)
    }
}
