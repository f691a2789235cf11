//! A vertical scroll bar: its parts, and where each takes the view.

use formats::Ramp;

use crate::{Pen, Point, Rect};

pub const WIDTH: i32 = 16;
const SHORTEST_THUMB: i32 = 12;

#[derive(Clone, Copy)]
pub struct ScrollBar {
    pub area: Rect,
    pub first: usize,
    pub visible: usize,
    /// More than `visible`.
    pub total: usize,
}

impl ScrollBar {
    fn track(self) -> Rect {
        Rect { y: self.area.y + WIDTH, h: self.area.h - 2 * WIDTH, ..self.area }
    }

    fn hidden(self) -> i32 {
        (self.total - self.visible) as i32
    }

    pub fn thumb(self) -> Rect {
        let track = self.track();
        let height = (track.h * self.visible as i32 / self.total as i32).max(SHORTEST_THUMB);
        Rect { y: track.y + (track.h - height) * self.first as i32 / self.hidden(), h: height, ..track }
    }

    /// How far a press scrolls: a row on an arrow, a page on the track, nothing on the thumb.
    pub fn step_at(self, at: Point) -> isize {
        let size = if self.track().contains(at) { self.visible as isize } else { 1 };
        size * (isize::from(at.y >= self.thumb().bottom()) - isize::from(at.y < self.thumb().y))
    }

    /// The first row shown when the thumb's top is dragged to `y`.
    pub fn first_at(self, y: i32) -> usize {
        let travel = (self.track().h - self.thumb().h).max(1);
        (((y - self.track().y).clamp(0, travel) * self.hidden() + travel / 2) / travel) as usize
    }

    pub fn draw(self, pen: &mut Pen) {
        pen.fill(self.area, Ramp::Timber.shade(2));
        for (arrow, y) in [self.area.y, self.area.bottom() - WIDTH].into_iter().enumerate() {
            pen.centred_sprite("widget/arrow", arrow, Rect { y, h: WIDTH, ..self.area });
        }
        pen.frame("frame/button-hot", self.thumb());
    }
}
