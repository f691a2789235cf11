//! Who sees each cell: a counter for each team, which goes up and down as eyes come and go.

use rules::{Area, Cell, Grid, SIDES};

use super::Team;
use super::land::Lore;

const WIDEST: usize = 17;

/// How far a disc reaches along the row at each distance from its middle, by radius. It agrees with [`Cell::within`].
const HALF_WIDTHS: [[i16; WIDEST]; WIDEST] = {
    let mut table = [[0; WIDEST]; WIDEST];
    let mut index = 0;
    while index < WIDEST * WIDEST {
        let (radius, row) = (index / WIDEST, index % WIDEST);
        table[radius][row] = (radius * (radius + 1)).saturating_sub(row * row).isqrt() as i16;
        index += 1;
    }
    table
};

#[derive(Clone, Default)]
pub(crate) struct Shroud {
    /// By team; empty for one that is not seated.
    counters: [Grid<u16>; SIDES],
    /// The set of teams whose counters are above zero.
    watchers: Grid<u8>,
    versions: [u32; SIDES],
}

impl Shroud {
    pub fn new(lore: &Grid<Lore>, teams: impl Iterator<Item = Team>) -> Self {
        let mut shroud = Self { watchers: lore.map(|_| 0), ..Self::default() };
        teams.for_each(|team| shroud.counters[team.index()] = lore.map(|_| 0));
        shroud
    }

    #[inline]
    pub fn watchers(&self, cell: Cell) -> u8 {
        self.watchers.get(cell).copied().unwrap_or(0)
    }

    /// The set of teams that see any part of an area.
    #[inline]
    pub fn watchers_of(&self, area: Area) -> u8 {
        match area.size {
            1 => self.watchers(area.origin),
            _ => area.cells().fold(0, |teams, cell| teams | self.watchers(cell)),
        }
    }

    pub fn version(&self, team: Team) -> u32 {
        self.versions[team.index()]
    }

    /// Tells those who see a cell that it looks different.
    pub fn note_change(&mut self, cell: Cell) {
        let watchers = self.watchers(cell);
        for (team, version) in self.versions.iter_mut().enumerate() {
            *version = version.wrapping_add(u32::from(watchers >> team & 1));
        }
    }

    pub fn counts_as(&self, other: &Self) -> bool {
        self.counters == other.counters && self.watchers == other.watchers
    }

    /// Moves an eye, touching only the cells that one of its two discs covers. `None` is nowhere.
    pub fn shift(&mut self, lore: &mut Grid<Lore>, team: Team, radius: u8, from: Option<Cell>, to: Option<Cell>) {
        let (counters, watchers) = (&mut self.counters[team.index()], &mut self.watchers);
        let mut changed = false;
        sweep(counters, radius, to, from, |cell, counter| {
            *counter += 1;
            if *counter == 1 {
                let lore = &mut lore[cell];
                *lore = Lore { explored: lore.explored | team.bit(), misled: lore.misled & !team.bit() };
                watchers[cell] |= team.bit();
                changed = true;
            }
        });
        sweep(counters, radius, from, to, |cell, counter| {
            *counter -= 1;
            if *counter == 0 {
                watchers[cell] &= !team.bit();
                changed = true;
            }
        });
        self.versions[team.index()] = self.version(team).wrapping_add(changed.into());
    }
}

/// Visits the cells of the disc at `middle` that are not in the disc at `except`.
#[inline]
fn sweep(
    counters: &mut Grid<u16>,
    radius: u8,
    middle: Option<Cell>,
    except: Option<Cell>,
    mut visit: impl FnMut(Cell, &mut u16),
) {
    let Some(middle) = middle else { return };
    let half_widths = &HALF_WIDTHS[usize::from(radius)][..=usize::from(radius)];
    let span = |middle: Cell, y: i16| {
        half_widths.get(usize::from(y.abs_diff(middle.y))).map(|half| (middle.x - half, middle.x + half + 1))
    };
    let (width, height) = (counters.width() as i16, counters.height() as i16);
    for y in (middle.y - i16::from(radius)).max(0)..(middle.y + i16::from(radius) + 1).min(height) {
        let Some((start, end)) = span(middle, y) else { continue };
        let (start, end) = (start.max(0), end.min(width));
        let (gap_start, gap_end) = except.and_then(|except| span(except, y)).unwrap_or((end, end));
        for run in [start..end.min(gap_start), start.max(gap_end)..end] {
            run.map(|x| Cell::new(x, y)).for_each(|cell| visit(cell, &mut counters[cell]));
        }
    }
}
