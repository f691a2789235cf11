//! A general, his talents and those who follow him.

use arrayvec::ArrayVec;
use rules::{Cell, Controller, Facing, FormationKind, GeneralKind, Happening, Id, Rules, Side, Stratagem, TROOP_SIZE};
use serde::{Deserialize, Serialize};

use crate::Battle;
use crate::task::Order;
use crate::world::{HUNDREDTHS, Unit};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Troop {
    pub general: GeneralKind,
    pub experience: u32,
    pub level: u8,
    pub morale: u8,
    /// Stratagem points, in hundredths.
    pub points: u32,
    pub formation: Option<FormationKind>,
    /// In the order of their places.
    pub members: ArrayVec<Id, TROOP_SIZE>,
    /// The cell about which the ranks form, and the way that they face.
    pub standard: Cell,
    pub heading: Facing,
    /// Where the standard has been, latest first, if the troop marches in single file.
    pub track: ArrayVec<Cell, TROOP_SIZE>,
    /// The speed that all can keep up.
    pub speed: u32,
    /// Until when some of it counts as fighting.
    pub fighting_until: u32,
    /// The latest foe of any of it, for those who have none of their own.
    pub quarry: Option<Id>,
    /// It has broken, and not yet rallied.
    pub broken: bool,
    /// When he may next call out a charge, and next be in a challenge.
    pub next_call: u32,
    pub next_duel: u32,
}

impl Troop {
    pub fn might(&self, rules: &Rules) -> u32 {
        rules[self.general].might + rules.troops.growth * u32::from(self.level)
    }

    pub fn intellect(&self, rules: &Rules) -> u32 {
        rules[self.general].intellect + rules.troops.growth * u32::from(self.level)
    }

    pub fn full_points(&self, rules: &Rules) -> u32 {
        30 + self.intellect(rules) * 3 / 4
    }

    /// In percent.
    pub fn attack_bonus(&self, rules: &Rules) -> i32 {
        (self.might(rules) as i32 - 30) / 3 + (i32::from(self.morale) - 60) / 4 + i32::from(self.level)
    }

    pub fn defence_bonus(&self, rules: &Rules) -> i32 {
        (self.intellect(rules) as i32 - 20) / 3 + i32::from(self.level)
    }

    pub fn knows(&self, rules: &Rules, stratagem: Stratagem) -> bool {
        self.level >= rules[stratagem].unlock || rules[self.general].forte == stratagem
    }

    /// The percentage of the way to the next level.
    pub fn progress(&self, rules: &Rules) -> u8 {
        let steps = &rules.troops.experience;
        let Some(&next) = steps.get(usize::from(self.level)) else { return 100 };
        let last = self.level.checked_sub(1).map_or(0, |level| steps[usize::from(level)]);
        (self.experience.saturating_sub(last) * 100 / next.saturating_sub(last).max(1)).min(100) as u8
    }

    /// Whether it raised his level.
    fn learn(&mut self, rules: &Rules, experience: u32) -> bool {
        self.experience += experience;
        let level = level_at(rules, self.experience);
        std::mem::replace(&mut self.level, level) < level
    }
}

fn level_at(rules: &Rules, experience: u32) -> u8 {
    rules.troops.experience.iter().take_while(|&&step| step <= experience).count() as u8
}

impl Battle {
    /// Puts a general on the field, with what he had learnt before he last fell, or in earlier battles.
    pub(crate) fn commission(&mut self, side: Side, general: GeneralKind, cell: Cell) -> Option<Id> {
        let (rules, army) = (&self.rules, &mut self.armies[side]);
        let mut troop = Troop {
            general,
            experience: 0,
            level: 0,
            morale: rules[general].morale,
            points: 0,
            formation: None,
            members: ArrayVec::new(),
            standard: cell,
            heading: Facing::default(),
            track: ArrayVec::new(),
            speed: 0,
            fighting_until: 0,
            quarry: None,
            broken: false,
            next_call: 0,
            next_duel: 0,
        };
        troop.learn(rules, army.wounded.remove(&general).map_or(0, |past| past.experience));
        let mut unit = Unit::new(rules, rules[general].unit, army.level(rules), cell);
        unit.troop = Some(Box::new(troop));
        let id = self.enlist(side, unit)?;
        let human = self.setup.seat(side).is_some_and(|seat| seat.controller == Controller::Human);
        self.season(id, self.setup.veterans.get(&general).copied().filter(|_| human).unwrap_or(0));
        Some(id)
    }

