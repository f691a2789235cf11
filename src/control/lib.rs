//! Pointer and keys to selection and commands.
//!
//! It knows the battle only through the player's eyes, and draws nothing.
