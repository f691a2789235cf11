//! The 8-bit screen, blits, dirty regions, text, widgets and program states.
//!
//! It knows nothing of this game, and nothing of SDL.

mod blit;
mod dirty;
mod geometry;
mod surface;
mod tint;

pub use blit::BlitPath;
pub use dirty::Dirty;
pub use geometry::{Point, Rect};
pub use surface::{Canvas, Surface};
pub use tint::Tint;

/// The whole screen.
pub const SCREEN: Rect = Rect::new(0, 0, 640, 480);
