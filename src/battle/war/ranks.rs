//! Keeps a troop in formation.
//!
//! The general walks the route, and his standard runs one step ahead of him. Each member's post is its place about
//! the standard, drawn in toward it where the ground is closed, which is how a troop squeezes through a gap.

use arrayvec::ArrayVec;
use rules::{Call, Cell, Facing, Happening, Id, Shape, TICKS_A_SECOND, TROOP_SIZE};

use super::Troop;
use crate::Battle;
use crate::task::Order;
use crate::walk::pair_off;

/// The places of a troop with no formation: three ranks of five, with the general behind the first.
#[rustfmt::skip]
const BLOCK: [(i16, i16); TROOP_SIZE] = [
    (0, 1), (-1, 1), (1, 1), (-1, 0), (1, 0), (0, -1), (-1, -1), (1, -1),
    (-2, 1), (2, 1), (-2, 0), (2, 0), (-2, -1), (2, -1), (0, -2),
];
/// The ranks turn only for a stretch of at least this many steps.
const SHORTEST_LEG: i32 = 4;

impl Troop {
    /// Whether the turn is so sharp that the places must be dealt out again. A file winds round all but a reversal.
    fn turn(&mut self, heading: Facing) -> bool {
        let angle = std::mem::replace(&mut self.heading, heading).angle_to(heading);
        if angle > 2 {
            self.track.clear();
        }
        angle > 1
    }

    fn move_standard(&mut self, to: Cell, in_file: bool) {
        let from = std::mem::replace(&mut self.standard, to);
        if !in_file || from.steps_to(to) > 2 {
            self.track.clear();
        } else if let Some(retraced) = self.track.iter().position(|&cell| cell == to) {
            self.track.drain(..=retraced);
        } else if from != to {
            self.track.truncate(TROOP_SIZE - 1);
            self.track.insert(0, from);
        }
    }
}

impl Battle {
    /// A general starts an order that his troop shares: all fall in, facing the goal.
    pub(crate) fn lead(&mut self, id: Id, order: Order) {
        for member in self.members(id) {
            let unit = &mut self.things[member];
            if unit.listens() && unit.aboard.is_none() {
                if unit.order != Order::Idle || matches!(order, Order::Move(_)) {
                    self.give_order(member, Order::Idle, false);
                }
                self.things[member].detached = false;
            }
        }
        let from = self.things[id].cell;
        let Some(troop) = self.troop_mut(id) else { return };
        if let Order::Move(to) | Order::Advance(to) | Order::Patrol { to, .. } | Order::Attack(_, to) = order {
            troop.turn(Facing::between(from, to).unwrap_or(troop.heading));
        }
        self.dress_ranks(id);
    }

    /// Forms the ranks afresh about the general.
    pub(crate) fn dress_ranks(&mut self, id: Id) {
        let Some(general) = self.things.unit(id).filter(|unit| unit.troop.is_some()) else { return };
        self.plant_standard(id, general.cell);
        if self.troop(id).is_some_and(|troop| troop.track.is_empty()) {
            self.deal_places(id);
        }
        self.post_members(id);
        self.set_marching_speed(id);
    }

    fn plant_standard(&mut self, id: Id, cell: Cell) {
        let Some(troop) = self.things[id].troop.as_deref_mut() else { return };
        let places = troop.formation.map(|formation| self.rules[formation].shape.places());
        troop.move_standard(cell, places.is_some_and(|places| places.iter().all(|place| place.x == 0 && place.y < 0)));
    }

    /// Hand-to-hand units take the places in front, and each arm keeps its order from left to right.
    fn deal_places(&mut self, id: Id) {
        let Some(troop) = self.troop(id) else { return };
        let (heading, members) = (troop.heading, &troop.members);
        let mut places: Vec<_> = (0..members.len()).map(|index| (index, self.place(troop, index))).collect();
        places.sort_by_key(|&(_, place)| (-place.y, place.x.abs()));
        let range = |&id: &Id| self.rules[self.things[id].kind].weapon.as_ref().map_or(u8::MAX, |it| it.range.min(6));
        let mut soldiers = members.clone();
        soldiers.sort_by_key(range);
        let mut dressed = members.clone();
        let mut left = places.as_mut_slice();
        for arm in soldiers.chunk_by_mut(|one, other| range(one) == range(other)) {
            let (theirs, rest) = left.split_at_mut(arm.len());
            let width = if theirs.iter().all(|(_, place)| place.x == 0) { 1 } else { 5 };
            pair_off(theirs, heading, width, |&(_, place)| Shape::turned(place, heading));
            pair_off(arm, heading, width, |&id| self.things[id].cell);
            theirs.iter().zip(arm).for_each(|(&(index, _), id)| dressed[index] = *id);
            left = rest;
        }
        self.troop_mut(id).into_iter().for_each(|troop| troop.members = dressed.clone());
    }

