//! Saves, replays and crash recovery: the stored formats and the folders that hold them.
//!
//! It knows no screen or language.
//!
//! | Module | Job |
//! |---|---|
//! | `format`, `chunk`, `packing`, `disk` | The versioned, checksummed container of every stored file |
//! | `label`, `save`, `replay` | What the two kinds of file hold |
//! | `playback` | Plays a replay, and seeks in it |
//! | `vault`, `shelf`, `scribe` | The player's folders, and the thread that writes to them |
//! | `recorder`, `journal`, `recovery`, `crash` | The recording of a match in progress, and what is made of one that was cut short |

mod chunk;
mod crash;
mod damage;
mod disk;
mod format;
mod journal;
mod label;
mod packing;
mod playback;
mod recorder;
mod recovery;
mod replay;
mod save;
mod scribe;
mod shelf;
mod vault;

pub use damage::{Damage, StoreError};
pub use disk::write_atomically;
pub use format::Format;
pub use label::{Label, Thumbnail};
pub use playback::Playback;
pub use recorder::Recorder;
pub use recovery::Abandoned;
pub use replay::{Reel, Replay};
pub use save::{Save, View, restore, snapshot};
pub use scribe::Report;
pub use shelf::{Listed, Name, Series, Shelf, stored_files};
pub use vault::Vault;

/// Names the simulation's code. Builds of one edition play the same commands out to the same result.
pub const EDITION: &str = env!("SIMULATION_EDITION");
