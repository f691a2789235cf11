//! The wind, which shifts among the map's ways after a warning.

use rules::{Cell, Dice, Facing, Happening, Map, Rules, TICKS_A_SECOND};
use serde::{Deserialize, Serialize};

use crate::Battle;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Weather {
    pub toward: Facing,
    /// The way of which warning has been given.
    pub coming: Option<Facing>,
    /// When it shifts, or else when the next way is drawn.
    pub due: u32,
    /// A scenario has taken it over.
    pub commanded: bool,
}

impl Weather {
    pub fn new(rules: &Rules, map: &Map, dice: &mut Dice) -> Self {
        Self {
            toward: map.winds.first().copied().unwrap_or_default(),
            coming: None,
            due: spell(rules, dice),
            commanded: false,
        }
    }
}

fn spell(rules: &Rules, dice: &mut Dice) -> u32 {
    let calm = rules.fire.calm_seconds * TICKS_A_SECOND;
    calm + dice.below(calm)
}

impl Battle {
    pub(crate) fn step_wind(&mut self) {
        if self.clock < self.weather.due || self.weather.commanded && self.weather.coming.is_none() {
            return;
        }
        self.weather.due = self.clock + spell(&self.rules, &mut self.dice);
        if let Some(toward) = self.weather.coming.take() {
            self.weather.toward = toward;
            self.report(None, Cell::default(), Happening::WindShifted { toward });
        } else if let Some(toward) = self.dice.pick(&self.setup.map.winds).filter(|&way| way != self.weather.toward) {
            (self.weather.coming, self.weather.due) = (Some(toward), self.after(self.rules.fire.warning_seconds));
            self.report(None, Cell::default(), Happening::WindWarning { toward });
        }
    }
}
