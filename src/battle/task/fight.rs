//! Taking on a foe, closing with it and swinging at it.

use rules::{Area, Cell, Condition, Id, Stratagem};

use super::{Order, Progress};
use crate::Battle;
use crate::walk::{Goal, Going};
use crate::world::{Act, Layer};

/// Ticks between two looks round for a foe.
pub(super) const GLANCE: u32 = 8;
/// How far from its post a unit without orders gives chase.
const LEASH: u8 = 11;
/// How far from the end of its way a unit looks for the wall that bars it.
pub(crate) const BREACH_RADIUS: u8 = 5;
/// How near a general comes to his target before he leaves the pace of his troop.
const CHARGE_DISTANCE: u8 = 5;
/// The ticks after which one who finds no room at his foe tries again, which is a dear search.
const SECOND_RANK: u8 = 18;
/// The longest that a blow takes to watch, in ticks.
const LONGEST_SWING: u16 = 16;

/// How far a unit will go for a fight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Footing {
    Rooted,
    Leashed,
    Free,
}

impl Battle {
    /// Fights whatever deserves it. False if nothing does.
    pub(super) fn skirmish(&mut self, id: Id, footing: Footing) -> bool {
        let unit = &self.things[id];
        let kind = &self.rules[unit.kind];
        let Some(weapon) = &kind.weapon else { return false };
        let (body, had_foe) = (unit.area(), unit.foe.is_some());
        let alight = |area: Area| self.unit_at(area.origin).is_some_and(|it| self.things[it].is(Condition::Burning));
        let allowed = |area: Area| match footing {
            _ if kind.incendiary && alight(area) => false,
            Footing::Rooted => body.within(area, weapon.range),
            Footing::Leashed => Area::from(unit.post).within(area, LEASH.max(weapon.range)),
            Footing::Free => body.within(area, LEASH + 2),
        };
        let mut foe = unit.foe.and_then(|foe| Some((foe, self.exposed_area(id, foe).filter(|&area| allowed(area))?)));
        let content = foe.is_some_and(|(foe, area)| body.within(area, weapon.range) && self.things.unit(foe).is_some());
        if !content && (self.clock >= unit.next_glance || had_foe && foe.is_none()) {
            // Workers and fire ships do not go looking for trouble, nor does a troop in ambush.
            let radius = match footing {
                _ if kind.is_worker() && footing != Footing::Free => 0,
                _ if unit.is(Condition::Hidden) => weapon.range.clamp(2, 3),
                Footing::Leashed if kind.incendiary => 2,
                Footing::Rooted => weapon.range,
                _ => weapon.range.max(kind.sight + 1),
            };
            foe = self
                .hunter(id)
                .and_then(|hunter| hunter.pick_foe(weapon, radius, &allowed))
                .or(foe)
                .or_else(|| self.troops_foe(id, weapon.range, &allowed));
            // A troop has many eyes, and the first to see a foe alerts the rest.
            let watch = if foe.is_none() && unit.following().is_some() { 3 * GLANCE } else { GLANCE };
            self.things[id].next_glance = self.clock + watch - 2 + (self.clock + u32::from(id.slot)) % 5;
        }
        self.things[id].foe = foe.map(|(foe, _)| foe);
        let Some((foe, area)) = foe else { return false };
        if self.close_with(id, foe, area) == Going::Barred && !self.breach(id) {
            let unit = &mut self.things[id];
            (unit.foe, unit.next_glance) = (None, self.clock + 5 * GLANCE);
        }
        true
    }

    pub(super) fn step_attack(&mut self, id: Id, target: Id, last_seen: Cell) -> Progress {
        let (team, seen) = (self.armies.team(id.side), self.exposed_area(id, target));
        let Some(area) = seen.or_else(|| Some(self.known_building(team, target)?.area)) else {
            // What has fallen in plain sight needs no search.
            if self.watches(team, last_seen.into()) && self.things.get(target).is_none() {
                return Progress::Done;
            }
            self.things[id].order = Order::Advance(last_seen);
            return Progress::Going;
        };
        let unit = &mut self.things[id];
        unit.order = Order::Attack(target, area.nearest(unit.cell));
        let (body, weapon) = (unit.area(), self.rules[unit.kind].weapon.as_ref());
        let goal = Goal { area, range: weapon.filter(|_| seen.is_some()).map_or(1, |weapon| self.range(id, weapon)) };
        if self.fight_obstacle(id, target, goal) {
            return Progress::Going;
        } else if seen.is_none() || !body.within(area, goal.range.max(CHARGE_DISTANCE)) {
            self.things[id].foe = None;
            return self.approach(id, goal);
        }
        self.things[id].foe = Some(target);
        match self.close_with(id, target, area) {
            Going::Barred if !self.breach(id) => return Progress::Done,
            Going::Crowded if !self.breach(id) => self.things[id].foe = Some(target),
            _ => {}
        }
        Progress::Going
    }

