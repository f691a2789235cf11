//! The device that plays a sound through the mixer.

use std::time::Duration;

use crate::voice::Voice;
use crate::{Device, Mixer, Mode, Notice, Status, frames_in};

pub struct Player {
    mixer: Mixer,
    channel: usize,
}

impl Player {
    pub(crate) fn new(mixer: Mixer, channel: usize) -> Self {
        Self { mixer, channel }
    }

    /// A loudness from 0 to 1, and a place from -1 at the left to 1 at the right.
    pub fn place(&mut self, loudness: f32, pan: f32) {
        let sides = [1.0 - pan, 1.0 + pan].map(|side| loudness * side.clamp(0.0, 2.0).sqrt());
        self.with(|voice| voice.sides = sides);
    }

    /// 2 is twice as fast, and an octave higher.
    pub fn set_speed(&mut self, speed: f32) {
        self.with(|voice| voice.resampler.set_speed(speed));
    }

    /// A sound that repeats never ends.
    pub fn set_repeating(&mut self, repeats: bool) {
        self.with(|voice| voice.repeats = repeats);
    }

    /// Moves to a level from 0 to 1 over a time. A sound that fades to 0 ends there.
    pub fn fade(&mut self, goal: f32, time: Duration) {
        self.with(|Voice { fade, .. }| {
            if time.is_zero() {
                fade.level = goal;
            }
            (fade.goal, fade.pace) = (goal, (goal - fade.level).abs() / frames_in(time).max(1) as f32);
        });
    }

    fn with<T>(&self, act: impl FnOnce(&mut Voice) -> T) -> T {
        act(self.mixer.desk().voices[self.channel].as_mut().expect("a player keeps its channel until it is dropped"))
    }
}

impl Device for Player {
    fn play(&mut self) {
        self.with(|voice| {
            if voice.resampler.remaining() == 0 {
                voice.resampler.jump(0);
            }
            (voice.mode, voice.notice) = (Mode::Playing, None);
        });
    }

    fn pause(&mut self) {
        self.with(|voice| {
            if voice.mode == Mode::Playing {
                voice.mode = Mode::Paused;
            }
        });
    }

    fn stop(&mut self) {
        self.with(|voice| {
            voice.mode = Mode::Stopped;
            voice.resampler.jump(0);
        });
    }

    fn seek(&mut self, position: Duration) {
        self.with(|Voice { resampler, .. }| resampler.jump(resampler.shape.frame_at(position)));
    }

    fn status(&self) -> Status {
        self.with(|Voice { resampler, mode, .. }| Status {
            mode: *mode,
            position: resampler.shape.time_of(resampler.frame()),
            length: resampler.shape.length(),
        })
    }

    fn take_notice(&mut self) -> Option<Notice> {
        self.with(|voice| voice.notice.take())
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.mixer.desk().voices[self.channel] = None;
    }
}
