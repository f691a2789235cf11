//! The sounds of the battle, and the music that follows it.
//!
//! It reads the battle and never changes it. Its chance is its own.

mod ear;
mod effect;
mod effects;
mod happenings;
mod mood;
mod music;
mod piece;
mod shelf;
mod tracks;

pub use ear::Ear;
pub use effect::{Cue, Effect};
pub use effects::Effects;
pub use music::Music;
pub use piece::Piece;
pub use shelf::Shelf;
pub use tracks::Tracks;
