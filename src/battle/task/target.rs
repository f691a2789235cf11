//! Which enemy a unit or tower can strike, and which it prefers.

use rules::{Area, Class, Condition, Element, Id, UnitType, Weapon};

use super::Order;
use crate::Battle;
use crate::world::{Layer, Team, Thing};

/// A fight is looked over this far first, since what lies beyond seldom wins.
const AT_HAND: u8 = 4;

/// A unit or tower that looks for something to strike.
#[derive(Clone, Copy)]
pub(crate) struct Hunter<'a> {
    battle: &'a Battle,
    id: Id,
    body: Area,
    team: Team,
    /// A tower has none.
    kind: Option<&'a UnitType>,
}

impl Hunter<'_> {
    /// The best target within `radius`: what is in range before what is not, and units before buildings.
    pub fn pick_foe(&self, weapon: &Weapon, radius: u8, allowed: &impl Fn(Area) -> bool) -> Option<(Id, Area)> {
        if radius == 0 {
            return None;
        }
        let (neighbours, square) = (&self.battle.indexes.neighbours, self.body.grown(radius));
        let in_reach =
            |area| self.body.within(area, weapon.range) || self.battle.can_get_at(self.id, area, weapon.range);
        // The way to a target is seldom barred, so at first only the best one's is looked into.
        let best = |layer, radius| match self.best_target(weapon, layer, radius, allowed)? {
            best if in_reach(best.1) => Some(best),
            _ => self.best_target(weapon, layer, radius, &|area| allowed(area) && in_reach(area)),
        };
        if neighbours.held(Layer::Units, square, Some(self.team)).next().is_some() {
            let close = if weapon.range < radius { best(Layer::Units, weapon.range) } else { None };
            if let found @ Some(_) = close.or_else(|| best(Layer::Units, radius)) {
                return found;
            }
        }
        neighbours.held(Layer::Buildings, square, Some(self.team)).next().and_then(|_| best(Layer::Buildings, radius))
    }

    fn best_target(
        &self,
        weapon: &Weapon,
        layer: Layer,
        radius: u8,
        allowed: &dyn Fn(Area) -> bool,
    ) -> Option<(Id, Area)> {
        let unbeatable = |&(_, score): &(_, i32)| score < 8 * (furthest(AT_HAND) + 1);
        let at_hand = if radius > AT_HAND { self.scan(weapon, layer, AT_HAND, allowed) } else { None };
        at_hand.filter(unbeatable).or_else(|| self.scan(weapon, layer, radius, allowed)).map(|(target, _)| target)
    }

    /// The target with the least score, which is mostly its distance, and that score.
    fn scan(
        &self,
        weapon: &Weapon,
        layer: Layer,
        radius: u8,
        allowed: &dyn Fn(Area) -> bool,
    ) -> Option<((Id, Area), i32)> {
        let Self { battle, body, team, id, .. } = *self;
        let furthest = furthest(radius);
        let (mut best, mut least) = (None, i32::MAX);
        for cell in battle.indexes.neighbours.held(layer, body.grown(radius), Some(team)) {
            let squared = body.distance_squared(cell.into());
            if squared > furthest || 8 * squared >= least {
                continue;
            }
            let Some((target, thing)) = battle.holder(layer, cell) else { continue };
            let Some(reluctance) = self.reluctance(weapon, thing) else { continue };
            // The last term breaks ties without favouring one side of the map.
            let score =
                8 * squared + reluctance + (i32::from(cell.x) * 3 + i32::from(cell.y) * 5 + i32::from(id.slot)) % 8;
            if score < least
                && let Some(area) = self.exposed_area(target, thing).filter(|&area| allowed(area))
            {
                (best, least) = (Some((target, area)), score);
            }
        }
        best.map(|best| (best, least))
    }

    /// How much a target is passed over for others, in eighths of a squared cell. Walls are never picked.
    fn reluctance(&self, weapon: &Weapon, target: &Thing) -> Option<i32> {
        Some(match target {
            Thing::Unit(unit) => {
                let class = self.battle.rules[unit.kind].class;
                let harmless = class == Class::Worker || unit.troop.is_some() || unit.is(Condition::Routed);
                let hurt = unit.health < unit.full_health(&self.battle.rules) / 2;
                60 * i32::from(harmless) + 40 * i32::from(weapon.against(class) <= 100) + 30 * i32::from(!hurt)
            }
            Thing::Building(building) => match &self.battle.rules[building.kind] {
                kind if kind.rampart => return None,
                kind if kind.weapon.is_some() => 0,
                kind if kind.vital => 60,
                _ => 150,
            },
        })
    }

    #[inline(always)]
    fn exposed_area(&self, target: Id, thing: &Thing) -> Option<Area> {
        let Self { battle, team, .. } = *self;
        let (area, element) = match thing {
            Thing::Unit(unit) if !matches!(unit.order, Order::Duel) && battle.sees_unit(team, target, unit) => {
                (unit.area(), Some(battle.rules[unit.kind].element()))
            }
            Thing::Building(building) if battle.sees_building(team, target, building) => (building.area, None),
            _ => return None,
        };
        self.kind.is_none_or(|kind| reaches(kind, element)).then_some(area)
    }
}

impl Battle {
    /// Where a thing is, if a unit or tower can see it and could hurt it.
    pub(crate) fn exposed_area(&self, id: Id, target: Id) -> Option<Area> {
        self.hunter(id)?.exposed_area(target, self.things.get(target)?)
    }

    #[inline(always)]
    pub(crate) fn hunter(&self, id: Id) -> Option<Hunter<'_>> {
        let thing = self.things.get(id)?;
        let (team, kind) = (self.armies.team(id.side), thing.unit().map(|unit| &self.rules[unit.kind]));
        Some(Hunter { battle: self, id, body: thing.area(), team, kind })
    }

    pub(super) fn can_get_at(&self, id: Id, area: Area, range: u8) -> bool {
        let Some(unit) = self.things.unit(id) else { return false };
        let chart = self.chart(id);
        let in_range_ahead = || Area::new(chart.line_end(unit.cell, area.origin), unit.size).within(area, range);
        area.border().any(|cell| chart.connects(unit.cell, cell)) || range > 1 && in_range_ahead()
    }

    /// What the rest of a unit's troop is fighting.
    pub(super) fn troops_foe(&self, id: Id, range: u8, allowed: &impl Fn(Area) -> bool) -> Option<(Id, Area)> {
        let troop = self.troop(self.things[id].following().unwrap_or(id))?;
        let foe = troop.quarry.filter(|_| self.clock < troop.fighting_until)?;
        Some((foe, self.exposed_area(id, foe).filter(|&area| allowed(area) && self.can_get_at(id, area, range))?))
    }
}

/// The square of the greatest distance that is [`Area::within`] a radius.
fn furthest(radius: u8) -> i32 {
    i32::from(radius) * (i32::from(radius) + 1)
}

/// Whether a kind of unit could hurt a unit of this element, or a building if there is none.
pub(crate) fn reaches(kind: &UnitType, element: Option<Element>) -> bool {
    kind.weapon.as_ref().is_some_and(|weapon| weapon.range > 1 || element.is_none_or(|it| it == kind.element()))
}
