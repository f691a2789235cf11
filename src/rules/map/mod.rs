//! A battlefield before anybody has fought on it.

mod lint;
mod text;

use serde::{Deserialize, Serialize};

pub(crate) use text::comment;

use crate::scenario::Scenario;
use crate::{
    Area, BuildingKind, Cell, Facing, GeneralKind, Grid, Light, Resource, Rules, Side, Source, Terrain, UnitKind,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// The file's comment lines, without their `#`.
    pub notes: Vec<String>,
    pub light: Light,
    /// The ways the wind blows toward. It starts with the first, and shifts among them all.
    pub winds: Vec<Facing>,
    pub features: Vec<Feature>,
    pub terrain: Grid<Terrain>,
    #[serde(default)]
    pub scenario: Scenario,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feature {
    /// The top corner of what it covers; but for a start, the middle of the headquarters.
    pub cell: Cell,
    pub what: Landmark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Landmark {
    /// Seats are numbered in the order of their starts.
    Start,
    Village,
    Mine,
    Unit(Side, UnitKind),
    Building(Side, BuildingKind),
    General(Side, GeneralKind),
}

impl Map {
    /// The cells along a side of a map in a file.
    pub const SIZES: std::ops::RangeInclusive<usize> = 64..=256;
    /// The cells along a side of a village or mine.
    pub const SOURCE_SIZE: u8 = 2;

    /// Bare grass, by day, under a steady wind.
    pub fn new(width: u16, height: u16) -> Self {
        let terrain = Grid::new(width, height, Terrain::Grass);
        Self {
            notes: Vec::new(),
            light: Light::Day,
            winds: vec![Facing::East],
            features: Vec::new(),
            terrain,
            scenario: Scenario::default(),
        }
    }

    pub fn place(&mut self, what: Landmark, cell: Cell) {
        self.features.push(Feature { cell, what });
    }

    /// By seat.
    pub fn starts(&self) -> impl Iterator<Item = Cell> {
        self.features.iter().filter(|feature| feature.what == Landmark::Start).map(|feature| feature.cell)
    }

    pub fn start(&self, side: Side) -> Option<Cell> {
        self.starts().nth(side.index())
    }

    pub fn seats(&self) -> usize {
        self.starts().count()
    }

    pub fn sources(&self) -> impl Iterator<Item = Source> {
        self.features.iter().filter_map(|feature| feature.source())
    }
}

impl Feature {
    /// The cells that it covers.
    pub fn area(self, rules: &Rules) -> Area {
        match self.what {
            Landmark::Start => {
                let size = rules[rules.roles.headquarters].size;
                Area::new(Area::around(self.cell, size / 2).origin, size)
            }
            Landmark::Village | Landmark::Mine => Area::new(self.cell, Map::SOURCE_SIZE),
            Landmark::Unit(_, kind) => Area::new(self.cell, rules[kind].size),
            Landmark::Building(_, kind) => Area::new(self.cell, rules[kind].size),
            Landmark::General(_, general) => Area::new(self.cell, rules[rules[general].unit].size),
        }
    }

    pub fn source(self) -> Option<Source> {
        let resource = match self.what {
            Landmark::Village => Resource::Gold,
            Landmark::Mine => Resource::Iron,
            _ => return None,
        };
        Some(Source { resource, area: Area::new(self.cell, Map::SOURCE_SIZE) })
    }

    pub fn owner(self) -> Option<Side> {
        match self.what {
            Landmark::Unit(side, _) | Landmark::Building(side, _) | Landmark::General(side, _) => Some(side),
            Landmark::Start | Landmark::Village | Landmark::Mine => None,
        }
    }
}
