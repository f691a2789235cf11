//! What has been learnt of the enemy: who the foe is, what he fields, where he threatens and where he may hide.

use rules::{BuildingView, Cell, Element, Eyes, Grid, Side, Sight, UnitType};
use serde::{Deserialize, Serialize};

use crate::chart::Chart;
use crate::council::Council;

/// The side of the squares in which the map is searched. One look from the middle takes in most of one.
const SECTOR: i16 = 8;
/// An enemy this near to a building is a threat.
const GUARDED: u8 = 9;
/// What is no longer seen fades by one part in this many at each count: by half in a minute and a half.
const FADING: u32 = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Intelligence {
    /// The enemy to attack, until he is beaten.
    pub foe: Option<Side>,
    /// The enemies to whom a march has ended at the water's edge.
    overseas: Vec<Side>,
    /// The strength of each kind of enemy that was seen at once, fading with time.
    sighted: Vec<u32>,
    /// The enemies' buildings, as they were known at the last round.
    pub buildings: Vec<BuildingView>,
    /// The threat nearest to home.
    pub alarm: Option<Alarm>,
    /// The second at which each sector was last looked into.
    searched: Grid<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Alarm {
    pub cell: Cell,
    pub element: Element,
    pub strength: u32,
}

fn middle(sector: Cell) -> Cell {
    sector.times(SECTOR) + Cell::new(SECTOR / 2, SECTOR / 2)
}

impl Intelligence {
    pub fn gather(&mut self, council: &Council<impl Eyes>, chart: &Chart) {
        let eyes = council.eyes;
        if !self.foe.is_some_and(|foe| eyes.in_play(foe)) {
            let enemies = Side::all().filter(|&side| eyes.in_play(side) && eyes.is_enemy(side));
            self.foe = enemies.min_by_key(|&side| eyes.start(side).map(|start| start.distance_squared(council.home)));
        }
        self.overseas.retain(|&side| eyes.start(side).is_some_and(|start| !chart.reaches(start)));
        if self.searched.values().is_empty() {
            let (width, height) = eyes.map_size();
            self.searched = Grid::new(width / SECTOR as u16, height / SECTOR as u16, 0);
        }
        self.buildings.clear();
        self.buildings.extend(eyes.other_buildings().filter(|building| eyes.is_enemy(building.id.side)));
        self.raise_alarm(council);
    }

    /// The slower work: it counts the enemies in sight, and notes where it has looked.
    pub fn take_stock(&mut self, council: &Council<impl Eyes>) {
        let eyes = council.eyes;
        let mut seen = vec![0; council.rules.units.kinds().len()];
        let enemies = eyes.other_units().filter(|unit| eyes.is_enemy(unit.id.side));
        enemies.for_each(|unit| seen[unit.kind.index()] += council.strength(&unit));
        self.sighted.resize(seen.len(), 0);
        for (known, seen) in self.sighted.iter_mut().zip(seen) {
            *known = seen.max(*known - known.div_ceil(FADING));
        }
        for sector in self.searched.cells().filter(|&sector| eyes.sight(middle(sector)) == Sight::Seen) {
            self.searched[sector] = council.now as u16;
        }
    }

    fn raise_alarm(&mut self, council: &Council<impl Eyes>) {
        let posts: Vec<Cell> = council.eyes.own_buildings().map(|building| building.area.middle()).collect();
        let reach = posts.iter().map(|post| post.distance_squared(council.home)).max().unwrap_or(0).isqrt();
        let near =
            council.eyes.enemies_near(council.home, u8::try_from(reach).unwrap_or(u8::MAX).saturating_add(GUARDED));
        let threats: Vec<Alarm> = (near.filter(|unit| posts.iter().rev().any(|post| post.within(unit.cell, GUARDED))))
            .map(|unit| Alarm {
                cell: unit.cell,
                element: council.rules[unit.kind].element(),
                strength: council.strength(&unit),
            })
            .filter(|threat| threat.strength > 0)
            .collect();
        let rank = |threat: &&Alarm| (threat.element == Element::Water, threat.cell.distance_squared(council.home));
        self.alarm = threats.iter().min_by_key(rank).map(|&first| {
            let alike = threats.iter().filter(|threat| threat.element == first.element);
            Alarm { strength: alike.map(|threat| threat.strength).sum(), ..first }
        });
    }

    /// The enemy's strength on land or on water, as far as it is known.
    pub fn enemy_strength(&self, council: &Council<impl Eyes>, element: Element) -> u32 {
        self.sighted(council).filter(|(kind, _)| kind.element() == element).map(|(_, strength)| strength).sum()
    }

    pub fn sighted<'a>(&self, council: &Council<'a, impl Eyes>) -> impl Iterator<Item = (&'a UnitType, u32)> {
        let kinds = council.rules.units.iter().map(|(_, kind)| kind);
        kinds.zip(self.sighted.iter().copied()).filter(|&(_, strength)| strength > 0)
    }

    pub fn is_foe_overseas(&self) -> bool {
        self.foe.is_some_and(|foe| self.overseas.contains(&foe))
    }

    /// Notes that a march toward the foe has ended at the water's edge, or that one is worth trying again.
    pub fn mark_overseas(&mut self, overseas: bool) {
        self.overseas.retain(|&side| Some(side) != self.foe);
        self.overseas.extend(self.foe.filter(|_| overseas));
    }

    pub fn foe_start(&self, council: &Council<impl Eyes>) -> Option<Cell> {
        council.eyes.start(self.foe?)
    }

    /// The building to attack next from a cell: the foe's, or another enemy's that is close by.
    pub fn target(&self, council: &Council<impl Eyes>, from: Cell) -> Option<BuildingView> {
        const DETOUR: i32 = 8;
        let rules = council.rules;
        let steps = |building: &BuildingView| building.area.middle().steps_to(from);
        let hostile = self.buildings.iter().copied().filter(|building| {
            let (side, kind) = (building.id.side, &rules[building.kind]);
            let wanted = Some(side) == self.foe || steps(building) < DETOUR;
            wanted && !kind.rampart && kind.element == Element::Land
        });
        hostile.min_by_key(|building| {
            let kind = &rules[building.kind];
            steps(building) + if kind.vital || kind.weapon.is_some() { 0 } else { DETOUR }
        })
    }

    /// Where to look for the foe when none of his buildings is known: his start, then whatever has gone longest unseen.
    pub fn hideout(
        &self,
        council: &Council<impl Eyes>,
        from: Cell,
        element: Element,
        suits: impl Fn(Cell) -> bool,
    ) -> Cell {
        let start = self.foe_start(council).unwrap_or(council.home);
        if element == Element::Land && council.eyes.sight(start) == Sight::Unexplored && suits(start) {
            return start;
        }
        let staleness = |sector: Cell| i32::from(self.searched[sector]) / 2;
        let open = |&sector: &Cell| council.eyes.terrain(middle(sector)).is_none_or(|terrain| terrain.carries(element));
        let remoteness = |sector: Cell| 2 * middle(sector).steps_to(from) + 3 * middle(sector).steps_to(start);
        let sectors = self.searched.cells().filter(open).filter(|&sector| suits(middle(sector)));
        sectors.min_by_key(|&sector| staleness(sector) + remoteness(sector)).map_or(start, middle)
    }

    /// Whether a sector that was worth a search has been looked into since `second`.
    pub fn was_searched(&self, cell: Cell, second: u32) -> bool {
        self.searched.get(Cell::new(cell.x / SECTOR, cell.y / SECTOR)).is_none_or(|&when| u32::from(when) >= second)
    }

    /// Gives up on a sector that cannot be reached.
    pub fn write_off(&mut self, cell: Cell, now: u32) {
        if let Some(when) = self.searched.get_mut(Cell::new(cell.x / SECTOR, cell.y / SECTOR)) {
            *when = now as u16;
        }
    }
}
