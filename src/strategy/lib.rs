//! The computer opponent.
//!
//! It cannot name the world: it looks through eyes and returns commands.
