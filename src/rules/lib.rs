//! The vocabulary of the game: unit tables, maps, commands and the eyes.
//!
//! It knows no SDL, clock, file, float, language or camera.
