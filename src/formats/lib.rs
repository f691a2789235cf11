//! The packed archive, and the encodings of palettes, sprites and fonts.
//!
//! It knows nothing of this game, and draws nothing.

mod bitmap;
pub mod palette;

pub use bitmap::Bitmap;
pub use palette::{Palette, Ramp, Rgb};