    /// Raises a new general to at least a level, with most of its stratagem points.
    pub(crate) fn season(&mut self, id: Id, level: u8) {
        let Some(troop) = self.things[id].troop.as_deref_mut() else { return };
        let needed = self.rules.troops.experience.iter().take(level.into()).max().copied().unwrap_or(0);
        troop.learn(&self.rules, needed.saturating_sub(troop.experience));
        troop.points = troop.full_points(&self.rules) * HUNDREDTHS * 2 / 3;
    }

    /// The level of each general who serves a side or has fallen for it: what a campaign carries on.
    pub fn general_levels(&self, side: Side) -> impl Iterator<Item = (GeneralKind, u8)> {
        let serving = self.things.units_of(side).filter_map(|(_, unit)| unit.troop.as_deref());
        let fallen = self.armies.get(side).into_iter().flat_map(|army| &army.wounded);
        let fallen = fallen.map(|(&general, past)| (general, level_at(&self.rules, past.experience)));
        serving.map(|troop| (troop.general, troop.level)).chain(fallen)
    }

    pub(crate) fn troop(&self, general: Id) -> Option<&Troop> {
        self.things.unit(general)?.troop.as_deref()
    }

    pub(crate) fn troop_mut(&mut self, general: Id) -> Option<&mut Troop> {
        self.things.unit_mut(general)?.troop.as_deref_mut()
    }

    /// The general that a unit is or follows.
    pub(crate) fn general_of(&self, id: Id) -> Option<Id> {
        let unit = self.things.unit(id)?;
        unit.leader.or(unit.troop.as_ref().map(|_| id))
    }

    /// The troop whose bonuses a unit enjoys: its own, if the general is near and it has not broken.
    #[inline]
    pub(crate) fn command_over<'a>(&'a self, unit: &'a Unit) -> Option<&'a Troop> {
        let general = unit.leader.map_or(unit, |leader| &self.things[leader]);
        let troop = general.troop.as_deref().filter(|troop| !troop.broken && general.aboard.is_none())?;
        general.cell.within(unit.cell, self.rules.troops.command_radius).then_some(troop)
    }

    pub(crate) fn members(&self, general: Id) -> ArrayVec<Id, TROOP_SIZE> {
        self.troop(general).map(|troop| troop.members.clone()).unwrap_or_default()
    }

    /// The general and those of his troop who are ashore and within his command.
    pub(super) fn company_of(&self, general: Id) -> Vec<Id> {
        let (centre, radius) = (self.things[general].cell, self.rules.troops.command_radius);
        let present = |&id: &Id| self.things[id].aboard.is_none() && self.things[id].cell.within(centre, radius);
        self.members(general).into_iter().chain([general]).filter(present).collect()
    }

    pub(crate) fn has_room_in_troop(&self, general: Id) -> bool {
        self.troop(general).is_some_and(|troop| !troop.members.is_full())
    }

    /// Moves a soldier into a troop, if it has room. The ranks are dressed afterwards.
    pub(crate) fn join(&mut self, id: Id, general: Id) {
        if self.things[id].leader != Some(general) {
            if !self.has_room_in_troop(general) {
                return;
            }
            self.leave_troop(id);
            self.troop_mut(general).into_iter().for_each(|troop| troop.members.push(id));
        }
        self.give_order(id, Order::Idle, false);
        let unit = &mut self.things[id];
        (unit.leader, unit.detached) = (Some(general), false);
    }

    pub(crate) fn leave_troop(&mut self, id: Id) {
        let unit = &mut self.things[id];
        unit.post = unit.cell;
        if let Some(troop) = unit.leader.take().and_then(|general| self.troop_mut(general)) {
            troop.members.retain(|member| *member != id);
        }
    }

    /// Gives the general of a victorious unit experience, and his troop heart.
    pub(super) fn credit(&mut self, victor: Id, worth: u32) {
        let Some(id) = self.general_of(victor) else { return };
        self.hearten(id, self.rules.troops.enemy_slain);
        let Some(troop) = self.things[id].troop.as_deref_mut() else { return };
        if troop.learn(&self.rules, worth) {
            let what = Happening::Promoted { id, general: troop.general, level: troop.level };
            self.report_on(id, what);
        }
    }
}
