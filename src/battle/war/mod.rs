//! Blows, missiles, troops, stratagems, duels, fire and victory.

mod blows;
mod duel;
mod fire;
mod flight;
mod losses;
mod morale;
mod ranks;
mod stratagem;
mod troop;
mod verdict;
mod wind;

pub(crate) use fire::Flame;
pub use flight::Flight;
pub(crate) use losses::Hit;
pub(crate) use troop::Troop;
pub(crate) use wind::Weather;
