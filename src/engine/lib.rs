//! The 8-bit screen, blits, dirty regions, text, widgets and program states.
//!
//! It knows nothing of this game, and nothing of SDL.

mod geometry;
mod surface;

pub use geometry::{Point, Rect};
pub use surface::{Canvas, Surface};

/// The whole screen.
pub const SCREEN: Rect = Rect::new(0, 0, 640, 480);
