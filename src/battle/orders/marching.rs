//! Orders to go somewhere or fight, and the places that a group takes at its goal.

use rules::{Area, Cell, Facing, Id, Refusal};

use super::{Deed, Request, Verdict, ensure, narrow};
use crate::Battle;
use crate::task::{BREACH_RADIUS, Order, reaches};
use crate::walk::pair_off;
use crate::world::{Layer, Unit};

/// The cells between the generals of troops that march together, and how many troops go abreast.
const TROOP_SPACING: i16 = 6;
const TROOPS_ABREAST: usize = 3;

impl Request<'_> {
    pub(super) fn march(self, order: fn(Cell) -> Order) -> Verdict {
        Ok(Deed::March(self.commanded(|_| true)?, self.cell()?, order))
    }

    pub(super) fn halt(self, order: Order) -> Verdict {
        Ok(Deed::Order(self.commanded(|_| true)?, order))
    }

    pub(super) fn attack(self, target: Id) -> Verdict {
        let Self { battle, side, .. } = self;
        let units = self.commanded(|unit| battle.rules[unit.kind].weapon.is_some())?;
        let cell = self.cell()?;
        ensure(!battle.armies.allied(side, target.side), Refusal::NotEnemy)?;
        let element = battle.things.unit(target).map(|unit| battle.rules[unit.kind].element());
        let able = |id: Id| reaches(&battle.rules[battle.things[id].kind], element);
        // A general whose own weapon is no use takes his bows to the place.
        let units = narrow(units, Refusal::OutOfReach, |id| able(id) || battle.members(id).into_iter().any(able))?;
        let order = |id| if able(id) { Order::Attack(target, cell) } else { Order::Advance(cell) };
        Ok(Deed::Orders(units.into_iter().map(|id| (id, order(id))).collect()))
    }

    /// The subject's able units, without those whose general is among them: he brings them.
    fn commanded(self, able: impl Fn(&Unit) -> bool) -> Result<Vec<Id>, Refusal> {
        let things = &self.battle.things;
        let mut units = self.units(able)?;
        let generals: Vec<Id> = units.iter().copied().filter(|&id| things[id].troop.is_some()).collect();
        units.retain(|&id| things[id].leader.is_none_or(|leader| !generals.contains(&leader)));
        Ok(units)
    }
}

impl Battle {
    /// A place about `goal` for each unit. Those who would `breach` keep a goal that is walled off.
    pub(super) fn spread_out(&self, mut units: Vec<Id>, goal: Cell, breach: bool) -> Vec<(Id, Cell)> {
        let mut places = Vec::with_capacity(units.len());
        while let Some(&first) = units.first() {
            let (chart, from, leads) = (self.chart(first), self.things[first].cell, !self.members(first).is_empty());
            let alike = |id: &mut Id| {
                let shares_ground =
                    self.chart(*id).traveller == chart.traveller && chart.connects(from, self.things[*id].cell);
                *id == first || shares_ground && self.troop(*id).is_some_and(|it| !it.members.is_empty()) == leads
            };
            let mut party: Vec<Id> = units.extract_if(.., alike).collect();
            let centre = chart.nearest(from, goal.into());
            let foreign = Some(self.armies.team(first.side));
            let walled_off = || self.near(Layer::Buildings, centre.into(), BREACH_RADIUS, foreign).next().is_some();
            if breach && !centre.within(goal, 2) && walled_off() {
                places.extend(party.into_iter().map(|id| (id, goal)));
                continue;
            }
            let heading = Facing::between(from, centre).unwrap_or_default();
            let width = if leads { TROOPS_ABREAST } else { party.len().isqrt() };
            let mut cells = match leads {
                true => self.troop_places(first, centre, heading, party.len()),
                false => self.loose_places(first, centre, party.len()),
            };
            pair_off(&mut party, heading, width, |&id| self.things[id].cell);
            pair_off(&mut cells, heading, width, |&cell| cell);
            places.extend(party.into_iter().zip(cells.into_iter().chain(std::iter::repeat(centre))));
        }
        places
    }

    fn loose_places(&self, like: Id, centre: Cell, count: usize) -> Vec<Cell> {
        let size = self.things[like].size;
        let mut places: Vec<Cell> = Vec::with_capacity(count);
        for cell in self.chart(like).flood(centre) {
            let overlaps = |&other: &Cell| Area::new(other, size).within(Area::new(cell, size), 0);
            if size == 1 || !places.iter().rev().any(overlaps) {
                places.push(cell);
            }
            if places.len() == count {
                break;
            }
        }
        places
    }

    fn troop_places(&self, like: Id, centre: Cell, heading: Facing, count: usize) -> Vec<Cell> {
        let spacing = if heading.is_diagonal() { TROOP_SPACING - 2 } else { TROOP_SPACING };
        let abreast = count.min(TROOPS_ABREAST) as i16;
        let offset = |index: i16| {
            let across = (2 * (index % abreast) - (abreast - 1)) * spacing / 2;
            heading.turned(2).step().times(across) - heading.step().times(index / abreast * spacing)
        };
        (0..count as i16).map(|index| self.chart(like).line_end(centre, centre + offset(index))).collect()
    }
}
