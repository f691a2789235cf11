//! Real time, taken while the headless clock goes on a millisecond at a time, and so a frame at most.

use std::time::{Duration, Instant};

use engine::{Button, Input, Key, Keyboard, Modifiers, Mouse, MouseAction, Point};

use crate::player::Player;

/// In milliseconds of the headless clock.
const PATIENCE: usize = 20_000;

pub fn time<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// The work that some frames took.
#[derive(Clone, Copy, Default)]
pub struct Frames {
    pub whole: Duration,
    pub longest: Duration,
}

impl Player {
    fn time_frames(&mut self, inputs: Vec<Input>, mut is_done: impl FnMut(&Self) -> bool) -> Frames {
        self.host.inputs.extend(inputs);
        let mut frames = Frames::default();
        for _ in 0..PATIENCE {
            let (_, frame) = time(|| _ = self.wait(0.001));
            frames = Frames { whole: frames.whole + frame, longest: frames.longest.max(frame) };
            if is_done(self) {
                return frames;
            }
        }
        panic!("it never came: {:?}", self.texts());
    }

    pub fn time_until(&mut self, inputs: Vec<Input>, has_come: impl Fn(&Self) -> bool) -> Frames {
        self.time_frames(inputs, has_come)
    }

    pub fn time_for(&mut self, inputs: Vec<Input>, milliseconds: usize) -> Frames {
        let mut passed = 0;
        self.time_frames(inputs, |_| {
            passed += 1;
            passed == milliseconds
        })
    }

    /// A click on the words of a string.
    #[track_caller]
    pub fn choice(&self, key: &str) -> Vec<Input> {
        click(Button::Left, self.find(&self.word(key)).unwrap_or_else(|| panic!("{key}: {:?}", self.texts())))
    }
}

pub fn mouse(action: MouseAction, at: Point) -> Input {
    Input::Mouse(Mouse { at, action, modifiers: Modifiers::default() })
}

pub fn click(button: Button, at: Point) -> Vec<Input> {
    let actions = [MouseAction::Move, MouseAction::Press { button, double: false }, MouseAction::Release(button)];
    actions.map(|action| mouse(action, at)).into()
}

pub fn stroke(key: Key, modifiers: Modifiers) -> Vec<Input> {
    [Keyboard::Press { key, modifiers, repeat: false }, Keyboard::Release(key)].map(Input::Keyboard).into()
}

pub fn key(key: Key) -> Vec<Input> {
    stroke(key, Modifiers::default())
}
