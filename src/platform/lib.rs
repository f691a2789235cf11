//! The window, input and clock through SDL, and a headless twin.
//!
//! The only crate that names SDL. It knows nothing of this game.

mod events;
mod expand;
mod headless;
mod letterbox;
mod window;

pub use headless::Headless;
pub use window::{OpenError, SdlHost};
