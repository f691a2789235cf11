//! Which enemy a unit or tower can strike, and which it prefers.

use rules::{Area, Class, Condition, Element, Id, UnitType, Weapon};

use super::Order;
use crate::Battle;
use crate::world::{Layer, Thing};

impl Battle {
    /// Where a thing is, if a unit or tower can see it and could hurt it.
    #[inline]
    pub(crate) fn exposed_area(&self, id: Id, target: Id) -> Option<Area> {
        let team = self.armies.team(id.side);
        let (area, element) = match self.things.get(target)? {
            Thing::Unit(unit) if unit.order != Order::Duel && self.sees_unit(team, target, unit) => {
                (unit.area(), Some(self.rules[unit.kind].element()))
            }
            Thing::Building(building) if self.sees_building(team, target, building) => (building.area, None),
            _ => return None,
        };
        self.things.unit(id).is_none_or(|unit| reaches(&self.rules[unit.kind], element)).then_some(area)
    }

    /// The best target within `radius`: what is in range before what is not, and units before buildings.
    pub(crate) fn pick_foe(
        &self,
        id: Id,
        weapon: &Weapon,
        radius: u8,
        allowed: &impl Fn(Area) -> bool,
    ) -> Option<(Id, Area)> {
        let best = |layer, radius| self.best_target(id, weapon, layer, radius, allowed);
        let (body, team) = (self.things.area(id)?, self.armies.team(id.side));
        let any =
            |layer| radius > 0 && self.indexes.neighbours.held(layer, body.grown(radius), Some(team)).next().is_some();
        let close = weapon.range.min(radius);
        let unit = any(Layer::Units).then(|| best(Layer::Units, close).or_else(|| best(Layer::Units, radius)));
        unit.flatten().or_else(|| any(Layer::Buildings).then(|| best(Layer::Buildings, radius))?)
    }

    fn best_target(
        &self,
        id: Id,
        weapon: &Weapon,
        layer: Layer,
        radius: u8,
        allowed: &impl Fn(Area) -> bool,
    ) -> Option<(Id, Area)> {
        let (body, team) = (self.things.area(id)?, self.armies.team(id.side));
        let mut best = None;
        let mut least = i32::MAX;
        for cell in self.indexes.neighbours.held(layer, body.grown(radius), Some(team)) {
            let near = body.nearest(cell);
            // The last term breaks ties without favouring one side of the map.
            let distance =
                8 * near.distance_squared(cell) + (i32::from(cell.x * 3 + cell.y * 5) + i32::from(id.slot)) % 8;
            if distance >= least || !near.within(cell, radius) {
                continue;
            }
            let Some((target, thing)) = self.holder(layer, cell) else { continue };
            let Some(score) = self.reluctance(weapon, thing).map(|reluctance| distance + reluctance) else { continue };
            if score < least
                && let Some(area) = self.exposed_area(id, target).filter(|&area| allowed(area))
                && (near.within(cell, weapon.range) || self.can_get_at(id, area, weapon.range))
            {
                (best, least) = (Some((target, area)), score);
            }
        }
        best
    }

    /// How much a target is passed over for others, in eighths of a squared cell. Walls are never picked.
    fn reluctance(&self, weapon: &Weapon, target: &Thing) -> Option<i32> {
        Some(match target {
            Thing::Unit(unit) => {
                let class = self.rules[unit.kind].class;
                let harmless = class == Class::Worker || unit.troop.is_some() || unit.is(Condition::Routed);
                let hurt = unit.health < unit.full_health(&self.rules) / 2;
                60 * i32::from(harmless) + 40 * i32::from(weapon.against(class) <= 100) + 30 * i32::from(!hurt)
            }
            Thing::Building(building) => match &self.rules[building.kind] {
                kind if kind.rampart => return None,
                kind if kind.weapon.is_some() => 0,
                kind if kind.vital => 60,
                _ => 150,
            },
        })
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

/// Whether a kind of unit could hurt a unit of this element, or a building if there is none.
pub(crate) fn reaches(kind: &UnitType, element: Option<Element>) -> bool {
    kind.weapon.as_ref().is_some_and(|weapon| weapon.range > 1 || element.is_none_or(|it| it == kind.element()))
}
