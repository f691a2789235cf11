//! What must hold of a stored battle before its indexes can be built and its tick run.

use rules::{ANY_NUMBER, Area, Bounds, Cell, Id, Impossible, Path, QUEUE_SIZE, Side, Stage};

use crate::Battle;
use crate::task::Order;
use crate::world::{Building, Unit};

type Sound = Result<(), Impossible>;

/// The numbers that are bounded more tightly or more loosely than [`rules::inspect`] takes them to be.
fn bounds(path: Path, clock: u32) -> Option<Bounds> {
    Some(match path {
        // These two have been inspected already, and a building with no weapon never strikes again.
        ["Battle", "rules" | "setup", ..] | [.., "Building", "next_blow"] => ANY_NUMBER,
        ["Battle", "last_loss"] | [.., "happened"] => 0..=clock.into(),
        [.., "Team"] => 0..=7,
        [.., "rank"] | [.., "Army", "research"] => 0..=3,
        [.., "size"] => 1..=64,
        [.., "radius"] => 0..=16,
        [.., "Troop", "level"] => 0..=9,
        [.., "morale" | "vigour" | "wound" | "Rising"] => 0..=100,
        [.., "DuelPhase", "Over"] => 0..=1,
        [.., "Duellist", "might"] => 1..=200,
        [.., "Duel" | "Flight", "elapsed"] | [.., "Work" | "load"] => 0..=60_000,
        [.., "Duel" | "Flight" | "Swing", "length"] => 1..=60_000,
        [.., "Swing", "elapsed"] | [.., "cuts" | "setbacks"] => 0..=253,
        [.., "Bonus", "reach"] => -15..=15,
        [.., "Bonus", _] | [.., "Assault", _] | [.., "speed"] => -5000..=5000,
        [.., "prices", "Stock", _] | [.., "cost", "Stock", _] => 0..=1_000_000,
        [.., "BuildingView", "health" | "full_health"] => 0..=20_000,
        _ => return None,
    })
}

impl Battle {
    /// Checks a battle that has just been read, and makes it ready to play.
    pub(crate) fn admit(&mut self) -> Sound {
        self.rules.inspect()?;
        self.setup.inspect(&self.rules)?;
        rules::inspect(self, &self.rules, &self.setup, |path| bounds(path, self.clock))?;
        self.inspect_sides()?;
        self.things.take_stock();
        self.inspect_ground()?;
        self.things.units().try_for_each(|(id, unit)| self.inspect_unit(id, unit))?;
        self.things.buildings().try_for_each(|(_, building)| self.inspect_building(building))?;
        self.inspect_war()?;
        self.build_indexes();
        self.audit_things().map_err(Impossible)
    }

    fn inspect_sides(&self) -> Sound {
        Impossible::unless(self.armies.fit(&self.rules, &self.setup), "the armies are not those of the seats")?;
        Impossible::unless(self.things.fit(&self.setup), "the slots are not those of the seats")?;
        let memories = self.setup.sides().flat_map(|(side, _)| &self.armies[side].remembered);
        let is_memory = |(id, seen): (&Id, &rules::BuildingView)| {
            *id == seen.id && self.is_seated(id.side) && self.is_on_map(seen.area) && seen.full_health > 0
        };
        Impossible::unless({ memories }.all(is_memory), "a remembered building")?;
        let winner = self.outcome.and_then(|outcome| outcome.winner);
        Impossible::unless(winner.is_none_or(|side| self.is_seated(side)), "the winner has no seat")?;
        Impossible::unless(self.clock <= self.tick, "the clock is ahead of the tick")
    }

    fn inspect_ground(&self) -> Sound {
        let (map, terrain, lore) = (&self.setup.map.terrain, &self.land.terrain, &self.land.lore);
        let sizes = [(terrain.width(), terrain.height()), (lore.width(), lore.height())];
        Impossible::unless(sizes == [(map.width(), map.height()); 2], "the land is not the map's size")?;
        Impossible::unless(self.flames.iter().all(|flame| map.contains(flame.cell)), "a fire is off the map")?;
        let has_team = |lookout: &crate::world::Lookout| self.armies.teams().any(|team| team == lookout.team);
        Impossible::unless(self.lookouts.iter().all(has_team), "a lookout has no team")
    }

    fn inspect_unit(&self, id: Id, unit: &Unit) -> Sound {
        let require =
            |truth, fault: &str| Impossible::unless(truth, fault).map_err(|it| Impossible(format!("{id:?} {it}")));
        require(unit.size == self.rules[unit.kind].size, "is not the size of its kind")?;
        require(self.is_on_map(unit.area()), "is off the map")?;
        require(unit.conditions.iter().all(|it| unit.ticks_left(it) > 0), "has a condition that has lapsed")?;
        require(unit.kindler.is_none_or(|side| self.is_seated(side)), "was set alight by nobody")?;
        require(
            unit.later.iter().chain([&unit.order]).all(|&order| self.is_order(unit, order)),
            "has an impossible order",
        )
    }

    fn is_order(&self, unit: &Unit, order: Order) -> bool {
        match order {
            Order::Gather(harvest) => self.is_on_map(harvest.source),
            Order::Cast(_, cell) => unit.troop.is_some() && self.is_on_map(cell),
            _ => true,
        }
    }

    fn inspect_building(&self, building: &Building) -> Sound {
        let fits = building.area.size == self.rules[building.kind].size && self.is_on_map(building.area);
        Impossible::unless(fits, "a building is off the map")?;
        Impossible::unless(building.queue.len() <= QUEUE_SIZE, "a building's queue is too long")?;
        let is_begun = building.stage == Stage::Standing || building.work <= building.labour(&self.rules);
        Impossible::unless(is_begun && building.health <= building.full_health(&self.rules), "a building's progress")?;
        Impossible::unless(building.kindler.is_none_or(|side| self.is_seated(side)), "a fire was set by nobody")
    }

    fn inspect_war(&self) -> Sound {
        let mut duellists = self.duels.iter().flat_map(|duel| duel.duellists);
        Impossible::unless(duellists.all(|it| self.troop(it.id).is_some()), "a duellist is no general")?;
        Impossible::unless(self.flights.iter().all(|it| self.is_seated(it.archer().side)), "a missile is nobody's")?;
        Impossible::unless(self.flames.iter().filter_map(|it| it.kindler).all(|it| self.is_seated(it)), "a fire's side")
    }

    fn is_seated(&self, side: Side) -> bool {
        self.armies.get(side).is_some()
    }

    fn is_on_map(&self, area: impl Into<Area>) -> bool {
        let area = area.into();
        [area.origin, area.last()].iter().all(|&corner: &Cell| self.land.terrain.contains(corner))
    }
}
