//! Smooth noise in integers.

use rules::{Cell, Dice, Grid};

/// Noise lies within this of zero, and within a third of it as often as not.
pub(crate) const SWING: i32 = 256;

/// Two octaves of value noise, the finer one askew so that no lattice shows.
pub(crate) struct Noise {
    knots: Grid<i16>,
    pitch: i32,
}

impl Noise {
    const KNOTS: u16 = 64;

    /// Its hills and hollows are about `pitch` cells across.
    pub fn new(dice: &mut Dice, pitch: i32) -> Self {
        let knots =
            Grid::new(Self::KNOTS, Self::KNOTS, ()).map(|()| dice.below(2 * SWING as u32 + 1) as i16 - SWING as i16);
        Self { knots, pitch }
    }

    pub fn at(&self, cell: Cell) -> i32 {
        let (x, y) = (i32::from(cell.x) * 256 / self.pitch, i32::from(cell.y) * 256 / self.pitch);
        (2 * self.octave((4 * x + 3 * y) / 5, (4 * y - 3 * x) / 5) + self.octave(2 * x - y, 2 * y + x + 999)) / 3
    }

    /// In 256ths of the distance between knots.
    fn octave(&self, x: i32, y: i32) -> i32 {
        let wrap = |along: i32| (along & i32::from(Self::KNOTS - 1)) as i16;
        let knot =
            |right: i32, down: i32| i32::from(self.knots[Cell::new(wrap((x >> 8) + right), wrap((y >> 8) + down))]);
        let blend = |from: i32, to: i32, part: i32| from + (to - from) * ((part * part * (768 - 2 * part)) >> 16) / 256;
        blend(blend(knot(0, 0), knot(1, 0), x & 255), blend(knot(0, 1), knot(1, 1), x & 255), y & 255)
    }
}
