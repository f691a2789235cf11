//! Cells, the fine positions within them, and the eight facings.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

/// Fine units along one side of a cell.
pub const FINE: i32 = 256;

/// A cell of the map, or a step between two. On screen, x runs to the lower right and y to the lower left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    pub x: i16,
    pub y: i16,
}

impl Cell {
    #[inline]
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    #[inline]
    pub const fn centre(self) -> Point {
        Point { x: self.x as i32 * FINE + FINE / 2, y: self.y as i32 * FINE + FINE / 2 }
    }

    #[inline]
    pub fn step(self, facing: Facing) -> Self {
        self + facing.step()
    }

    /// The neighbour that leads to `other`, diagonal steps first.
    #[inline]
    pub fn toward(self, other: Self) -> Self {
        // A step toward another cell cannot overflow.
        let step = |from: i16, to: i16| from.wrapping_add(to.cmp(&from) as i16);
        Self::new(step(self.x, other.x), step(self.y, other.y))
    }

    #[inline]
    pub const fn times(self, factor: i16) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }

    /// The number of eight-way steps to `other` over open ground.
    #[inline]
    pub fn steps_to(self, other: Self) -> i32 {
        i32::from(self.x.abs_diff(other.x).max(self.y.abs_diff(other.y)))
    }

    #[inline]
    pub fn distance_squared(self, other: Self) -> i32 {
        let (x, y) = (i32::from(self.x) - i32::from(other.x), i32::from(self.y) - i32::from(other.y));
        x * x + y * y
    }

    /// Whether `other` lies in the disc of `radius` cells. A radius of 1 takes in all eight neighbours.
    #[inline]
    pub fn within(self, other: Self, radius: u8) -> bool {
        self.distance_squared(other) <= i32::from(radius) * (i32::from(radius) + 1)
    }

    #[inline]
    pub fn neighbours(self) -> [Self; 8] {
        let mut cells = [self; 8];
        for facing in Facing::ALL {
            cells[facing.index()] = self.step(facing);
        }
        cells
    }
}

impl Add for Cell {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A position in fine units, [`FINE`] to a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    #[inline]
    pub const fn cell(self) -> Cell {
        Cell::new(self.x.div_euclid(FINE) as i16, self.y.div_euclid(FINE) as i16)
    }

    /// The point `part / whole` of the way to `other`.
    #[inline]
    pub const fn toward(self, other: Self, part: i32, whole: i32) -> Self {
        Self { x: self.x + (other.x - self.x) * part / whole, y: self.y + (other.y - self.y) * part / whole }
    }

    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        let (x, y) = (i64::from(self.x - other.x), i64::from(self.y - other.y));
        (x * x + y * y).isqrt() as i32
    }
}

/// One of eight ways, named by the screen's compass and numbered clockwise from the map's +x.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Facing {
    SouthEast,
    #[default]
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast,
    East,
}

impl Facing {
    pub const ALL: [Self; 8] = *Self::VARIANTS.first_chunk().unwrap();

    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    #[inline]
    pub const fn step(self) -> Cell {
        const STEPS: [(i16, i16); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        Cell::new(STEPS[self.index()].0, STEPS[self.index()].1)
    }

    /// Whether a step this way changes both x and y.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.index() % 2 == 1
    }

    /// Turned clockwise by `eighths` of a circle.
    #[inline]
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    /// The angle to `other` in eighths of a circle, from 0 to 4.
    #[inline]
    pub fn angle_to(self, other: Self) -> u8 {
        let turn = (self as u8).abs_diff(other as u8);
        turn.min(8 - turn)
    }

    /// The facing nearest to the line between two cells, if they differ.
    #[inline]
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        let (x, y) = (i32::from(to.x - from.x), i32::from(to.y - from.y));
        // 5/12 is close to the tangent of 22.5 degrees.
        let along = |main: i32, other: i32| if main.abs() * 12 < other.abs() * 5 { 0 } else { main.signum() as i16 };
        const BY_STEP: [[usize; 3]; 3] = [[5, 6, 7], [4, 8, 0], [3, 2, 1]];
        Self::ALL.get(BY_STEP[(along(y, x) + 1) as usize][(along(x, y) + 1) as usize]).copied()
    }
}

/// A square of cells, given by its top corner: the least x and y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub origin: Cell,
    pub size: u8,
}

impl Area {
    #[inline]
    pub const fn new(origin: Cell, size: u8) -> Self {
        Self { origin, size }
    }

    /// The cells at most `steps` from `cell`.
    #[inline]
    pub const fn around(cell: Cell, steps: u8) -> Self {
        Self::new(cell, 1).grown(steps)
    }

    #[inline]
    pub const fn grown(self, steps: u8) -> Self {
        Self::new(Cell::new(self.origin.x - steps as i16, self.origin.y - steps as i16), self.size + 2 * steps)
    }

    /// The bottom corner.
    #[inline]
    pub const fn last(self) -> Cell {
        Cell::new(self.origin.x + self.size as i16 - 1, self.origin.y + self.size as i16 - 1)
    }

    #[inline]
    pub const fn centre(self) -> Point {
        let half = self.size as i32 * FINE / 2;
        Point { x: self.origin.x as i32 * FINE + half, y: self.origin.y as i32 * FINE + half }
    }

    #[inline]
    pub const fn middle(self) -> Cell {
        self.centre().cell()
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.nearest(cell) == cell
    }

    /// The cell of this area that is nearest to `cell`.
    #[inline]
    pub fn nearest(self, cell: Cell) -> Cell {
        let last = self.last();
        Cell::new(cell.x.max(self.origin.x).min(last.x), cell.y.max(self.origin.y).min(last.y))
    }

    /// The square of the distance between the nearest cells of two areas.
    #[inline(always)]
    pub fn distance_squared(self, other: Self) -> i32 {
        if self.size == 1 && other.size == 1 {
            return self.origin.distance_squared(other.origin);
        }
        let gap = |from: i16, to: i16| {
            let ahead = i32::from(to) - i32::from(from);
            (ahead + 1 - i32::from(self.size)).max(1 - ahead - i32::from(other.size)).max(0)
        };
        let (x, y) = (gap(self.origin.x, other.origin.x), gap(self.origin.y, other.origin.y));
        x * x + y * y
    }

    /// Whether some cell of `other` is [`Cell::within`] `radius` of this area: 0 to overlap, 1 to touch.
    #[inline(always)]
    pub fn within(self, other: Self, radius: u8) -> bool {
        self.distance_squared(other) <= i32::from(radius) * (i32::from(radius) + 1)
    }

    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let size = u16::from(self.size);
        (0..size * size).map(move |index| self.origin + Cell::new((index % size) as i16, (index / size) as i16))
    }

    /// The ring of cells just outside, corners included.
    #[inline]
    pub fn border(self) -> impl Iterator<Item = Cell> + Clone {
        let (first, last) = (self.grown(1).origin, self.grown(1).last());
        (0..=i16::from(self.size)).flat_map(move |along| {
            [
                Cell::new(first.x + along, first.y),
                Cell::new(last.x, first.y + along),
                Cell::new(last.x - along, last.y),
                Cell::new(first.x, last.y - along),
            ]
        })
    }

    /// The rings around this area, from the nearest out to `steps`.
    #[inline]
    pub fn rings(self, steps: u8) -> impl Iterator<Item = Cell> + Clone {
        (0..steps).flat_map(move |ring| self.grown(ring).border())
    }
}

impl From<Cell> for Area {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::new(cell, 1)
    }
}
