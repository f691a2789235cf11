//! The battlefield, the minimap and the scene of a duel.
//!
//! It reads the battle and never changes it.

mod chart;
mod duel;
mod field;
pub mod ground;
mod lookout;
mod minimap;
mod projection;

pub use chart::draw_preview;
pub use duel::DuelScene;
pub use field::{Battlefield, Marks, Order, Pick, Tableau, Tracing};
pub use minimap::Minimap;
