//! The battle, played through commands and watched through eyes, as a side would.

mod balance;
mod chance;
mod combat;
mod duels;
mod economy;
mod field;
mod fire;
mod generals;
mod march;
mod navy;
mod refusals;
mod scenario;
mod shroud;
mod soak;
