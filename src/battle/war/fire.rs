//! Fire on the ground, in trees, in buildings and in ships. Each fire acts once a second, and spares nobody.

use rules::{Area, Cell, Condition, Element, Facing, Happening, Id, Side, TICKS_A_SECOND};
use serde::{Deserialize, Serialize};

use super::Hit;
use crate::Battle;
use crate::task::{Order, Progress};
use crate::world::{HUNDREDTHS, Layer, Thing};

/// How far sparks fly from a building or ship, a fire ship's burst reaches, and chains carry fire.
const LEAP: u8 = 2;
/// The chance each second that fire runs along the chains, in percent.
const CHAIN_PERCENT: u32 = 50;

/// A burning tree or patch of ground.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Flame {
    pub cell: Cell,
    ticks_left: u32,
    pub kindler: Option<Side>,
}

impl Battle {
    /// Sets alight whatever is on a cell; bare land burns for `ticks`.
    pub(crate) fn set_fire(&mut self, cell: Cell, side: Side, ticks: u32) {
        let bare = self.land.terrain.get(cell).is_some_and(|terrain| terrain.bears(Element::Land));
        if !self.kindle(cell, Some(side), false) && bare && self.building_at(cell).is_none() {
            self.light_flame(cell, Some(side), ticks);
        }
    }

    /// Lights the tree, ship or building on a cell. False if there is none, or it burns already.
    fn kindle(&mut self, cell: Cell, kindler: Option<Side>, spread: bool) -> bool {
        if !self.is_fuel(cell) {
            return false;
        }
        // Uneven lengths keep neighbouring fires from acting on the same tick.
        let jitter = self.dice.below(TICKS_A_SECOND);
        let blaze = self.rules.fire.blaze_seconds * TICKS_A_SECOND + jitter;
        if self.land.is_tree(cell) {
            self.light_flame(cell, kindler, self.rules.fire.tree_seconds * TICKS_A_SECOND + jitter);
        } else if let Some(building) = self.building_at(cell).and_then(|id| self.things.building_mut(id)) {
            (building.blaze, building.kindler) = (blaze, kindler);
        } else if let Some(ship) = self.unit_at(cell) {
            self.things[ship].set_condition(Condition::Burning, blaze);
            self.things[ship].kindler = kindler;
        }
        self.report(None, cell, Happening::Kindled { spread });
        true
    }

    #[inline]
    fn is_fuel(&self, cell: Cell) -> bool {
        if self.land.is_tree(cell) {
            return !self.indexes.spots[cell].burning;
        }
        match self.building_at(cell).or(self.unit_at(cell)).and_then(|id| self.things.get(id)) {
            Some(Thing::Building(building)) => building.blaze == 0 && !self.rules[building.kind].rampart,
            Some(Thing::Unit(unit)) => {
                self.rules[unit.kind].element() == Element::Water && !unit.is(Condition::Burning)
            }
            None => false,
        }
    }

    fn light_flame(&mut self, cell: Cell, kindler: Option<Side>, ticks_left: u32) {
        if !std::mem::replace(&mut self.indexes.spots[cell].burning, true) {
            self.flames.push(Flame { cell, ticks_left: ticks_left.max(1), kindler });
        }
    }

    pub(crate) fn step_flames(&mut self) {
        for index in (0..self.flames.len()).rev() {
            self.flames[index].ticks_left -= 1;
            let Flame { cell, ticks_left, kindler } = self.flames[index];
            if ticks_left == 0 {
                self.flames.swap_remove(index);
                self.indexes.spots[cell].burning = false;
                if self.land.is_tree(cell) {
                    self.fell_tree(cell, true);
                }
            } else if ticks_left.is_multiple_of(TICKS_A_SECOND) {
                self.scorch(cell.into(), kindler);
                self.spread_fire(cell.into(), kindler);
            }
        }
    }

    /// A tick of a burning ship or building.
    pub(crate) fn step_blaze(&mut self, id: Id, ticks_left: u32, kindler: Option<Side>) {
        let Some(area) = self.things.area(id).filter(|_| ticks_left.is_multiple_of(TICKS_A_SECOND)) else { return };
        let fire = &self.rules.fire;
        let ship = self.things.unit(id);
        let chained = ship.is_some_and(|ship| self.rules[ship.kind].chained);
        let percent = if chained { fire.chained_percent } else { fire.ship_percent };
        let harm = ship.map_or(fire.building_harm * HUNDREDTHS, |it| it.full_health(&self.rules) / 100 * percent);
        self.burn(id, harm, kindler);
        self.spread_fire(area, kindler);
        if chained {
            let linked =
                self.near(Layer::Units, area, LEAP, None).filter(|&it| self.rules[self.things[it].kind].chained);
            for cell in linked.map(|it| self.things[it].cell).collect::<Vec<_>>() {
                if self.dice.chance(CHAIN_PERCENT) {
                    self.kindle(cell, kindler, true);
                }
            }
        }
    }

