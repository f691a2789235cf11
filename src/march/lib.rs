//! Shortest paths on a grid.
//!
//! It knows no map type, unit, clock or float: only which cells are open.
//!
//! A [`Grid`] keeps the open cells, their connected regions and the tables of a jump point search, and repairs them
//! locally when a cell changes. One [`Search`] serves any number of grids. Paths go eight ways and cut no corner.
//! Every answer, the measure of work included, depends on the grid's content alone and not on how it came about, so
//! grids can be left out of a save and rebuilt.
#![deny(clippy::float_arithmetic)]

mod cell;
mod grid;
mod lanes;
mod queue;
mod regions;
mod search;
#[cfg(test)]
mod tests;

pub use cell::{Area, Cell, DIAGONAL_COST, STRAIGHT_COST};
pub use grid::{Grid, MAX_SIDE};
pub use search::{Route, Search};
