//! The truths that hold between any two ticks, checked the slow way.

use rules::{Id, SLOTS, Side, Stage};

use crate::Battle;
use crate::world::Unit;

impl Battle {
    /// The first broken invariant, in words.
    pub fn audit(&self) -> Result<(), String> {
        self.audit_things().and_then(|()| self.audit_indexes())
    }

    pub(crate) fn audit_things(&self) -> Result<(), String> {
        for (id, unit) in self.things.units() {
            self.audit_unit(id, unit).map_err(|fault| format!("{id:?} at {:?} {fault}", unit.cell))?;
        }
        for (id, building) in self.things.buildings().filter(|(_, it)| it.stage != Stage::Planned) {
            let placed = building.area.cells().all(|cell| self.building_at(cell) == Some(id));
            require(placed, "two buildings overlap")?;
            require(
                (1..=building.full_health(&self.rules)).contains(&building.health),
                "a building's health is impossible",
            )?;
        }
        Ok(require(
            Side::all().all(|side| self.slots_used(side) <= SLOTS as u32),
            "a side has promised too many slots",
        )?)
    }

    fn audit_indexes(&self) -> Result<(), String> {
        let mut recount = self.clone();
        recount.build_indexes();
        let (kept, fresh) = (&self.indexes, &recount.indexes);
        require(kept.spots == fresh.spots, "the cells' occupants differ from a recount")?;
        require(kept.neighbours == fresh.neighbours, "the neighbours differ from a recount")?;
        require(kept.beacons == fresh.beacons, "the beacons differ from a recount")?;
        require(kept.shroud.counts_as(&fresh.shroud), "the shroud differs from a recount")?;
        require(self.land.lore == recount.land.lore, "a cell in sight is not known")?;
        let charts = self.armies.teams().flat_map(|team| self.rules.units.kinds().map(move |kind| (team, kind)));
        let mut pairs: Vec<_> =
            charts.map(|(team, kind)| (self.chart_for(team, kind), recount.chart_for(team, kind))).collect();
        pairs.sort_by_key(|(kept, _)| std::ptr::from_ref(*kept));
        pairs.dedup_by_key(|(kept, _)| std::ptr::from_ref(*kept));
        let same =
            pairs.iter().all(|(kept, fresh)| self.land.terrain.cells().all(|it| kept.is_open(it) == fresh.is_open(it)));
        Ok(require(same, "a chart differs from a new one")?)
    }

    fn audit_unit(&self, id: Id, unit: &Unit) -> Result<(), &'static str> {
        require((1..=unit.full_health(&self.rules)).contains(&unit.health), "has impossible health")?;
        require(unit.leader.is_none_or(|general| self.members(general).contains(&id)), "is not in its leader's troop")?;
        let other = |other: Id| self.things.unit(other);
        let loyal = self.members(id).into_iter().all(|it| other(it).is_some_and(|it| it.leader == Some(id)));
        require(loyal, "leads one who does not follow")?;
        let carried = unit.passengers.iter().all(|&it| other(it).is_some_and(|it| it.aboard == Some(id)));
        require(carried && unit.passengers.len() <= self.rules[unit.kind].berths.into(), "has a stowaway")?;
        if let Some(ship) = unit.aboard {
            return require(other(ship).is_some_and(|ship| ship.passengers.contains(&id)), "is lost at sea");
        }
        require(unit.area().cells().all(|cell| self.unit_at(cell) == Some(id)), "overlaps another")?;
        require(self.chart(id).is_open(unit.cell), "stands on closed ground")
    }
}

fn require(truth: bool, fault: &'static str) -> Result<(), &'static str> {
    if truth { Ok(()) } else { Err(fault) }
}
