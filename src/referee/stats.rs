//! Counts of what has happened in a match, from the battle's events.

use rules::{Class, Event, Happening, Rules};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub kills: u32,
    pub formations: u32,
    pub stratagems: u32,
    pub duels: u32,
    pub ships_built: u32,
    pub landings: u32,
    pub fires_spread: u32,
}

impl Stats {
    pub(crate) fn count(&mut self, event: &Event, rules: &Rules) {
        let counter = match event.what {
            Happening::Died { by: Some(_), .. } => &mut self.kills,
            Happening::Formed { .. } => &mut self.formations,
            Happening::Cast { .. } => &mut self.stratagems,
            Happening::DuelBegan { .. } => &mut self.duels,
            Happening::Trained { kind, .. } if rules[kind].class == Class::Ship => &mut self.ships_built,
            Happening::Landed { .. } => &mut self.landings,
            Happening::Kindled { spread: true } => &mut self.fires_spread,
            _ => return,
        };
        *counter += 1;
    }
}

pub(crate) fn adds_unit(event: &Event) -> bool {
    matches!(event.what, Happening::Trained { .. } | Happening::Recruited { .. })
}