    /// Lets fire leap from an area, mostly downwind. Sparks that cross a gap catch half as often.
    pub(super) fn spread_fire(&mut self, from: Area, kindler: Option<Side>) {
        let wind = self.weather.toward;
        let far_spark = (from.size == 1).then(|| from.origin + wind.step().times(LEAP.into()));
        for cell in from.rings(from.size.min(LEAP)).chain(far_spark) {
            if self.is_fuel(cell) {
                let near = from.nearest(cell);
                let angle = Facing::between(near, cell).map_or(0, |way| way.angle_to(wind));
                if self.dice.chance(self.rules.fire.catch_percent[usize::from(angle)] / near.steps_to(cell) as u32) {
                    self.kindle(cell, kindler, true);
                }
            }
        }
    }

    /// Burns the land units in a flame, and less those beside a burning tree. The idle ones back away.
    fn scorch(&mut self, flame: Area, kindler: Option<Side>) {
        let reach = u8::from(self.land.is_tree(flame.origin));
        for id in self.near(Layer::Units, flame, reach, None).collect::<Vec<_>>() {
            let unit = &self.things[id];
            if self.rules[unit.kind].element() == Element::Land {
                let harm =
                    unit.full_health(&self.rules) / 100 * self.rules.fire.unit_percent / (1 + 2 * u32::from(reach));
                let away = Facing::between(flame.origin, unit.cell).unwrap_or(self.weather.toward.turned(4));
                if unit.order == Order::Idle {
                    self.things[id].post = self.chart(id).line_end(unit.cell, unit.cell + away.step().times(2));
                }
                self.burn(id, harm, kindler);
            }
        }
    }

    fn burn(&mut self, target: Id, harm: u32, side: Option<Side>) {
        let foe = side.filter(|&side| !self.armies.allied(side, target.side));
        let firecraft = foe.map_or(0, |side| self.rules[self.armies[side].lord].firecraft);
        self.hits.push(Hit { target, harm: harm / 100 * (100 + firecraft), side, by: None, missile: None });
    }

    /// A fire ship is spent. All that lies downwind of it catches, half of what lies abeam, and nothing upwind.
    pub(super) fn burst(&mut self, id: Id) {
        let hull = self.things[id].area();
        let near = [Layer::Units, Layer::Buildings].map(|layer| self.near(layer, hull, LEAP, None));
        let areas = near.into_iter().flatten().filter(|&other| other != id).filter_map(|other| self.things.area(other));
        let trees = hull.rings(LEAP).filter(|&cell| self.land.is_tree(cell));
        for cell in areas.map(|area| area.nearest(hull.origin)).chain(trees).collect::<Vec<_>>() {
            let angle = Facing::between(hull.origin, cell).map_or(0, |way| way.angle_to(self.weather.toward));
            if angle < 2 || angle == 2 && self.dice.chance(50) {
                self.kindle(cell, Some(id.side), false);
            }
        }
        self.report_on(id, Happening::Burst);
        self.hits.push(Hit { target: id, harm: u32::MAX, side: None, by: None, missile: None });
    }

    pub(crate) fn ignite(&mut self, id: Id) {
        self.kindle(self.things[id].cell, Some(id.side), false);
        self.give_order(id, Order::Drift, false);
    }

    /// A lit fire ship runs before the wind, and bursts on whatever it meets or when it burns out.
    pub(crate) fn step_drift(&mut self, id: Id) -> Progress {
        let (from, wind) = (self.things[id].cell, self.weather.toward);
        let team = self.armies.team(id.side);
        let alongside = self.near(Layer::Units, from.into(), 1, Some(team)).next().is_some();
        let mut ahead = [0, 1, -1].into_iter().map(|turn| from.step(wind.turned(turn)));
        match ahead.find(|&to| self.can_step(id, self.chart(id), from, to)) {
            Some(to) if !alongside && self.things[id].is(Condition::Burning) => self.stride(&[(id, to)]),
            _ => self.burst(id),
        }
        Progress::Going
    }
}
