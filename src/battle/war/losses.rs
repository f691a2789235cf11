//! Harm landing, and what follows a death or a ruin.

use rules::{Cell, Condition, Happening, Id, Missile, Side, Stage, Stock};

use crate::Battle;
use crate::task::Order;
use crate::world::Thing;

/// An alarm keeps quiet the cells this near, for so many seconds.
const ALARM_RADIUS: u8 = 14;
const ALARM_SECONDS: u32 = 15;

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub target: Id,
    /// In hundredths.
    pub harm: u32,
    /// Who is to thank, and which of his units; fire has no unit.
    pub side: Option<Side>,
    pub by: Option<Id>,
    pub missile: Option<Missile>,
}

impl Battle {
    pub(crate) fn land_hits(&mut self) {
        let mut hits = std::mem::take(&mut self.hits);
        for hit in hits.drain(..) {
            self.land_hit(hit);
        }
        self.hits = hits;
    }

    fn land_hit(&mut self, hit: Hit) {
        let Hit { target, by, missile, .. } = hit;
        let (health, cell, building) = if let Some(unit) = self.things.unit_mut(target) {
            if unit.order == Order::Duel || unit.aboard.is_some() {
                return;
            }
            unit.note_fighting(self.clock);
            self.armies[target.side].tally.arrows += u32::from(matches!(missile, Some(Missile::Arrow | Missile::Bolt)));
            (&mut unit.health, unit.cell, false)
        } else if let Some(building) = self.things.building_mut(target) {
            (&mut building.health, building.area.middle(), true)
        } else {
            return;
        };
        *health = health.saturating_sub(hit.harm);
        let destroyed = *health == 0;
        self.report(target.side, cell, Happening::Struck { target, by, missile });
        let enemy = hit.side.filter(|&side| !self.armies.allied(side, target.side));
        if enemy.is_some() {
            self.raise_alarm(target.side, cell, building);
        }
        if destroyed {
            self.destroy(target, enemy, by);
        } else if !building {
            self.spring_ambush(target);
            by.into_iter().for_each(|attacker| self.retaliate(target, attacker));
        }
    }

    fn raise_alarm(&mut self, side: Side, cell: Cell, building: bool) {
        let (now, until) = (self.clock, self.after(ALARM_SECONDS));
        let alarms = &mut self.armies[side].alarms;
        alarms.retain(|&(_, until)| until > now);
        if !alarms.iter().any(|(near, _)| near.within(cell, ALARM_RADIUS)) {
            alarms.push((cell, until));
            self.report(side, cell, Happening::Alarm { building });
        }
    }

    /// A unit with nothing to do turns on its attacker, and goes looking for one that it cannot see.
    fn retaliate(&mut self, id: Id, attacker: Id) {
        let unit = &self.things[id];
        let Some(from) = self.things.area(attacker).filter(|_| unit.order == Order::Idle && unit.foe.is_none()) else {
            return;
        };
        let kind = &self.rules[unit.kind];
        let marching = unit.following().is_some_and(|general| self.things[general].order != Order::Idle);
        if marching || kind.weapon.is_none() || kind.incendiary || kind.is_worker() && !unit.area().within(from, 1) {
            return;
        }
        if self.exposed_area(id, attacker).is_some() {
            self.things[id].foe = Some(attacker);
        } else if self.chart(id).connects(unit.cell, from.origin) {
            self.things[id].post = unit.cell.toward(from.origin).toward(from.origin);
        }
    }

    /// Removes a unit or building. `enemy` and his unit `by` get the credit.
    pub(crate) fn destroy(&mut self, id: Id, enemy: Option<Side>, by: Option<Id>) {
        let worth = match self.things.get(id) {
            Some(Thing::Unit(_)) => self.bury(id, enemy),
            Some(Thing::Building(_)) => self.raze(id, enemy),
            None => return,
        };
        if let Some(side) = enemy {
            self.last_loss = self.clock;
            self.armies[side].tally.spoils += worth.total();
            by.into_iter().for_each(|victor| self.credit(victor, worth.total()));
        }
    }

    /// Pulls down an own building, refunding the part that is not yet built.
    pub(crate) fn demolish(&mut self, id: Id) {
        let Some(building) = self.things.building(id) else { return };
        let unbuilt = match building.stage {
            Stage::Planned => 100,
            Stage::Rising(percent) => 100 - u32::from(percent),
            Stage::Standing => 0,
        };
        self.armies[id.side].stock += self.rules[building.kind].cost.percent(unbuilt);
        self.raze(id, None);
    }

    fn bury(&mut self, id: Id, by: Option<Side>) -> Stock {
        for passenger in self.things[id].passengers.clone() {
            self.destroy(passenger, by, None);
        }
        self.leave_troop_by_death(id);
        let Some(Thing::Unit(unit)) = self.withdraw(id) else { return Stock::default() };
        let place = unit.aboard.map_or(&unit, |ship| &self.things[ship]);
        let (cell, at) = (place.cell, place.at);
        let general = unit.troop.as_ref().map(|troop| troop.general);
        self.report(id.side, cell, Happening::Died { id, kind: unit.kind, general, at, facing: unit.facing, by });
        self.armies[id.side].tally.losses += 1;
        by.into_iter().for_each(|side| self.armies[side].tally.kills += 1);
        // A fire ship that is sunk while alight still throws its flames downwind.
        if self.rules[unit.kind].incendiary && unit.is(Condition::Burning) {
            self.spread_fire(unit.area(), Some(id.side));
        }
        let scales = self.rules[unit.kind].made_at.is_some() && !self.rules[unit.kind].is_worker();
        self.rules[unit.kind].cost.percent(if scales {
            self.rules.companies[usize::from(unit.rank)].price
        } else {
            100
        })
    }

    fn raze(&mut self, id: Id, by: Option<Side>) -> Stock {
        let Some(Thing::Building(building)) = self.withdraw(id) else { return Stock::default() };
        let (kind, area) = (building.kind, building.area);
        building.queue.iter().for_each(|job| self.armies[id.side].stock += job.cost);
        if building.stage != Stage::Planned {
            self.report(id.side, area.middle(), Happening::Razed { id, kind, area, by });
        }
        if let Some(side) = by {
            self.armies[side].tally.razed += 1;
            if building.stands() {
                self.dismay(id.side, area, self.rules[kind].heartens);
            }
        }
        self.rules[kind].cost
    }
}
