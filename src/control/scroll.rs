//! Moving the view: by the screen's edge, by keys and by dragging.

use std::time::Duration;

use engine::{Button, Mouse, MouseAction, Point, SCREEN};
use rules::Facing;

use crate::Action;

const EDGE: i32 = 2;
const KEYS: [(Action, Point); 4] = [
    (Action::ScrollUp, Point::new(0, -1)),
    (Action::ScrollDown, Point::new(0, 1)),
    (Action::ScrollLeft, Point::new(-1, 0)),
    (Action::ScrollRight, Point::new(1, 0)),
];

/// The default is at rest.
#[derive(Default)]
pub struct Scroller {
    edge: Point,
    held: [bool; KEYS.len()],
    dragged_from: Option<Point>,
    /// Thousandths of a pixel that the last step left over.
    remainder: u32,
}

impl Scroller {
    /// Returns how far a drag has moved the view.
    pub fn mouse(&mut self, Mouse { at, action, .. }: Mouse, scrolls_at_edges: bool) -> Point {
        let moved = self.dragged_from.map_or(Point::default(), |from| from - at);
        self.dragged_from = match action {
            MouseAction::Press { button: Button::Middle, .. } => Some(at),
            MouseAction::Release(Button::Middle) => None,
            _ => self.dragged_from.and(Some(at)),
        };
        let side = |along: i32, length: i32| i32::from(along >= length - EDGE) - i32::from(along < EDGE);
        let is_armed = scrolls_at_edges && action != MouseAction::Leave && self.dragged_from.is_none();
        self.edge = if is_armed { Point::new(side(at.x, SCREEN.w), side(at.y, SCREEN.h)) } else { Point::default() };
        moved
    }

    /// Says whether the action is one that scrolls.
    pub fn key(&mut self, action: Action, is_down: bool) -> bool {
        KEYS.iter().position(|&(scrolls, _)| scrolls == action).inspect(|&index| self.held[index] = is_down).is_some()
    }

    fn direction(&self) -> Point {
        let sum =
            KEYS.iter().zip(self.held).filter(|&(_, is_held)| is_held).fold(self.edge, |sum, (key, _)| sum + key.1);
        Point::new(sum.x.signum(), sum.y.signum())
    }

    pub fn is_moving(&self) -> bool {
        self.direction() != Point::default()
    }

    /// The way that the pointer at an edge pushes the view.
    pub fn pushing(&self) -> Option<Facing> {
        use Facing::*;
        let compass = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        compass[(self.edge.y + 1) as usize][(self.edge.x + 1) as usize]
    }

    pub fn step(&mut self, elapsed: Duration, pixels_a_second: u32) -> Point {
        let thousandths = self.remainder + (elapsed * pixels_a_second).as_millis() as u32;
        self.remainder = thousandths % 1000;
        let (direction, pixels) = (self.direction(), (thousandths / 1000) as i32);
        Point::new(direction.x * pixels, direction.y * pixels)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moved(scroller: &mut Scroller, action: MouseAction, x: i32, y: i32) -> Point {
        let dragged = scroller.mouse(Mouse { at: Point::new(x, y), action, modifiers: Default::default() }, true);
        dragged + scroller.step(Duration::from_millis(100), 100)
    }

    #[test]
    fn edges_scroll_eight_ways_and_stop_as_the_pointer_moves_in_or_leaves() {
        let mut scroller = Scroller::default();
        for (x, across) in [(0, -10), (320, 0), (639, 10)] {
            for (y, down) in [(0, -10), (240, 0), (479, 10)] {
                assert_eq!(moved(&mut scroller, MouseAction::Move, x, y), Point::new(across, down));
                assert_eq!(moved(&mut scroller, MouseAction::Move, x.clamp(2, 637), y.clamp(2, 477)), Point::default());
                assert_eq!(moved(&mut scroller, MouseAction::Leave, x, y), Point::default());
            }
        }
    }

    #[test]
    fn a_middle_drag_pulls_the_ground_along() {
        let mut scroller = Scroller::default();
        moved(&mut scroller, MouseAction::Press { button: Button::Middle, double: false }, 100, 100);
        assert_eq!(moved(&mut scroller, MouseAction::Move, 0, 130), Point::new(100, -30));
        moved(&mut scroller, MouseAction::Release(Button::Middle), 9, 130);
        assert_eq!(moved(&mut scroller, MouseAction::Move, 50, 50), Point::default());
    }
}
