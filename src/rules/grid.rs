//! One value for each cell of a map.

use std::ops::{Index, IndexMut};

use crate::Cell;

/// Indexing panics off the map; [`Grid::get`] does not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid<T> {
    width: u16,
    height: u16,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn new(width: u16, height: u16, fill: T) -> Self
    where
        T: Clone,
    {
        Self { width, height, values: vec![fill; usize::from(width) * usize::from(height)] }
    }

    /// There is a value for every cell.
    pub(crate) fn of_values(width: u16, height: u16, values: Vec<T>) -> Self {
        Self { width, height, values }
    }

    /// A grid of the same size.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { width: self.width, height: self.height, values: self.values.iter().map(convert).collect() }
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn height(&self) -> u16 {
        self.height
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as u16) < self.width && (cell.y as u16) < self.height
    }

    /// The cell of the map that is nearest to `cell`.
    pub fn clamp(&self, cell: Cell) -> Cell {
        Cell::new(cell.x.clamp(0, self.width as i16 - 1), cell.y.clamp(0, self.height as i16 - 1))
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.values.get(self.offset(cell)?)
    }

    #[inline]
    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut T> {
        let offset = self.offset(cell)?;
        self.values.get_mut(offset)
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        let width = self.width as i16;
        (0..self.height as i16).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// Every value, row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// That of a cell above or below the map lies beyond the values.
    #[inline]
    fn offset(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as u16, cell.y as u16);
        (x < self.width).then(|| usize::from(y) * usize::from(self.width) + usize::from(x))
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        self.get(cell).expect("the cell is on the map")
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        self.get_mut(cell).expect("the cell is on the map")
    }
}
