//! An overlay of frame time, memory and dirty regions. It is drawn on a copy of the screen, and so changes none of them.

use std::time::Duration;

use formats::Ramp;
use formats::palette::BLACK;

use crate::text::{Ink, LINE_HEIGHT};
use crate::{Align, Drawing, Kit, Pen, Rect, SCREEN, Surface};

const PLAQUE: Rect = Rect::new(228, 394, 248, 3 * LINE_HEIGHT + 6);
/// The figures are means over this long, since those of single frames could not be read.
const PERIOD: Duration = Duration::from_millis(500);

/// The frames since the figures were last written.
#[derive(Default)]
struct Tally {
    frames: u32,
    work: Duration,
    longest: Duration,
    pixels: i64,
}

pub(crate) struct Gauges {
    shown: Surface,
    outlined: Vec<Rect>,
    figures: Drawing,
    tally: Tally,
    written: Option<Duration>,
}

impl Gauges {
    pub fn new(screen: &Surface) -> Self {
        let (outlined, figures, tally) = Default::default();
        Self { shown: screen.clone(), outlined, figures, tally, written: None }
    }

    /// Counts the frame just laid over, which took some time from its update until it was presented.
    pub fn count(&mut self, work: Duration) {
        let tally = &mut self.tally;
        (tally.frames, tally.work, tally.longest) = (tally.frames + 1, tally.work + work, tally.longest.max(work));
        tally.pixels += self.outlined.iter().map(|area| i64::from(area.w * area.h)).sum::<i64>();
    }

    /// Writes the figures anew, if it is time. `memory` is in bytes.
    pub fn write(&mut self, kit: &Kit, now: Duration, memory: impl FnOnce() -> Option<usize>) {
        if self.written.is_some_and(|written| now < written + PERIOD) {
            return;
        }
        self.written = Some(now);
        let Tally { frames, work, longest, pixels } = std::mem::take(&mut self.tally);
        let milliseconds = |time: Duration| format!("{:.1}", time.as_secs_f32() * 1e3);
        let (mean, longest) = (milliseconds(work / frames.max(1)), milliseconds(longest));
        let megabytes = memory().map_or("?".to_owned(), |bytes| format!("{:.1}", bytes as f32 / 1e6));
        let percent = (100 * pixels / i64::from(SCREEN.w * SCREEN.h) / i64::from(frames.max(1))).min(100);
        let lines = [
            kit.words.fill("gauges.frame", &[("mean", &mean), ("longest", &longest)]),
            kit.words.fill("gauges.memory", &[("megabytes", &megabytes)]),
            kit.words.fill("gauges.dirty", &[("percent", &percent)]),
        ];
        let mut pen = Pen::new(kit);
        pen.fill(PLAQUE, BLACK);
        pen.paragraph(&lines.join("\n"), PLAQUE.inset(3), Align::Left, Ink::PLAIN);
        self.figures = pen.finish();
    }

    pub fn figures(&self) -> &Drawing {
        &self.figures
    }

    /// The screen with its changed areas outlined, and the areas in which that differs from the last one.
    pub fn lay_over(&mut self, screen: &Surface, changed: &[Rect], kit: &Kit) -> (&Surface, Vec<Rect>) {
        let mut renewed = std::mem::replace(&mut self.outlined, changed.to_vec());
        renewed.extend(changed.iter().chain([&PLAQUE]));
        let canvas = &mut self.shown.canvas();
        renewed.iter().for_each(|&area| canvas.copy_from(screen, area, area.corner()));
        changed.iter().for_each(|&area| canvas.outline(area, Ramp::Jade.shade(10)));
        self.figures.paint(canvas, kit);
        (&self.shown, renewed)
    }
}
