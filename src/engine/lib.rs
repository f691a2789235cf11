//! The 8-bit screen, blits, dirty regions, text, widgets and program states.
//!
//! It knows nothing of this game, and nothing of SDL.

mod bits;
mod blit;
mod clipping;
mod cursor;
mod cycling;
mod dirty;
mod drawing;
mod gauges;
mod geometry;
mod host;
mod input;
mod kit;
mod lighting;
mod pen;
mod screen;
mod stage;
mod stamp;
mod state;
mod surface;
#[cfg(test)]
mod testing;
pub mod text;
mod tint;
pub mod widgets;

pub use bits::ones;
pub use blit::BlitPath;
pub use dirty::Dirty;
pub use drawing::{Drawing, Flaw};
pub use geometry::{Point, Rect};
pub use host::{Host, HostError, WindowWish};
pub use input::{Button, Input, Key, Keyboard, Modifiers, Mouse, MouseAction};
pub use kit::Kit;
pub use pen::{Align, Pen};
pub use screen::Screen;
pub use stage::Stage;
pub use state::{Program, Reaction, Showing, State};
pub use surface::{Canvas, Surface};
pub use tint::Tint;

/// The whole screen.
pub const SCREEN: Rect = Rect::new(0, 0, 640, 480);
