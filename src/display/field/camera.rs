//! Which part of the world the view shows.

use engine::{Point, Rect};
use rules::FINE;

use crate::projection::{project, unproject};

/// The middle of the view stays this far inside the map, which still lets each corner be seen.
const MARGIN: i32 = 4 * FINE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Camera {
    pub view: Rect,
    /// The world pixel in the middle of the view.
    middle: Point,
    map: rules::Point,
}

impl Camera {
    pub fn new(view: Rect, width: u16, height: u16) -> Self {
        let map = rules::Point { x: i32::from(width) * FINE, y: i32::from(height) * FINE };
        Self { view, middle: project(rules::Point { x: map.x / 2, y: map.y / 2 }), map }
    }

    pub fn focus(self) -> rules::Point {
        unproject(self.middle)
    }

    pub fn centre_on(&mut self, point: rules::Point) {
        let within = |place: i32, length: i32| place.min(length - MARGIN).max(MARGIN.min(length / 2));
        self.middle = project(rules::Point { x: within(point.x, self.map.x), y: within(point.y, self.map.y) });
    }

    /// At an edge of the map it slides along that edge.
    pub fn scroll(&mut self, by: Point) {
        self.centre_on(unproject(self.middle + by));
    }

    /// What turns a world pixel into a screen pixel when added to it.
    pub fn shift(self) -> Point {
        self.view.centre() - self.middle
    }

    /// The world pixels in view.
    pub fn window(self) -> Rect {
        self.view.moved(self.middle - self.view.centre())
    }
}
