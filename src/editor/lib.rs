//! The map editor.
//!
//! It knows no battle: to try a map out, it hands a set-up to whoever runs it.

mod bench;
mod brush;
mod clauses;
mod desk;
mod document;
mod mirror;
mod pages;
mod shelf;
mod stamp;
#[cfg(test)]
mod tests;
mod toolbox;
mod wording;
mod workshop;

pub use pages::Layouts;
pub use shelf::Shelf;
pub use workshop::{Exit, Workshop};
