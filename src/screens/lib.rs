//! The program states and their one transition table.
//!
//! It knows no SDL and no command line.

mod battle;
mod campaign;
mod cutscene;
mod editing;
mod fire_attack;
mod gallery;
mod game;
mod home;
mod layouts;
mod loading;
mod meeting;
mod menus;
mod modding;
mod plan;
mod records;
mod route;
mod settings;
mod speakers;
mod tour;

pub use campaign::{Progress, Win};
pub use gallery::Sight;
pub use game::{Game, Launch};
pub use home::Home;
pub use records::{label, locate};
pub use route::Route;
pub use settings::Settings;
