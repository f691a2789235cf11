//! The window, input and clock through SDL.
//!
//! The only crate that names SDL. It knows nothing of this game.
