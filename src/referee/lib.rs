//! One turn of a match: gathers commands and steps the battle.
//!
//! It knows no SDL, language or camera.
