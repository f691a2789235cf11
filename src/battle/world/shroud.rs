//! Who sees each cell: a counter for each team, which goes up and down as eyes come and go.

use rules::{Area, Cell, Facing, Grid, SIDES};

use super::Team;
use super::land::Lore;

const WIDEST_SIGHT: u8 = 16;

#[derive(Clone, Default)]
pub(crate) struct Shroud {
    /// By team; empty for one that is not seated.
    counters: [Grid<u16>; SIDES],
    /// The set of teams whose counters are above zero.
    watchers: Grid<u8>,
    versions: [u32; SIDES],
    /// By radius and facing, the rim of a disc that a step has just brought into it, from its middle.
    rims: Vec<[Vec<Cell>; 8]>,
}

impl Shroud {
    pub fn new(lore: &Grid<Lore>, teams: impl Iterator<Item = Team>) -> Self {
        let rim =
            |radius, way: Facing| disc(radius).filter(|cell| !cell.step(way).within(Cell::default(), radius)).collect();
        let rims = (0..=WIDEST_SIGHT).map(|radius| Facing::ALL.map(|way| rim(radius, way))).collect();
        let mut shroud = Self { watchers: lore.map(|_| 0), rims, ..Self::default() };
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

    /// Moves an eye; `None` is nowhere. A single step touches only the two rims.
    pub fn shift(&mut self, lore: &mut Grid<Lore>, team: Team, radius: u8, from: Option<Cell>, to: Option<Cell>) {
        let (counters, watchers) = (&mut self.counters[team.index()], &mut self.watchers);
        let mut changed = false;
        let mut count = |cell: Cell, coming: bool| {
            let Some(counter) = counters.get_mut(cell) else { return };
            *counter = if coming { *counter + 1 } else { *counter - 1 };
            if *counter == u16::from(coming) {
                watchers[cell] ^= team.bit();
                let lore = &mut lore[cell];
                *lore = Lore { explored: lore.explored | team.bit(), misled: lore.misled & !team.bit() };
                changed = true;
            }
        };
        let step = from.zip(to).filter(|(from, to)| from.steps_to(*to) == 1);
        if let Some((from, to, way)) = step.and_then(|(from, to)| Some((from, to, Facing::between(from, to)?))) {
            for &offset in &self.rims[usize::from(radius)][way.index()] {
                count(to + offset, true);
                count(from - offset, false);
            }
        } else {
            for (middle, coming) in [(to, true), (from, false)] {
                middle.into_iter().for_each(|middle| disc(radius).for_each(|offset| count(middle + offset, coming)));
            }
        }
        self.versions[team.index()] = self.version(team).wrapping_add(changed.into());
    }
}

fn disc(radius: u8) -> impl Iterator<Item = Cell> {
    Area::around(Cell::default(), radius).cells().filter(move |cell| cell.within(Cell::default(), radius))
}
