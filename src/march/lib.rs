//! Shortest paths on a grid.
//!
//! It knows no map type, unit, clock or float: only which cells are open.
