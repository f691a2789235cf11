//! What makes a map a scenario: who sits where, named regions, and events.

mod clause;
mod lint;
mod term;
mod text;
mod word;

pub use clause::{Action, Casting, Clause, Form, Region, Trigger};
pub use lint::Part;
use serde::{Deserialize, Serialize};
pub use term::{Amount, Counter, Fate, Role, Sort, Speaker, Switch, Text, Weight, Who};
pub(crate) use text::Reader;
pub use word::{Blank, Film, Goal, Name, Place, Tag};

use crate::{Cell, Side};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
    /// With none, the map is for skirmishes and the players choose their seats.
    pub cast: Vec<Casting>,
    pub regions: Vec<Region>,
    /// They are looked at in this order.
    pub events: Vec<Incident>,
}

/// A scenario event: when all its triggers hold, its actions run in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Incident {
    /// The comment lines above it.
    pub notes: Vec<String>,
    pub name: Name,
    /// The seconds after which it may happen again; `None` for once only.
    pub repeat: Option<Amount>,
    pub triggers: Vec<Trigger>,
    pub actions: Vec<Action>,
}

/// Names an action that has run, in a [`Happening`](crate::Happening).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cue {
    pub event: u8,
    pub action: u8,
}

/// An objective, as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Objective<'a> {
    pub name: &'a Goal,
    pub text: &'a Text,
    pub weight: Weight,
    /// Whether it was completed or failed; `None` while it is open.
    pub met: Option<bool>,
    pub marker: Option<Cell>,
    pub gauge: Option<Gauge>,
}

/// How near an event is to happening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gauge {
    SecondsLeft(u32),
    /// So many, of so many.
    Count(u32, u32),
    /// So many, with no number to reach.
    Left(u32),
}

impl Scenario {
    /// The most regions, events, and lines of one sort in an event.
    pub const LIMIT: usize = 250;

    pub fn casting(&self, side: Side) -> Option<&Casting> {
        self.cast.iter().find(|casting| casting.seat == side)
    }

    /// `None` for `anywhere`.
    pub fn region(&self, place: &Place) -> Option<&Region> {
        self.regions.iter().find(|region| region.name == *place)
    }

    pub fn action(&self, cue: Cue) -> Option<&Action> {
        self.events.get(usize::from(cue.event))?.actions.get(usize::from(cue.action))
    }
}

impl Region {
    pub fn contains(&self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x) && (self.first.y..=self.last.y).contains(&cell.y)
    }

    pub fn middle(&self) -> Cell {
        Cell::new((self.first.x + self.last.x) / 2, (self.first.y + self.last.y) / 2)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (first, last) = (self.first, self.last);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
    }
}
