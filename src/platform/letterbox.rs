//! Where the screen lies in a window of any size.

use engine::{Point, Rect, SCREEN};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letterbox {
    pub scale: i32,
    pub origin: Point,
}

impl Letterbox {
    /// The largest whole-number scale that fits, centred.
    pub fn fitting((width, height): (u32, u32)) -> Self {
        let (width, height) = (width as i32, height as i32);
        let scale = (width / SCREEN.w).min(height / SCREEN.h).max(1);
        Self {
            scale,
            origin: Point::new((width - SCREEN.w * scale).max(0) / 2, (height - SCREEN.h * scale).max(0) / 2),
        }
    }

    /// The black bars count as the nearest edge, so that edge scrolling works across them.
    pub fn to_screen(self, window: Point) -> Point {
        let inside = window - self.origin;
        SCREEN.nearest(Point::new(inside.x / self.scale, inside.y / self.scale))
    }

    pub fn to_window(self, Rect { x, y, w, h }: Rect) -> Rect {
        Rect::new(x * self.scale, y * self.scale, w * self.scale, h * self.scale).moved(self.origin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_window_pixel_of_a_corner_hits_that_corner() {
        for size in [(640, 480), (1280, 960), (1001, 777), (1920, 1080), (1366, 768), (3840, 2160)] {
            let letterbox = Letterbox::fitting(size);
            for corner in [(0, 0), (639, 0), (0, 479), (639, 479), (1, 1), (638, 478)].map(|(x, y)| Point::new(x, y)) {
                let shown = letterbox.to_window(Rect::new(corner.x, corner.y, 1, 1));
                assert!(shown.right() <= size.0 as i32 && shown.bottom() <= size.1 as i32);
                assert_eq!(letterbox.to_screen(shown.corner()), corner);
                assert_eq!(letterbox.to_screen(Point::new(shown.right() - 1, shown.bottom() - 1)), corner);
            }
        }
    }

    #[test]
    fn the_bars_are_the_edge() {
        let letterbox = Letterbox::fitting((1920, 1080));
        assert_eq!(letterbox, Letterbox { scale: 2, origin: Point::new(320, 60) });
        assert_eq!(letterbox.to_screen(Point::new(5, 540)), Point::new(0, 240));
        assert_eq!(letterbox.to_screen(Point::new(1919, 1079)), Point::new(639, 479));
    }
}
