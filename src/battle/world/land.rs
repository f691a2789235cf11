//! The ground as it is now, and what each team knows of it.

use std::collections::BTreeMap;

use rules::{Cell, Grid, Happening, Map, Terrain};
use serde::{Deserialize, Serialize};

use super::Team;
use crate::Battle;
use crate::parts::Share;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Land {
    pub terrain: Grid<Terrain>,
    pub lore: Grid<Lore>,
    /// The loads cut from each tree that still stands.
    pub cuts: BTreeMap<Cell, u8>,
}

/// Sets of teams.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lore {
    pub explored: u8,
    /// Those who have not seen that the tree here is gone.
    pub misled: u8,
}

impl Land {
    pub fn new(map: &Map) -> Self {
        Self { terrain: map.terrain.clone(), lore: map.terrain.map(|_| Lore::default()), cuts: BTreeMap::new() }
    }

    pub fn part(&self, share: Share) -> impl Serialize {
        let Self { terrain, lore, cuts } = self;
        // Whole words are walked far more quickly than their bytes.
        let (terrain, odd_terrain) = share.of(terrain.values()).as_chunks();
        let terrain: Vec<_> = terrain.iter().map(|cells| u64::from_le_bytes(cells.map(|it| it as u8))).collect();
        let (lore, odd_lore) = share.of(lore.values()).as_chunks::<4>();
        let append =
            |word: u64, &Lore { explored, misled }| word << 16 | u64::from(u16::from_le_bytes([explored, misled]));
        let lore: Vec<_> = lore.iter().map(|cells| cells.iter().rfold(0, append)).collect();
        (terrain, odd_terrain, lore, odd_lore, cuts)
    }

    #[inline]
    pub fn is_tree(&self, cell: Cell) -> bool {
        self.terrain.get(cell) == Some(&Terrain::Forest)
    }

    /// The terrain as a team last saw it.
    #[inline]
    pub fn known(&self, team: Team, cell: Cell) -> Option<Terrain> {
        let lore = self.lore.get(cell).filter(|lore| lore.explored & team.bit() != 0)?;
        Some(if lore.misled & team.bit() != 0 { Terrain::Forest } else { self.terrain[cell] })
    }
}

impl Battle {
    /// An axe leaves grass, and a fire bare dirt.
    pub(crate) fn fell_tree(&mut self, cell: Cell, burnt: bool) {
        self.land.terrain[cell] = if burnt { Terrain::Dirt } else { Terrain::Grass };
        self.land.cuts.remove(&cell);
        self.land.lore[cell].misled = !self.indexes.shroud.watchers(cell);
        self.rechart(cell.into());
        self.report(None, cell, Happening::TreeFell { burnt });
    }
}
