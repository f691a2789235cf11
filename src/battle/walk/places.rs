//! Where units can stand: round a goal, outside a building, in ranks.

use std::collections::VecDeque;

use rules::{Area, Cell, Facing, Id, UnitKind};

use crate::Battle;
use crate::world::{Chart, Team};

/// A flood stays within this many cells of its start.
const FLOOD_REACH: i16 = 31;
/// Ground with fewer cells than this is a pocket, and nobody is put there if it can be helped.
const POCKET: usize = 30;
/// The most cells that a unit tries for a place to stand.
const MOST_PLACES: u32 = 150;

impl Chart {
    /// The cells that can be walked to from an open one, nearest first.
    pub fn flood(&self, start: Cell) -> impl Iterator<Item = Cell> {
        let mut visited = [0u64; 2 * FLOOD_REACH as usize + 1];
        visited[FLOOD_REACH as usize] = 1 << FLOOD_REACH;
        let mut frontier = VecDeque::with_capacity(64);
        frontier.push_back(start);
        std::iter::from_fn(move || {
            let from = frontier.pop_front()?;
            for turn in [0, 4, 2, 6, 1, 5, 3, 7] {
                let cell = from.step(Facing::ALL[turn]);
                let Cell { x, y } = cell - start + Cell::new(FLOOD_REACH, FLOOD_REACH);
                if let Some(row) = visited.get_mut(y as usize).filter(|_| (0..=2 * FLOOD_REACH).contains(&x))
                    && *row >> x & 1 == 0
                    && self.allows(from, cell)
                {
                    *row |= 1 << x;
                    frontier.push_back(cell);
                }
            }
            Some(from)
        })
    }
}

impl Battle {
    /// `wanted`, unless it is close and another has settled there: then the nearest place that is left.
    /// `None` if the search for that must wait for a later tick.
    pub(crate) fn settle(&mut self, id: Id, wanted: Cell) -> Option<Cell> {
        let (unit, chart) = (&self.things[id], self.chart(id));
        let taken = |cell| {
            let holder = self.unit_in(Area::new(cell, unit.size), Some(id)).map(|other| &self.things[other]);
            holder.is_some_and(|other| {
                other.following() != Some(id)
                    && other.stride == 0
                    && other.way.aim().is_none()
                    && other.post == other.cell
            })
        };
        if unit.cell.steps_to(wanted) > 4 + i32::from(unit.size) || unit.cell == wanted || !taken(wanted) {
            return Some(wanted);
        } else if self.guide.is_spent() {
            return None;
        }
        let found = chart.flood(wanted).zip(1..=MOST_PLACES).find(|&(cell, _)| !taken(cell));
        let (free, tried) = found.unwrap_or((unit.cell, MOST_PLACES));
        let place = if unit.cell.steps_to(wanted) <= free.steps_to(wanted) + 1 { unit.cell } else { free };
        self.guide.spend(6 + 3 * tried);
        Some(place)
    }

    /// The free cell that is the shortest walk from an open one.
    pub(crate) fn free_cell_near(&self, chart: &Chart, size: u8, start: Cell, tries: usize) -> Option<Cell> {
        chart.flood(start).take(tries).find(|&cell| self.unit_in(Area::new(cell, size), None).is_none())
    }

    /// A free place for a unit to come out of `area`, on the side toward `toward`.
    pub(crate) fn doorstep(&self, team: Team, kind: UnitKind, area: Area, toward: Cell) -> Option<Cell> {
        let (chart, size) = (self.chart_for(team, kind), self.rules[kind].size);
        let overlapping = Area::new(area.grown(size - 1).origin, area.size + size - 1);
        let mut doors: Vec<Cell> = overlapping.border().filter(|&cell| chart.is_open(cell)).collect();
        if doors.is_empty() {
            doors.extend(overlapping.rings(4).filter(|&cell| chart.is_open(cell)));
        }
        doors.sort_by_key(|door| door.distance_squared(toward));
        let roomy = doors.iter().find(|&&door| chart.flood(door).nth(POCKET).is_some());
        let mut places = chart.flood(*roomy.or(doors.first())?).take(400).map(|cell| Area::new(cell, size));
        places.find(|&place| !place.within(area, 0) && self.unit_in(place, None).is_none()).map(|place| place.origin)
    }
}

/// Sorts walkers and places alike, front to back and then across each row of `width`, so that few ways cross.
pub(crate) fn pair_off<T>(items: &mut [T], heading: Facing, width: usize, cell: impl Fn(&T) -> Cell) {
    let along = |item: &T, facing: Facing| cell(item).x * facing.step().x + cell(item).y * facing.step().y;
    items.sort_by_cached_key(|item| -along(item, heading));
    for row in items.chunks_mut(width.max(1)) {
        row.sort_by_key(|item| along(item, heading.turned(2)));
    }
}
