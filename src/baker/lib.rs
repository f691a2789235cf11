//! Models and paintings to sprites, at build time.
//!
//! No rule of the game depends on what it makes.
