//! What has been learnt of the enemy: who the foe is, what he fields, where he threatens and where he may hide.

use std::collections::BTreeMap;

use rules::{BuildingView, Cell, Element, Eyes, Grid, Side, Sight, UnitKind};
use serde::{Deserialize, Serialize};

use crate::chart::Chart;
use crate::council::Council;

/// The side of the squares in which the map is searched. One look from the middle takes in most of one.
const SECTOR: i16 = 8;
/// An enemy this near to a building is a threat.
const GUARDED: u8 = 9;
/// What is no longer seen fades by one part in this many each round: by half in a minute and a half.
const FADING: u32 = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Intelligence {
    /// The enemy to attack, until he is beaten.
    pub foe: Option<Side>,
    /// The enemies to whom a march has ended at the water's edge.
    overseas: Vec<Side>,
    /// The strength of each kind of enemy that was seen at once, fading with time.
    pub sighted: BTreeMap<UnitKind, u32>,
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
        self.count_enemies(council);
        if self.searched.values().is_empty() {
            let (width, height) = eyes.map_size();
            self.searched = Grid::new(width / SECTOR as u16, height / SECTOR as u16, 0);
        }
        for sector in self.searched.cells().filter(|&sector| eyes.sight(middle(sector)) == Sight::Seen) {
            self.searched[sector] = council.now as u16;
        }
    }

    fn count_enemies(&mut self, council: &Council<impl Eyes>) {
        let posts: Vec<Cell> = council.eyes.own_buildings().map(|building| building.area.middle()).collect();
        let reach = posts.iter().map(|post| post.steps_to(council.home)).max().unwrap_or(0) + i32::from(GUARDED);
        let mut seen = BTreeMap::new();
        let mut threats = Vec::new();
        for unit in council.eyes.other_units().filter(|unit| council.is_foe(unit)) {
            let strength = council.strength(&unit);
            *seen.entry(unit.kind).or_insert(0) += strength;
            let near = || posts.iter().any(|post| post.within(unit.cell, GUARDED));
            if strength > 0 && unit.cell.steps_to(council.home) <= reach && near() {
                threats.push(Alarm { cell: unit.cell, element: council.rules[unit.kind].element(), strength });
            }
        }
        self.sighted.values_mut().for_each(|strength| *strength -= strength.div_ceil(FADING));
        for (kind, strength) in seen {
            let known = self.sighted.entry(kind).or_insert(0);
            *known = strength.max(*known);
        }
        let rank = |threat: &&Alarm| (threat.element == Element::Water, threat.cell.distance_squared(council.home));
        self.alarm = threats.iter().min_by_key(rank).map(|&first| {
            let alike = threats.iter().filter(|threat| threat.element == first.element);
            Alarm { strength: alike.map(|threat| threat.strength).sum(), ..first }
        });
    }

    /// The enemy's strength on land or on water, as far as it is known.
    pub fn enemy_strength(&self, council: &Council<impl Eyes>, element: Element) -> u32 {
        let alike = self.sighted.iter().filter(|&(&kind, _)| council.rules[kind].element() == element);
        alike.map(|(_, strength)| strength).sum()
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
        let (eyes, rules) = (council.eyes, council.rules);
        let steps = |building: &BuildingView| building.area.middle().steps_to(from);
        let hostile = eyes.other_buildings().filter(|building| {
            let (side, kind) = (building.id.side, &rules[building.kind]);
            let wanted = Some(side) == self.foe || steps(building) < DETOUR && eyes.is_enemy(side);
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