    /// Moves the standard and the ranks along with a general who is marching.
    pub(crate) fn carry_standard(&mut self, id: Id) {
        let (cell, aim) = (self.things[id].cell, self.things[id].way.aim());
        let ahead = aim.map(|aim| cell.toward(aim)).filter(|&next| self.chart(id).allows(cell, next)).unwrap_or(cell);
        let leg = aim.filter(|&aim| cell.steps_to(aim) >= SHORTEST_LEG);
        let heading = leg.and_then(|aim| Facing::between(cell, ahead_on(cell, aim)));
        let Some(troop) = self.troop_mut(id) else { return };
        let moved = troop.standard != ahead;
        if heading.is_some_and(|heading| troop.turn(heading)) {
            self.dress_ranks(id);
        } else if moved {
            self.plant_standard(id, ahead);
            self.post_members(id);
        }
    }

    pub(super) fn post_members(&mut self, id: Id) {
        let Some(troop) = self.troop(id).filter(|_| self.things[id].aboard.is_none()) else { return };
        let (team, mut posts) = (self.armies.team(id.side), ArrayVec::<_, TROOP_SIZE>::new());
        for (index, &member) in troop.members.iter().enumerate() {
            let unit = &self.things[member];
            if unit.following().is_some() {
                let place = self.place(troop, index);
                // A file stands on the track as far back as that goes.
                let back = troop.track.len().min(place.y.unsigned_abs().into());
                let anchor = back.checked_sub(1).map_or(troop.standard, |back| troop.track[back]);
                let wanted = anchor + Shape::turned(place + Cell::new(0, back as i16), troop.heading);
                posts.push((member, self.chart_for(team, unit.kind).line_end(anchor, wanted)));
            }
        }
        posts.into_iter().for_each(|(member, post)| self.things[member].post = post);
    }

    /// The slowest sets the pace, and the general slackens it while many lag.
    pub(super) fn set_marching_speed(&mut self, id: Id) {
        let Some(troop) = self.troop(id) else { return };
        let (mut speed, mut present, mut lagging) = (self.rules[self.things[id].kind].speed, 0, 0);
        for unit in troop.members.iter().map(|&member| &self.things[member]) {
            let lag = unit.cell.steps_to(unit.post);
            if unit.following().is_some() && unit.aboard.is_none() && lag <= self.rules.troops.command_radius.into() {
                speed = speed.min(self.rules[unit.kind].speed);
                present += 1;
                lagging += u32::from(lag > 2);
            }
        }
        let formation = troop.formation.map_or(0, |formation| self.rules[formation].bonus.pace);
        let percent = (100 + formation) as u32 * if lagging * 4 > present { 65 } else { 100 } / 100;
        self.troop_mut(id).into_iter().for_each(|troop| troop.speed = speed * percent / 100);
    }

    /// The speed of a unit that would go at `own` if it were alone.
    pub(crate) fn speed_in_ranks(&self, id: Id, to: Cell, own: u32) -> u32 {
        let unit = &self.things[id];
        let general = unit.following().map_or(unit, |general| &self.things[general]);
        let Some(troop) = general.troop.as_deref() else { return own };
        if unit.foe.is_some() {
            let formation = troop.formation.map_or(0, |formation| self.rules[formation].bonus.pace);
            return own * (100 + formation) as u32 / 100;
        }
        let together = own * troop.speed / self.rules[unit.kind].speed;
        let hurries = unit.leader.is_some() && to != unit.post || troop.speed == 0;
        if hurries { own.max(together) * 4 / 3 } else { together }
    }

    /// The way that a unit faces when it stands in the ranks.
    pub(crate) fn ranks_heading(&self, id: Id) -> Option<Facing> {
        self.troop(self.things[id].following().unwrap_or(id)).map(|troop| troop.heading)
    }

    /// An advancing general does not march on while his men fight.
    pub(crate) fn waits_for_troop(&mut self, id: Id) -> bool {
        let fighting = self.troop(id).is_some_and(|troop| self.clock < troop.fighting_until);
        if fighting {
            self.things[id].way.clear();
        }
        fighting
    }

    /// Notes that one of a troop has a foe. The first such in a while is the general's cue to cry the charge.
    pub(crate) fn note_troop_fighting(&mut self, id: Id, foe: Id) {
        let general = self.things[id].following().unwrap_or(id);
        let (now, quiet_until) = (self.clock, self.after(30));
        let Some(troop) = self.troop_mut(general) else { return };
        let was_calm = troop.fighting_until <= now;
        (troop.fighting_until, troop.quarry) = (now + TICKS_A_SECOND, Some(foe));
        let cries = std::mem::replace(&mut troop.next_call, quiet_until) <= now;
        if was_calm {
            self.members(general).into_iter().for_each(|member| self.things[member].next_glance = now);
        }
        if cries {
            self.call_out(general, Call::Charge);
        }
    }

    pub(super) fn call_out(&mut self, id: Id, call: Call) {
        if let Some(general) = self.troop(id).map(|troop| troop.general) {
            self.report_on(id, Happening::Called { id, general, call });
        }
    }

    fn place(&self, troop: &Troop, index: usize) -> Cell {
        let block = Cell::new(BLOCK[index].0, BLOCK[index].1);
        troop.formation.map_or(block, |formation| self.rules[formation].shape.places()[index])
    }
}

/// Where the next few steps toward `aim` lead, which smooths over a short diagonal.
fn ahead_on(from: Cell, aim: Cell) -> Cell {
    (0..SHORTEST_LEG + 1).fold(from, |cell, _| cell.toward(aim))
}
