//! The window, input, sound and clock through SDL, and a headless twin.
//!
//! The only crate that names SDL. It knows nothing of this game.

mod audio;
mod events;
mod expand;
mod headless;
mod letterbox;
mod tape;
mod window;

pub use headless::Headless;
pub use tape::Tape;
pub use window::{OpenError, SdlHost};
