//! One building, from its plan to its fall.

use rules::{
    Area, BuildingKind, BuildingView, Cell, Id, Light, Object, Product, Rules, Side, Stage, Stock, TICKS_A_SECOND,
};
use serde::{Deserialize, Serialize};

use super::HUNDREDTHS;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Building {
    pub kind: BuildingKind,
    pub area: Area,
    pub stage: Stage,
    pub health: u32,
    /// Ticks of a worker's time spent in raising it; after that, the mending that is paid for but not yet done.
    pub work: u32,
    pub queue: Vec<Job>,
    /// Ticks spent on the first of the queue.
    pub progress: u32,
    pub rally: Object,
    pub next_blow: u32,
    /// The ticks for which it will go on burning, and who set it alight.
    pub blaze: u32,
    pub kindler: Option<Side>,
}

/// A product that is paid for, on the terms of the moment at which it was ordered.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Job {
    pub product: Product,
    pub cost: Stock,
    pub ticks: u32,
    pub rank: u8,
}

impl Building {
    pub fn planned(rules: &Rules, kind: BuildingKind, origin: Cell) -> Self {
        Self {
            kind,
            area: Area::new(origin, rules[kind].size),
            stage: Stage::Planned,
            health: rules[kind].health * HUNDREDTHS / 10,
            work: 0,
            queue: Vec::new(),
            progress: 0,
            rally: Object::None,
            next_blow: 0,
            blaze: 0,
            kindler: None,
        }
    }

    pub fn stands(&self) -> bool {
        self.stage == Stage::Standing
    }

    /// Whether it has nothing to do this tick.
    #[inline]
    pub fn is_quiet(&self, clock: u32) -> bool {
        self.stands() && self.queue.is_empty() && self.blaze == 0 && clock < self.next_blow
    }

    pub fn full_health(&self, rules: &Rules) -> u32 {
        rules[self.kind].health * HUNDREDTHS
    }

    /// The ticks of one worker's time that raising it takes.
    pub fn labour(&self, rules: &Rules) -> u32 {
        (rules[self.kind].seconds * TICKS_A_SECOND).max(1)
    }

    pub fn needs_work(&self, rules: &Rules) -> bool {
        !self.stands() || self.blaze > 0 || self.health < self.full_health(rules)
    }

    /// How far it sees: nothing while planned, and little while rising.
    pub fn sight(&self, rules: &Rules, light: Light) -> Option<u8> {
        match self.stage {
            Stage::Planned => None,
            Stage::Rising(_) => Some(self.area.size),
            Stage::Standing => Some(light.dims(rules[self.kind].sight).max(self.area.size)),
        }
    }

    pub fn view(&self, id: Id, rules: &Rules) -> BuildingView {
        BuildingView {
            id,
            kind: self.kind,
            area: self.area,
            stage: self.stage,
            health: self.health.div_ceil(HUNDREDTHS),
            full_health: rules[self.kind].health,
            burning: self.blaze > 0,
        }
    }
}
