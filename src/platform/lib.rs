//! The window, input, sound and clock through SDL, and a headless twin.
//!
//! The only crate that names SDL. It knows nothing of this game.

mod audio;
mod events;
mod expand;
mod headless;
mod letterbox;
mod memory;
mod tape;
mod window;

pub use headless::Headless;
pub use tape::Tape;
pub use window::{OpenError, SdlHost};

/// Windows gives a program with a window no console. This borrows that of the shell that started it, if one did.
pub fn attach_console() {
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
}
