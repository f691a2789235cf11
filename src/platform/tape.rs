//! The sound device's null twin: it plays by the headless clock, onto a tape or into nothing.

use std::time::Duration;

use media::{Frame, Mixer, Output, frames_in};

#[derive(Default)]
pub struct Tape {
    /// Until it is the program's, the program's sounds stand still.
    pub mixer: Mixer,
    /// The mix, as a device would get it. With none, nothing is decoded.
    pub recording: Option<Vec<Frame>>,
    played: Duration,
}

impl Tape {
    pub fn run(&mut self, time: Duration) {
        let before = frames_in(self.played);
        self.played += time;
        match (self.mixer.output(), &mut self.recording) {
            (Output::Asleep, _) => {}
            (Output::Lost, _) | (Output::Open, None) => self.mixer.skip(time),
            (Output::Open, Some(recording)) => {
                let mut sum = vec![[0i16; 2]; (frames_in(self.played) - before) as usize];
                for (channel, _) in self.mixer.playing().into_iter().enumerate().filter(|&(_, is_playing)| is_playing) {
                    let mut part = vec![[0; 2]; sum.len()];
                    self.mixer.fill(channel, &mut part);
                    let pairs = sum.as_flattened_mut().iter_mut().zip(part.as_flattened());
                    pairs.for_each(|(sum, part)| *sum = sum.saturating_add(*part));
                }
                self.mixer.master(&mut sum);
                recording.append(&mut sum);
            }
        }
    }
}
