//! A part of the world in a buffer that wraps both ways, so that scrolling moves no pixels.

use engine::{Canvas, Point, Rect, Surface};

pub(super) struct Wrapped(pub Surface);

impl Wrapped {
    /// Cuts an area of the world, no larger than the buffer, at the seams. Gives each part with its place in the buffer.
    #[inline]
    fn parts(buffer: Rect, area: Rect, mut each: impl FnMut(Rect, Point)) {
        let place = Point::new(area.x.rem_euclid(buffer.w), area.y.rem_euclid(buffer.h));
        let (left, top) = (area.w.min(buffer.w - place.x), area.h.min(buffer.h - place.y));
        for (y, h, down) in [(area.y, top, place.y), (area.y + top, area.h - top, 0)] {
            for (x, w, across) in [(area.x, left, place.x), (area.x + left, area.w - left, 0)] {
                if w > 0 && h > 0 {
                    each(Rect::new(x, y, w, h), Point::new(across, down));
                }
            }
        }
    }

    /// Fills an area of a canvas on which the world lies moved by `shift`.
    pub fn read(&self, canvas: &mut Canvas, area: Rect, shift: Point) {
        Self::parts(self.0.bounds(), area.moved(-shift), |part, place| {
            canvas.copy_from(&self.0, Rect { x: place.x, y: place.y, ..part }, part.corner() + shift)
        });
    }

    /// Keeps an area of a surface on which the world lies moved by `shift`.
    pub fn write(&mut self, source: &Surface, area: Rect, shift: Point) {
        Self::parts(self.0.bounds(), area.moved(-shift), |part, place| {
            self.0.canvas().copy_from(source, part.moved(shift), place)
        });
    }
}
