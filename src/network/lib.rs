//! Lockstep play over UDP: the lobby, the order of turns, rejoining and the check of hashes.
//!
//! It knows no screen or language, and is told how much time has passed.
//!
//! | Module | Job |
//! |---|---|
//! | `link`, `ether` | Datagrams: over UDP, or in memory with seeded faults |
//! | `datagram`, `keys`, `wire` | The handshake, and signed, reliable, ordered messages after it |
//! | `message`, `roster`, `limits` | What is said, and how much of it is heard |
//! | `host`, `hosting` | Admits guests, orders turns, and plays the match that others are checked against |
//! | `guest`, `bot` | A player's end, and a computer that sits at one |
//! | `desync`, `search` | Where two matches differ; games on the local network |

mod bot;
mod datagram;
mod desync;
mod ether;
mod guest;
mod host;
mod hosting;
mod keys;
mod limits;
mod link;
mod message;
mod roster;
mod search;
#[cfg(test)]
mod tests;
mod wire;

pub use bot::Bot;
pub use datagram::{Build, Poster, Rebuff};
pub use desync::Desync;
pub use ether::{Ether, Faults};
pub use guest::{Ending, Guest, Introduction, Step};
pub use host::{Charter, Host};
pub use hosting::Hosting;
pub use keys::{Identity, Secret};
pub use link::{Link, PORT, Udp, broadcast_addresses, own_addresses, resolve};
pub use message::{Remark, Wish};
pub use roster::{Occupant, Place, Presence, Roster};
pub use search::Search;
