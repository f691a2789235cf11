//! Morale, rout and rest.

use rules::{Area, Call, Cell, Condition, Id, Side, TICKS_A_SECOND};

use crate::Battle;
use crate::task::Order;
use crate::world::{Convalescent, HUNDREDTHS, Layer};

/// The morale with which a broken troop rallies.
const RALLIED: u8 = 40;
/// The furthest that the fall of a banner is felt, and the nearest that home counts as a refuge.
const EARSHOT: u8 = 16;

impl Battle {
    /// A unit's upkeep, once a second.
    pub(crate) fn tend(&mut self, id: Id) {
        let unit = &self.things[id];
        let resting = self.clock >= unit.engaged_until;
        if resting && unit.health < unit.full_health(&self.rules) {
            let volunteers = self.rules[self.armies[id.side].lord].volunteers;
            let rate = if self.is_heartened(id) { 100 } else { volunteers };
            self.things[id].refill(&self.rules, self.rules.troops.refill_percent * rate);
        }
        if self.things[id].troop.is_some() {
            self.tend_troop(id);
        }
        self.check_headway(id);
    }

    fn tend_troop(&mut self, id: Id) {
        let (heartened, routed) = (self.is_heartened(id), self.things[id].is(Condition::Routed));
        let Some(troop) = self.things[id].troop.as_deref_mut() else { return };
        let rules = &self.rules;
        let wit = troop.formation.map_or(0, |formation| rules[formation].bonus.wit);
        let regained = troop.intellect(rules) * (100 + wit) as u32 / 100;
        troop.points = (troop.points + regained).min(troop.full_points(rules) * HUNDREDTHS);
        let (usual, fighting) = (rules[troop.general].morale, self.clock < troop.fighting_until);
        troop.morale = match troop.morale {
            morale if morale < usual => usual.min(morale + u8::from(!fighting) + u8::from(heartened)),
            morale => morale - u8::from(morale > usual && !fighting),
        };
        let rallies = troop.broken && !routed;
        if rallies {
            (troop.broken, troop.morale) = (false, troop.morale.max(RALLIED));
            self.call_out(id, Call::Rally);
            self.dress_ranks(id);
        }
        // Those who were kept from their places try again.
        self.post_members(id);
        self.set_marching_speed(id);
    }

    /// Whether a banner, headquarters or dock of the unit's team is near.
    fn is_heartened(&self, id: Id) -> bool {
        let unit = &self.things[id];
        let body = unit.aboard.map_or(unit, |ship| &self.things[ship]).area();
        self.indexes
            .beacons
            .iter()
            .any(|(beacon, &(area, radius))| area.within(body, radius) && self.armies.allied(beacon.side, id.side))
    }

    pub(super) fn hearten(&mut self, general: Id, gain: u8) {
        self.troop_mut(general).into_iter().for_each(|troop| troop.morale = troop.morale.saturating_add(gain).min(100));
    }

    /// Lowers a troop's morale, less for a resolute formation, and breaks it if too little is left.
    pub(super) fn dishearten(&mut self, general: Id, loss: u8) {
        let ashore = self.things[general].aboard.is_none();
        let Some(troop) = self.things[general].troop.as_deref_mut() else { return };
        let resolve = troop.formation.map_or(0, |formation| self.rules[formation].bonus.resolve);
        let loss = i32::from(loss) * (100 - resolve).max(0) / 100;
        troop.morale = (i32::from(troop.morale) - loss).max(0) as u8;
        if troop.morale < self.rules.troops.rout_below && !troop.broken && ashore {
            troop.broken = true;
            self.call_out(general, Call::Flee);
            self.rout(&self.company_of(general));
        }
    }

    /// The fall of a building that heartened a side's troops shakes those near it.
    pub(super) fn dismay(&mut self, side: Side, area: Area, heartens: u8) {
        let near = self.near(Layer::Units, area, (2 * heartens).min(EARSHOT), None);
        for general in near.filter(|&id| id.side == side && self.troop(id).is_some()).collect::<Vec<_>>() {
            self.dishearten(general, self.rules.troops.banner_lost);
        }
    }

    /// A member's death shakes its troop. A general's scatters it, and he is carried home wounded.
    pub(super) fn leave_troop_by_death(&mut self, id: Id) {
        if let Some(general) = self.things[id].leader {
            self.leave_troop(id);
            self.dishearten(general, self.rules.troops.member_lost);
        }
        let Some(troop) = self.troop(id) else { return };
        let (general, experience) = (troop.general, troop.experience);
        let fit_at = self.after(self.rules.troops.wounded_seconds);
        self.armies[id.side].wounded.insert(general, Convalescent { experience, fit_at });
        let mut witnesses = self.company_of(id);
        witnesses.retain(|&witness| witness != id);

        self.rout(&witnesses);
    }

    fn rout(&mut self, units: &[Id]) {
        let Some(&first) = units.first() else { return };
        let refuge = self.refuge(first);
        for &id in units {
            self.things[id].set_condition(Condition::Routed, self.rules.troops.rout_seconds * TICKS_A_SECOND);
            if self.things[id].order != Order::Duel {
                self.give_order(id, Order::Flee(refuge), false);
            }
        }
    }

    /// Home, unless that is where the fight is: then away from the nearest enemy.
    fn refuge(&self, id: Id) -> Cell {
        let (cell, team) = (self.things[id].cell, self.armies.team(id.side));
        let home = self.setup.map.start(id.side).filter(|home| !home.within(cell, EARSHOT));
        let away = || {
            let enemies = self.indexes.neighbours.held(Layer::Units, Area::around(cell, 8), Some(team));
            let enemy = enemies.min_by_key(|enemy| enemy.distance_squared(cell));
            let way = enemy.and_then(|enemy| rules::Facing::between(enemy, cell)).unwrap_or_default();
            self.land.terrain.clamp(cell + way.step().times(14))
        };
        self.chart(id).nearest(cell, home.unwrap_or_else(away).into())
    }
}
