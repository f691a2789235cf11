//! The vocabulary of the game: unit tables, maps, commands and the eyes.
//!
//! It knows no SDL, clock, file, float, language or camera.
#![deny(clippy::float_arithmetic)]

mod blow;
mod command;
mod dice;
mod digest;
mod event;
mod eyes;
mod grid;
mod id;
mod inspection;
mod map;
mod problem;
mod refusal;
mod runs;
pub mod scenario;
mod setup;
mod space;
mod stock;
mod tables;
mod terrain;
mod view;
mod walk;

pub use blow::{Blow, Edge};
pub use command::{Command, Object, Product, Stance, Verb};
pub use dice::Dice;
pub use digest::digest;
pub use event::{Call, Event, Happening};
pub use eyes::Eyes;
pub use grid::Grid;
pub use id::{Id, SIDES, SLOTS, Side};
pub use inspection::{ANY_NUMBER, Bounds, Impossible, inspect, inspect_commands};
pub use map::{Feature, Landmark, Map};
pub use problem::{Cause, Problem};
pub use refusal::Refusal;
pub use setup::{Controller, Level, Opening, Seat, Setup};
pub use space::{Area, Cell, FINE, Facing, Point};
pub use stock::{Resource, Stock};
pub use tables::*;
pub use terrain::{Element, Light, Terrain};
pub use view::*;
pub use walk::Path;

/// Ticks in a second at normal speed.
pub const TICKS_A_SECOND: u32 = 20;
/// The most units that follow one general.
pub const TROOP_SIZE: usize = 15;
/// The most products that wait in one building.
pub const QUEUE_SIZE: usize = 5;
