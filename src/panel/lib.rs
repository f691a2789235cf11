//! The bars, panel, tooltips and messages around the battlefield.
//!
//! It knows the battle only through the player's eyes, and gives no orders: it says which spot was clicked.

mod advisor;
mod bars;
mod command_grid;
mod details;
mod herald;
mod naming;
mod narrator;
mod objectives;
mod order_tips;
pub mod places;
mod roster;
mod sketch;
mod speech;
mod tips;

pub use advisor::Advisor;
pub use herald::Herald;
pub use naming::{clock, lord_bonus, name_of, team_ink};
pub use narrator::{Direction, Narrator, reading_time};
pub use objectives::{Plot, draw_bullet, objective_line};
pub use sketch::{Desk, Panel, Spot};
