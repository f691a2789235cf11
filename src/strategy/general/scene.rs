//! What a band sees about it.

use rules::{Cell, Class, Element, Eyes, UnitView};

use crate::band::Band;
use crate::council::Council;

const HORIZON: u8 = 10;

pub(super) struct Scene {
    /// The band's own units, never empty, and its general first.
    pub units: Vec<UnitView>,
    pub centre: Cell,
    /// The enemy's fighters and transports in the band's own element, the nearest first.
    pub foes: Vec<UnitView>,
    /// The cells of all units of the team.
    pub friends: Vec<Cell>,
    /// The strength of each party.
    pub friendly: u32,
    pub hostile: u32,
}

impl Scene {
    /// Also brings the band's centre, strength and contact up to date. `None` if nobody is left.
    pub fn take(council: &Council<impl Eyes>, band: &mut Band) -> Option<Self> {
        let (eyes, rules) = (council.eyes, council.rules);
        let units: Vec<UnitView> = band.everyone().filter_map(|id| eyes.unit(id)).collect();
        let count = units.len().max(1) as i16;
        let sum = units.iter().fold(Cell::default(), |sum, unit| sum + unit.cell);
        let mean = Cell::new(sum.x / count, sum.y / count);
        let centre = units.iter().map(|unit| unit.cell).min_by_key(|cell| cell.distance_squared(mean))?;
        let mut scene = Self { units, centre, foes: Vec::new(), friends: Vec::new(), friendly: 0, hostile: 0 };
        band.strength = scene.units.iter().map(|unit| council.strength(unit)).sum();
        for unit in eyes.units_near(centre, HORIZON).filter(|unit| council.is_foe(unit)) {
            if rules[unit.kind].element() == band.element && !rules[unit.kind].is_worker() {
                scene.hostile += council.strength(&unit);
                scene.foes.push(unit);
            }
        }
        scene.foes.sort_by_key(|foe| foe.cell.distance_squared(centre));
        (band.centre, band.contact) = (centre, scene.foes.first().map(|foe| foe.cell));
        if band.contact.is_some() || scene.is_fighting() {
            scene.weigh(council, band.element);
        }
        scene.friendly = scene.friendly.max(band.strength);
        Some(scene)
    }

    /// Counts the friends at hand and the enemy's towers, which matter only in a fight.
    fn weigh(&mut self, council: &Council<impl Eyes>, element: Element) {
        let eyes = council.eyes;
        for unit in eyes.units_near(self.centre, HORIZON + 4).filter(|unit| !council.is_foe(unit)) {
            self.friends.push(unit.cell);
            if council.rules[unit.kind].element() == element {
                self.friendly += council.strength(&unit);
            }
        }
        let near = eyes.other_buildings().filter(|building| building.area.origin.within(self.centre, HORIZON));
        self.hostile += near.filter(|it| eyes.is_enemy(it.id.side)).map(|it| council.menace(&it)).sum::<u32>();
    }

    pub fn is_fighting(&self) -> bool {
        self.units.iter().any(|unit| unit.engaged)
    }

    /// The foe within `reach` of the band's first unit who has most others within `radius`, and how many those are.
    pub fn thickest(&self, reach: u8, radius: u8, allowed: impl Fn(Cell) -> bool) -> Option<(usize, Cell)> {
        const CANDIDATES: usize = 8;
        let near = self.foes.iter().map(|foe| foe.cell).filter(|cell| cell.within(self.units[0].cell, reach));
        let crowd = |cell: Cell| self.foes.iter().filter(|foe| foe.cell.within(cell, radius)).count();
        near.rev().take(CANDIDATES).filter(|&cell| allowed(cell)).map(|cell| (crowd(cell), cell)).max()
    }
}

/// The percentage of some units that is of the given classes.
pub(super) fn share(council: &Council<impl Eyes>, units: &[UnitView], classes: &[Class]) -> i32 {
    let count = units.iter().filter(|unit| classes.contains(&council.rules[unit.kind].class)).count();
    (count * 100 / units.len().max(1)) as i32
}
