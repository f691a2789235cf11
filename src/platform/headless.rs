//! The window's null twin: input is queued by the caller, and time passes only while the program sleeps.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::Duration;

use engine::{Host, HostError, Input, Program, Rect, SCREEN, Stage, Surface, WindowWish};
use formats::Palette;

use crate::{Tape, audio};

pub struct Headless {
    pub inputs: VecDeque<Input>,
    /// The clock stops here, however long the program would sleep.
    horizon: Duration,
    /// What a window would show: only presented areas reach it.
    pub shown: Surface,
    pub palette: Palette,
    pub wish: WindowWish,
    pub tape: Tape,
    /// How often the program has woken with no input.
    pub wakings: u32,
    now: Duration,
}

impl Default for Headless {
    fn default() -> Self {
        Self {
            inputs: VecDeque::new(),
            horizon: Duration::ZERO,
            shown: Surface::new(SCREEN.w, SCREEN.h),
            palette: Palette([[0; 3]; 256]),
            wish: WindowWish::default(),
            tape: Tape::default(),
            wakings: 0,
            now: Duration::ZERO,
        }
    }
}

impl Headless {
    /// Runs a program until it has heard all queued input and some time has passed. Breaks if it has ended.
    pub fn run<P: Program>(&mut self, stage: &mut Stage<P>, time: Duration) -> Result<ControlFlow<()>, HostError> {
        self.horizon = self.now + time;
        while self.now < self.horizon || !self.inputs.is_empty() {
            if stage.turn(self)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

impl Host for Headless {
    fn now(&self) -> Duration {
        self.now
    }

    fn next_input(&mut self, until: Option<Duration>) -> Option<Input> {
        let input = self.inputs.pop_front();
        let waking = until.unwrap_or(Duration::MAX);
        if input.is_none() && waking > self.now {
            self.wakings += u32::from(waking <= self.horizon);
            let before = std::mem::replace(&mut self.now, waking.min(self.horizon));
            self.tape.run(self.now - before);
        }
        input.inspect(|input| audio::follow_input(&self.tape.mixer, input))
    }

    fn arrange(&mut self, wish: &WindowWish) -> Result<(), HostError> {
        self.wish.clone_from(wish);
        Ok(())
    }

    /// The budget leaves it out of the count by its name.
    #[inline(never)]
    fn present(&mut self, screen: &Surface, palette: &Palette, changed: &[Rect]) -> Result<(), HostError> {
        changed.iter().for_each(|&area| self.shown.canvas().copy_from(screen, area, area.corner()));
        self.palette.clone_from(palette);
        Ok(())
    }
}
