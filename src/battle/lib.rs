//! The world and its tick.
//!
//! It knows no SDL, clock, file, float, language or camera. It emits events and calls nobody.
