//! Finds where the screen shows water or fire. A desktop has no palette, so those parts must be presented again to cycle.

use crate::dirty::TILE;
use crate::lighting::CYCLING;
use crate::{Dirty, Rect, SCREEN, Surface};

/// What cycles in so many rows is presented as one rectangle.
const BAND: i32 = 16;

#[derive(Default)]
pub(crate) struct Cycling {
    /// What has been painted since it was last searched.
    pub unsearched: Dirty,
    found: Dirty,
}

impl Cycling {
    /// The areas to present again, beside those just `painted`. `None` if nothing on the screen can be cycling.
    pub fn find(&mut self, screen: &Surface, painted: &Dirty) -> Option<Vec<Rect>> {
        self.found.remove(&self.unsearched);
        let mut due = std::mem::replace(&mut self.unsearched, painted.clone());
        due.remove(painted);
        for tile in due.tiles() {
            if (tile.y..tile.bottom()).any(|y| screen.span(tile.x, y, TILE.x).as_chunks().0.iter().any(has_cycling)) {
                self.found.add(tile);
            }
        }
        let band = |top| self.found.within(Rect { y: top, h: BAND, ..SCREEN }).reduce(Rect::union);
        let areas: Vec<_> = (0..SCREEN.h).step_by(BAND as usize).filter_map(band).collect();
        (!areas.is_empty() || !painted.is_empty()).then_some(areas)
    }
}

/// Tests eight pixels at once, by adding to their low seven bits what carries at each end of the range.
fn has_cycling(pixels: &[u8; 8]) -> bool {
    const { assert!(CYCLING.start >= 128) };
    let (word, each) = (u64::from_ne_bytes(*pixels), |byte: u8| u64::from_ne_bytes([byte; 8]));
    let from = |entry: u8| (word & each(127)) + each(entry.wrapping_neg());
    word & from(CYCLING.start) & !from(CYCLING.end) & each(128) != 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Point;

    #[test]
    fn finds_each_cycling_entry_and_no_other_and_forgets_what_is_painted_over() {
        let (mut screen, mut cycling) = (Surface::new(SCREEN.w, SCREEN.h), Cycling::default());
        for entry in 0..=u8::MAX {
            let at = Point::new(300 + i32::from(entry % 16), 205);
            screen.canvas().fill(SCREEN, u8::MAX);
            screen.canvas().plot(at, entry);
            cycling.unsearched.add(Rect::new(288, 200, 32, 8));
            let areas = cycling.find(&screen, &Dirty::default()).unwrap_or_default();
            assert_eq!(areas.len(), usize::from(CYCLING.contains(&entry)), "{entry}");
            assert!(areas.iter().all(|area| area.contains(at)));
            assert_eq!(cycling.find(&screen, &Dirty::default()).unwrap_or_default(), areas);
        }
    }
}
