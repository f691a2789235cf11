//! Installs, verifies, repairs and removes the game, by a wizard or silently.
//!
//! It touches only what its manifest says is its own, follows no link, and deletes nothing recursively.

mod bundle;
mod edition;
mod icon;
mod install;
mod lock;
mod manifest;
mod menu;
mod plan;
mod root;
mod site;
#[cfg(all(test, unix))]
mod tests;
mod trouble;
mod uninstall;
mod wizard;

pub use bundle::Bundle;
pub use edition::Edition;
pub use install::Job;
pub use plan::{Plan, Purpose};
pub use site::Site;
pub use trouble::{Cause, Trouble};
pub use uninstall::{remove_player_files, uninstall};
pub use wizard::{Page, Wizard};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
