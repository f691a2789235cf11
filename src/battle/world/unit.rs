//! One company, ship or general.

use std::collections::VecDeque;

use rules::{Area, Cell, Condition, Conditions, Facing, Id, Point, Resource, Rules, Side, TICKS_A_SECOND, UnitKind};
use serde::{Deserialize, Serialize};

use super::HUNDREDTHS;
use crate::task::{Headway, Order};
use crate::walk::Way;
use crate::war::Troop;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Unit {
    pub kind: UnitKind,
    pub rank: u8,
    pub health: u32,
    /// It holds the cell that it is stepping to, and has given up the one behind.
    pub cell: Cell,
    pub size: u8,
    pub facing: Facing,
    pub at: Point,
    /// Where it was a tick ago.
    pub was: Point,
    /// The fine units left of this step, and those that it covers in a tick.
    pub stride: u16,
    pub pace: u16,
    /// The distance walked, wrapping round, which times its legs.
    pub gait: u8,
    pub order: Order,
    pub later: VecDeque<Order>,
    pub act: Act,
    pub way: Way,
    #[serde(default)]
    pub headway: Headway,
    /// Where it stands when it has nothing else to do.
    pub post: Cell,
    pub foe: Option<Id>,
    /// When it may next look for a foe, and next strike.
    pub next_glance: u32,
    pub next_blow: u32,
    /// Until when it counts as being in a fight.
    pub engaged_until: u32,
    pub load: Option<(Resource, u16)>,
    pub leader: Option<Id>,
    /// It has had an order of its own since its troop's last one.
    pub detached: bool,
    /// What makes it a general.
    pub troop: Option<Box<Troop>>,
    pub aboard: Option<Id>,
    pub passengers: Vec<Id>,
    pub conditions: Conditions,
    /// The ticks left of each condition.
    lapses: [u16; 8],
    /// Who set it alight.
    pub kindler: Option<Side>,
}

/// What a unit's body is busy with, between steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Act {
    Ready,
    /// For some ticks, before it tries again.
    Pause(u8),
    /// The blow lands half way through.
    Swing {
        target: Id,
        elapsed: u8,
        length: u8,
    },
    /// With the ticks to go before its order needs another look.
    Work(u16),
}

impl Unit {
    pub fn new(rules: &Rules, kind: UnitKind, rank: u8, cell: Cell) -> Self {
        let size = rules[kind].size;
        let at = Area::new(cell, size).centre();
        Self {
            kind,
            rank,
            health: full_health(rules, rank),
            cell,
            size,
            facing: Facing::default(),
            at,
            was: at,
            stride: 0,
            pace: 0,
            gait: 0,
            order: Order::Idle,
            later: VecDeque::new(),
            act: Act::Ready,
            way: Way::default(),
            headway: Headway::at(cell),
            post: cell,
            foe: None,
            next_glance: 0,
            next_blow: 0,
            engaged_until: 0,
            load: None,
            leader: None,
            detached: false,
            troop: None,
            aboard: None,
            passengers: Vec::new(),
            conditions: Conditions::default(),
            lapses: [0; 8],
            kindler: None,
        }
    }

    #[inline]
    pub fn area(&self) -> Area {
        Area::new(self.cell, self.size)
    }

    pub fn full_health(&self, rules: &Rules) -> u32 {
        full_health(rules, self.rank)
    }

    pub fn refill(&mut self, rules: &Rules, hundredths_of_percent: u32) {
        let full = self.full_health(rules);
        self.health = full.min(self.health + full / HUNDREDTHS * hundredths_of_percent / 100);
    }

    /// Grows to a larger company, as hurt in proportion as it was.
    pub fn promote(&mut self, rules: &Rules, rank: u8) {
        let grown = u64::from(self.health) * u64::from(full_health(rules, rank)) / u64::from(self.full_health(rules));
        (self.health, self.rank) = ((grown as u32).max(1), rank);
    }

    pub fn face(&mut self, target: Area) {
        let fine = |point: Point| Cell::new((point.x / 64) as i16, (point.y / 64) as i16);
        self.facing = Facing::between(fine(self.area().centre()), fine(target.centre())).unwrap_or(self.facing);
    }

    /// Moves up to `distance` along the present step.
    #[inline(always)]
    pub fn glide(&mut self, distance: u16) {
        let covered = distance.min(self.stride);
        if covered > 0 {
            self.at = self.at.toward(self.area().centre(), covered.into(), self.stride.into());
            self.stride -= covered;
            self.gait = self.gait.wrapping_add(covered as u8);
        }
    }

    #[inline]
    pub fn is(&self, condition: Condition) -> bool {
        self.conditions.has(condition)
    }

    pub fn ticks_left(&self, condition: Condition) -> u32 {
        self.lapses[condition as usize].into()
    }

    /// No ticks lift the condition.
    pub fn set_condition(&mut self, condition: Condition, ticks: u32) {
        self.lapses[condition as usize] = u16::try_from(ticks).unwrap_or(u16::MAX);
        self.conditions.set(condition, ticks > 0);
    }

    #[inline]
    pub fn wear_off_conditions(&mut self) {
        for condition in self.conditions.iter() {
            self.lapses[condition as usize] -= 1;
            if self.lapses[condition as usize] == 0 {
                self.conditions.set(condition, false);
            }
        }
    }

    /// Whether it heeds orders.
    pub fn listens(&self) -> bool {
        !(self.is(Condition::Routed)
            || self.is(Condition::Confused)
            || matches!(self.order, Order::Duel | Order::Drift))
    }

    pub fn note_fighting(&mut self, clock: u32) {
        self.engaged_until = clock + 4 * TICKS_A_SECOND;
    }

    /// The general whose lead it is following now.
    #[inline]
    pub fn following(&self) -> Option<Id> {
        self.leader.filter(|_| !self.detached && matches!(self.order, Order::Idle))
    }
}

fn full_health(rules: &Rules, rank: u8) -> u32 {
    rules.companies[usize::from(rank)].men * HUNDREDTHS
}
