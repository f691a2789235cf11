//! A battle as one side sees it, or as an onlooker who sees everything.

use battle::Battle;
use rules::{Cell, Eyes, Seat, Side, Sight, Terrain};

#[derive(Clone, Copy)]
pub(crate) struct Lookout<'a> {
    pub battle: &'a Battle,
    pub viewer: Option<Side>,
}

impl Lookout<'_> {
    /// What lies off the map is unexplored.
    #[inline]
    pub fn sight(self, cell: Cell) -> Sight {
        match self.viewer {
            _ if !self.battle.terrain().contains(cell) => Sight::Unexplored,
            Some(side) => self.battle.sight(side, cell),
            None => Sight::Seen,
        }
    }

    pub fn sees(self, cell: Cell) -> bool {
        self.sight(cell) == Sight::Seen
    }

    /// As last seen, or else as the map has it.
    pub fn terrain(self, cell: Cell) -> Option<Terrain> {
        match self.viewer {
            Some(side) => self.battle.eyes(side).terrain(cell).or(self.battle.setup().map.terrain.get(cell).copied()),
            None => self.battle.terrain().get(cell).copied(),
        }
    }

    pub fn seat(self, side: Side) -> Option<Seat> {
        *self.battle.setup().seats.get(side.index())?
    }

    pub fn colour(self, side: Side) -> u8 {
        self.seat(side).map_or(0, |seat| seat.colour)
    }
}