    /// Turns on the nearest enemy thing that may be in the way, walls included. False if there is none.
    pub(super) fn breach(&mut self, id: Id) -> bool {
        let (unit, team) = (&self.things[id], self.armies.team(id.side));
        let Some(weapon) = &self.rules[unit.kind].weapon else { return false };
        let (body, range) = (unit.area(), weapon.range);
        let units = self.near(Layer::Units, body, range, Some(team));
        let near = units.chain(self.near(Layer::Buildings, body, range.max(BREACH_RADIUS), Some(team)));
        let obstacles = near.filter_map(|foe| Some((foe, self.exposed_area(id, foe)?)));
        let obstacles = obstacles.filter(|&(_, area)| body.within(area, range) || self.can_get_at(id, area, range));
        let foe = obstacles.min_by_key(|&(_, area)| body.distance_squared(area)).map(|(foe, _)| foe);
        self.things[id].foe = foe;
        foe.is_some()
    }

    /// Marches on a target that is still some way off, with any troop in its ranks.
    fn approach(&mut self, id: Id, goal: Goal) -> Progress {
        match self.march(id, goal) {
            Going::OnTheWay => Progress::Going,
            Going::Barred | Going::Crowded if self.breach(id) => Progress::Going,
            Going::Crowded => self.things[id].pause(),
            _ => Progress::Done,
        }
    }

    /// Goes on with what [`Self::breach`] found: a unit while it stays in range, a building until the way is open.
    fn fight_obstacle(&mut self, id: Id, target: Id, goal: Goal) -> bool {
        let unit = &self.things[id];
        let Some(foe) = unit.foe.filter(|&foe| foe != target && !goal.is_met_by(unit.area())) else { return false };
        let in_the_way = |area: &Area| match self.things.unit(foe) {
            Some(_) => unit.area().within(*area, goal.range),
            None => !self.can_get_at(id, goal.area, 1),
        };
        let area = self.exposed_area(id, foe).filter(in_the_way);
        self.things[id].foe = area.map(|_| foe);
        area.is_some_and(|area| self.close_with(id, foe, area) != Going::Barred)
    }

    /// Walks into range of a foe, and swings when the weapon is ready.
    fn close_with(&mut self, id: Id, foe: Id, area: Area) -> Going {
        let Some(weapon) = &self.rules[self.things[id].kind].weapon else { return Going::Barred };
        let length = weapon.reload.min(LONGEST_SWING) as u8;
        let going = self.walk(id, Goal { area, range: self.range(id, weapon) });
        if going != Going::Barred {
            self.note_troop_fighting(id, foe);
        }
        let unit = &mut self.things[id];
        match going {
            Going::Arrived => {
                unit.face(area);
                unit.act = match unit.next_blow.saturating_sub(self.clock + u32::from(length / 2)) {
                    0 => Act::Swing { target: foe, elapsed: 0, length },
                    1 => Act::Ready,
                    ticks => Act::Pause((ticks - 1).min(GLANCE) as u8),
                };
            }
            Going::Crowded => unit.act = Act::Pause(SECOND_RANK),
            Going::OnTheWay | Going::Barred => {}
        }
        going
    }

    pub(super) fn step_swing(&mut self, id: Id, target: Id, elapsed: u8, length: u8) {
        let unit = &mut self.things[id];
        unit.act = if elapsed + 1 < length { Act::Swing { target, elapsed, length } } else { Act::Ready };
        let Some(weapon) = self.rules[unit.kind].weapon.as_ref().filter(|_| elapsed == length / 2) else { return };
        let slowed = if unit.is(Condition::Slowed) { self.rules[Stratagem::Slow].power } else { 0 };
        unit.next_blow = self.clock + u32::from(weapon.reload) * (100 + slowed) / 100;
        unit.note_fighting(self.clock);
        // A foe that has just begun to step away is still caught.
        let (body, reach) = (unit.area(), self.range(id, weapon) + 1);
        if self.exposed_area(id, target).is_some_and(|area| body.within(area, reach)) {
            self.spring_ambush(id);
            self.strike(id, target);
        }
    }
}
