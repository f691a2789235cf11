//! The game's archive, baked at build time and embedded.
//!
//! An installed program needs no other file.
