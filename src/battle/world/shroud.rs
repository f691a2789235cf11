//! Who sees each cell: a counter for each team, which goes up and down as eyes come and go.

use rules::{Area, Cell, Facing, Grid, SIDES};

use super::Team;
use super::land::Lore;

const WIDEST_SIGHT: u8 = 16;
/// The counters run on beyond the map's edge, so that a step need not look for it.
const MARGIN: i16 = WIDEST_SIGHT as i16 + 1;

#[derive(Clone, Default)]
pub(crate) struct Shroud {
    /// By team; empty for one that is not seated. The margin at the end of a row serves the start of the next too.
    counters: [Vec<u16>; SIDES],
    stride: i32,
    /// The set of teams whose counters are above zero.
    watchers: Grid<u8>,
    /// By radius and facing, the rim of a disc that a step has just brought into it, from its middle.
    rims: Vec<[Vec<Offset>; 8]>,
}

/// A step on the map, and the same among the counters.
#[derive(Clone, Copy)]
struct Offset {
    cells: Cell,
    counters: i32,
}

impl Shroud {
    pub fn new(lore: &Grid<Lore>, teams: impl Iterator<Item = Team>) -> Self {
        let (stride, rows) = (lore.width() as i16 + MARGIN, lore.height() as i16 + 2 * MARGIN + 1);
        let mut shroud = Self { watchers: lore.map(|_| 0), stride: stride.into(), ..Self::default() };
        let rim = |radius, way: Facing| {
            let cells = disc(radius).filter(|cell| !cell.step(way).within(Cell::default(), radius));
            cells.map(|cell| shroud.offset(cell)).collect()
        };
        shroud.rims = (0..=WIDEST_SIGHT).map(|radius| Facing::ALL.map(|way| rim(radius, way))).collect();
        teams.for_each(|team| shroud.counters[team.index()] = vec![0; stride as usize * rows as usize]);
        shroud
    }

    #[inline]
    pub fn watchers(&self, cell: Cell) -> u8 {
        self.watchers.get(cell).copied().unwrap_or(0)
    }

    /// The set of teams that see any part of an area.
    #[inline]
    pub fn watchers_of(&self, area: Area) -> u8 {
        if area.size == 1 { self.watchers(area.origin) } else { self.watchers_of_several(area) }
    }

    fn watchers_of_several(&self, area: Area) -> u8 {
        area.cells().fold(0, |teams, cell| teams | self.watchers(cell))
    }

    pub fn counts_as(&self, other: &Self) -> bool {
        self.counters == other.counters && self.watchers == other.watchers
    }

    /// Opens or closes an eye at the cell of the map that is nearest to `middle`.
    pub fn switch(&mut self, lore: &mut Grid<Lore>, team: Team, radius: u8, middle: Cell, open: bool) {
        let middle = lore.clamp(middle);
        for y in -i16::from(radius)..=i16::from(radius) {
            let half = half_width(radius, y);
            let first = middle + Cell::new(-half, y);
            let place = self.place(first);
            for (x, counter) in (first.x..).zip(&mut self.counters[team.index()][place..=place + 2 * half as usize]) {
                *counter = if open { *counter + 1 } else { *counter - 1 };
                if *counter == u16::from(open) {
                    toggle(&mut self.watchers, lore, team, Cell::new(x, first.y));
                }
            }
        }
    }

    /// Moves an open eye on the map. A single step touches only the two rims.
    pub fn shift(&mut self, lore: &mut Grid<Lore>, team: Team, radius: u8, from: Cell, to: Cell) {
        let Some(way) = Facing::between(from, to).filter(|_| from.steps_to(to) == 1) else {
            self.switch(lore, team, radius, to, true);
            return self.switch(lore, team, radius, from, false);
        };
        let (old, new) = (self.place(from), self.place(to));
        let counters = self.counters[team.index()].as_mut_slice();
        for offset in &self.rims[usize::from(radius)][way.index()] {
            let coming = &mut counters[new.wrapping_add_signed(offset.counters as isize)];
            *coming = coming.wrapping_add(1);
            if *coming == 1 {
                toggle(&mut self.watchers, lore, team, to + offset.cells);
            }
            let going = &mut counters[old.wrapping_sub_signed(offset.counters as isize)];
            *going = going.wrapping_sub(1);
            if *going == 0 {
                toggle(&mut self.watchers, lore, team, from - offset.cells);
            }
        }
    }

    fn offset(&self, cells: Cell) -> Offset {
        Offset { cells, counters: i32::from(cells.y) * self.stride + i32::from(cells.x) }
    }

    fn place(&self, cell: Cell) -> usize {
        self.offset(cell + Cell::new(MARGIN, MARGIN)).counters as usize
    }
}

/// A team has come to see a cell, or ceased to.
#[cold]
fn toggle(watchers: &mut Grid<u8>, lore: &mut Grid<Lore>, team: Team, cell: Cell) {
    if let Some((watchers, lore)) = watchers.get_mut(cell).zip(lore.get_mut(cell)) {
        *watchers ^= team.bit();
        *lore = Lore { explored: lore.explored | team.bit(), misled: lore.misled & !team.bit() };
    }
}

/// How far to each side the cells [`Cell::within`] a radius reach, `y` rows from the middle.
fn half_width(radius: u8, y: i16) -> i16 {
    (i16::from(radius) * (i16::from(radius) + 1) - y * y).isqrt()
}

fn disc(radius: u8) -> impl Iterator<Item = Cell> {
    let row = move |y| (-half_width(radius, y)..=half_width(radius, y)).map(move |x| Cell::new(x, y));
    (-i16::from(radius)..=i16::from(radius)).flat_map(row)
}
