//! One open sound: its mode, its loudness and its place between the speakers.

use crate::resampler::{Resampler, Stereo};
use crate::{Bus, Frame, Mode, Notice};

/// Frames rendered at a time. A change of loudness is spread over as many, so that it does not click.
const BATCH: usize = 256;

pub struct Fade {
    pub level: f32,
    pub goal: f32,
    /// The change in one frame.
    pub pace: f32,
}

pub struct Voice {
    pub resampler: Resampler,
    pub bus: Bus,
    pub mode: Mode,
    pub notice: Option<Notice>,
    pub repeats: bool,
    pub sides: Stereo,
    pub fade: Fade,
    /// What the last batch ended on.
    gains: Option<Stereo>,
}

impl Voice {
    pub fn new(resampler: Resampler, bus: Bus) -> Self {
        let fade = Fade { level: 1.0, goal: 1.0, pace: 0.0 };
        Self { resampler, bus, mode: Mode::Stopped, notice: None, repeats: false, sides: [1.0; 2], fade, gains: None }
    }

    /// Writes over silence, until it stops.
    pub fn fill(&mut self, mut out: &mut [Frame], volume: f32) {
        let mut batch = [[0.0; 2]; BATCH];
        while self.mode == Mode::Playing && !out.is_empty() {
            let count = self.resampler.remaining().min(out.len().min(BATCH) as u64) as usize;
            let (now, later) = out.split_at_mut(count);
            out = later;
            let goal = self.sides.map(|side| side * self.fade.level * volume);
            let from = self.gains.replace(goal).unwrap_or(goal);
            if volume == 0.0 && from == goal {
                self.resampler.skip(count as u64);
            } else if let Err(error) = self.resampler.render(&mut batch[..count]) {
                return self.finish(Notice::Failed(error.to_string()));
            } else {
                let pace = [0, 1].map(|side| (goal[side] - from[side]) / count as f32);
                for ((index, frame), source) in (0u16..).zip(now).zip(&batch) {
                    *frame = [0, 1].map(|side| (source[side] * (from[side] + pace[side] * f32::from(index))) as i16);
                }
            }
            self.pass(count as u64);
        }
    }

    /// Plays unheard.
    pub fn skip(&mut self, mut frames: u64) {
        while self.mode == Mode::Playing && frames > 0 {
            let count = self.resampler.remaining().min(frames);
            frames -= count;
            self.resampler.skip(count);
            self.pass(count);
        }
    }

    fn pass(&mut self, frames: u64) {
        let Fade { level, goal, pace } = &mut self.fade;
        let most = *pace * frames as f32;
        *level = goal.clamp(*level - most, *level + most);
        let (has_faded, is_over) = (*level == 0.0 && *goal == 0.0, self.resampler.remaining() == 0);
        if is_over && self.repeats && self.resampler.shape.frames > 0 && !has_faded {
            self.resampler.jump(0);
        } else if is_over || has_faded {
            self.finish(Notice::Ended);
        }
    }

    fn finish(&mut self, notice: Notice) {
        (self.mode, self.notice) = (Mode::Stopped, Some(notice));
    }
}
