//! The first tier: the economy, what to make, and where to attack.

mod campaign;
mod census;
mod labour;
mod levy;
mod scout;
mod siting;
mod treasury;
mod wishes;

use rules::{Cell, Id, Resource, Stock};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Emperor {
    /// What the wishes that could not be paid for would have cost.
    lacking: Stock,
    /// The resources for which there are more hands than places.
    crowded: Vec<Resource>,
    /// The latest sites chosen. None is chosen twice, in case it was out of reach or under fire.
    sites: Vec<Cell>,
    scout: Option<Id>,
    errand: scout::Errand,
    /// The attacks made so far.
    waves: u8,
    /// The last second at which one was under way.
    last_attack: u32,
}
