//! The battlefield, the minimap and the panel.
//!
//! It reads the battle and never changes it.

pub mod ground;
