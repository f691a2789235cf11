//! Points and rectangles in pixels.

use std::ops::{Add, Neg, Sub};

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// Holds its left and top edges, but not its right and bottom ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// The smallest rectangle that holds both points.
    pub fn spanning(a: Point, b: Point) -> Self {
        Self::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1)
    }

    pub const fn right(self) -> i32 {
        self.x + self.w
    }

    pub const fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub const fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub const fn centre(self) -> Point {
        Point::new(self.x + self.w / 2, self.y + self.h / 2)
    }

    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.x >= self.x && point.x < self.right() && point.y >= self.y && point.y < self.bottom()
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Self::new(x, y, (self.right().min(other.right()) - x).max(0), (self.bottom().min(other.bottom()) - y).max(0))
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.x.max(other.x) < self.right().min(other.right()) && self.y.max(other.y) < self.bottom().min(other.bottom())
    }

    /// Up to four disjoint rectangles that cover what of it lies outside another.
    pub fn without(self, other: Self) -> impl Iterator<Item = Self> {
        let hole = Some(self.intersection(other)).filter(|hole| !hole.is_empty()).unwrap_or(Self { h: 0, ..self });
        let strips = [
            Self { h: hole.y - self.y, ..self },
            Self { x: self.x, w: hole.x - self.x, ..hole },
            Self { x: hole.right(), w: self.right() - hole.right(), ..hole },
            Self { y: hole.bottom(), h: self.bottom() - hole.bottom(), ..self },
        ];
        strips.into_iter().filter(|strip| !strip.is_empty())
    }

    /// The squares of a grid that it touches, as a rectangle of squares. It must not be empty.
    #[inline]
    pub fn on_grid(self, square: Point) -> Self {
        let of = |x: i32, y: i32| Point::new(x.div_euclid(square.x), y.div_euclid(square.y));
        let (first, last) = (of(self.x, self.y), of(self.right() - 1, self.bottom() - 1));
        Self::new(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1)
    }

    /// The smallest rectangle that holds both; an empty one adds nothing.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub const fn moved(self, by: Point) -> Self {
        Self::new(self.x + by.x, self.y + by.y, self.w, self.h)
    }

    /// Smaller by a margin on every side; larger if the margin is negative.
    pub const fn inset(self, margin: i32) -> Self {
        Self::new(self.x + margin, self.y + margin, self.w - 2 * margin, self.h - 2 * margin)
    }

    /// The point of a non-empty rectangle that is nearest to the given one.
    pub fn nearest(self, point: Point) -> Point {
        Point::new(point.x.clamp(self.x, self.right() - 1), point.y.clamp(self.y, self.bottom() - 1))
    }
}
