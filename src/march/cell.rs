//! Cells, areas, headings and the cost of a step.

/// The cost of a step along an axis.
pub const STRAIGHT_COST: u32 = 408;
/// The cost of a diagonal step: 577/408 is the square root of two to six digits.
pub const DIAGONAL_COST: u32 = 577;

/// A place on a grid, or off it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub x: i16,
    pub y: i16,
}

impl Cell {
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// The cost of the way to `other` when nothing is in it.
    #[inline]
    pub fn cost_to(self, other: Self) -> u32 {
        let (across, down) = (u32::from(self.x.abs_diff(other.x)), u32::from(self.y.abs_diff(other.y)));
        across.max(down) * STRAIGHT_COST + across.min(down) * (DIAGONAL_COST - STRAIGHT_COST)
    }

    /// The neighbour that leads to `other`, diagonal steps first.
    pub fn step_toward(self, other: Self) -> Self {
        Self::new(self.x + other.x.cmp(&self.x) as i16, self.y + other.y.cmp(&self.y) as i16)
    }

    #[inline]
    pub(crate) fn ahead(self, heading: Heading, steps: i16) -> Self {
        let (x, y) = heading.step();
        Self::new(self.x + x * steps, self.y + y * steps)
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub min: Cell,
    pub max: Cell,
}

impl From<Cell> for Area {
    fn from(cell: Cell) -> Self {
        Self { min: cell, max: cell }
    }
}

/// One of the eight ways, clockwise from +x. The odd ones are diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Heading(u8);

impl Heading {
    pub const STRAIGHT: [Self; 4] = [Self(0), Self(2), Self(4), Self(6)];
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The heading of the first step between two cells, diagonal steps first.
    #[inline]
    pub fn between(from: Cell, to: Cell) -> Self {
        const BY_SIGNS: [[u8; 3]; 3] = [[5, 6, 7], [4, 0, 0], [3, 2, 1]];
        Self(BY_SIGNS[(to.y.cmp(&from.y) as i8 + 1) as usize][(to.x.cmp(&from.x) as i8 + 1) as usize])
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0 & 7)
    }

    #[inline]
    pub fn step(self) -> (i16, i16) {
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)][self.index()]
    }

    /// Turned by eighths of a circle: to the right when positive.
    #[inline]
    pub fn turned(self, eighths: i8) -> Self {
        Self(self.0.wrapping_add_signed(eighths) & 7)
    }
}
