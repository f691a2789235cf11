//! Pointer and keys to selection and commands.
//!
//! It knows the battle only through the player's eyes, and draws nothing.

mod aim;
mod bindings;
mod grid;
mod intent;
mod orders;
mod scroll;
mod selection;

pub use aim::Aim;
pub use bindings::{Action, Bindings};
pub use grid::{GRID_SLOTS, Order, Page};
pub use intent::Intent;
pub use orders::{Control, Orders};
pub use scroll::Scroller;
pub use selection::{Precedence, Selection};
