//! What exists, and the indexes over it.

mod army;
mod building;
mod charts;
mod land;
mod memory;
mod neighbours;
mod presence;
mod shroud;
mod things;
mod unit;

pub(crate) use army::{Armies, Convalescent, Team};
pub(crate) use building::{Building, Job};
pub(crate) use charts::Chart;
pub(crate) use land::Land;
pub(crate) use memory::Lookout;
pub(crate) use neighbours::Layer;
pub(crate) use presence::Indexes;
pub(crate) use things::{Thing, Things};
pub(crate) use unit::{Act, Unit};

/// Health is kept in hundredths, so that small bonuses are not rounded away.
pub(crate) const HUNDREDTHS: u32 = 100;
