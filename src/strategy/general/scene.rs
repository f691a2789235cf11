//! What a band sees about it.

use rules::{Cell, Class, Eyes, TROOP_SIZE, UnitView};

use crate::band::Band;
use crate::council::Council;
use crate::intelligence::Intelligence;

const HORIZON: u8 = 10;

pub(super) struct Scene {
    /// The band's own units, never empty, and its general first.
    pub units: Vec<UnitView>,
    pub centre: Cell,
    /// The enemy's fighters and transports in the band's own element, the nearest first.
    pub foes: Vec<UnitView>,
}

impl Scene {
    /// Also brings the band's centre, strength and contact up to date. `None` if nobody is left.
    pub fn take(council: &Council<impl Eyes>, band: &mut Band) -> Option<Self> {
        let (eyes, rules) = (council.eyes, council.rules);
        let mut units = Vec::with_capacity(TROOP_SIZE + 1);
        band.everyone().filter_map(|id| eyes.unit(id)).for_each(|unit| units.push(unit));
        let count = units.len().max(1) as i16;
        let sum = units.iter().fold(Cell::default(), |sum, unit| sum + unit.cell);
        let mean = Cell::new(sum.x / count, sum.y / count);
        let centre = units.iter().map(|unit| unit.cell).min_by_key(|cell| cell.distance_squared(mean))?;
        let fights = |unit: &UnitView| rules[unit.kind].element() == band.element && !rules[unit.kind].is_worker();
        let mut foes = Vec::with_capacity(4 * TROOP_SIZE);
        eyes.enemies_near(centre, HORIZON).filter(fights).for_each(|foe| foes.push(foe));
        let nearest = foes.iter().enumerate().min_by_key(|(_, foe)| foe.cell.distance_squared(centre));
        if let Some((nearest, _)) = nearest {
            foes.swap(0, nearest);
        }
        band.strength = units.iter().map(|unit| council.strength(unit)).sum();
        (band.centre, band.contact) = (centre, foes.first().map(|foe| foe.cell));
        Some(Self { units, centre, foes })
    }

    /// Whether the enemies and towers in sight are more than `odds` percent of the friends at hand.
    pub fn is_outmatched(
        &self,
        council: &Council<impl Eyes>,
        intelligence: &Intelligence,
        bands: &[Band],
        odds: u32,
    ) -> bool {
        let element = council.rules[self.units[0].kind].element();
        let towers = intelligence.buildings.iter().filter(|it| it.area.within(self.centre.into(), HORIZON));
        let hostile: u32 =
            towers.map(|it| council.menace(it)).chain(self.foes.iter().map(|it| council.strength(it))).sum();
        let overwhelms = |friendly: u32| u64::from(hostile) * 100 > u64::from(friendly) * u64::from(odds);
        // The side's own bands are quick to count, and are enough as a rule.
        let own = bands.iter().filter(|band| band.element == element && band.centre.within(self.centre, HORIZON + 4));
        overwhelms(own.map(|band| band.strength).sum()) && {
            let near = council.eyes.units_near(self.centre, HORIZON + 4);
            let friends =
                near.filter(|it| !council.eyes.is_enemy(it.id.side) && council.rules[it.kind].element() == element);
            overwhelms(friends.map(|unit| council.strength(&unit)).sum())
        }
    }

    pub fn is_fighting(&self) -> bool {
        self.units.iter().any(|unit| unit.engaged)
    }

    /// Some foes within `reach` of the band's first unit, each with the number within `radius` of him; most first.
    pub fn crowds(&self, reach: u8, radius: u8) -> Vec<(usize, &UnitView)> {
        const CANDIDATES: usize = 6;
        let near: Vec<&UnitView> = self.foes.iter().filter(|foe| foe.cell.within(self.units[0].cell, reach)).collect();
        let crowd = |cell: Cell| self.foes.iter().filter(|foe| foe.cell.within(cell, radius)).count();
        let sample = near.iter().step_by(near.len().div_ceil(CANDIDATES).max(1));
        let mut crowds: Vec<_> = sample.map(|&foe| (crowd(foe.cell), foe)).collect();
        crowds.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        crowds
    }
}

/// The percentage of some units that is of the given classes.
pub(super) fn share(council: &Council<impl Eyes>, units: &[UnitView], classes: &[Class]) -> i32 {
    let count = units.iter().filter(|unit| classes.contains(&council.rules[unit.kind].class)).count();
    (count * 100 / units.len().max(1)) as i32
}
