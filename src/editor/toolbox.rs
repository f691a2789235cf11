//! The layers, what each can put down, and what a stroke of the pointer does with it.

use rules::scenario::{Blank, Place, Scenario};
use rules::{Area, Cause, Cell, Landmark, Map, Rules, Side, Terrain};
use strum::{IntoStaticStr, VariantArray};

use crate::mirror::Mirror;
use crate::{brush, stamp};

pub const LARGEST_BRUSH: u8 = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Layer {
    #[default]
    Ground,
    Scenery,
    Buildings,
    Units,
    Generals,
    Regions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Paint(Terrain),
    /// Whoever owns it, it is placed for the chosen seat.
    Stamp(Landmark),
    /// Draws a new region, or redraws one.
    Region(Option<usize>),
}

impl Layer {
    pub fn tools(self, map: &Map, rules: &Rules) -> Vec<Tool> {
        use Terrain::*;
        let (seat, sources) = (Side(0), [Landmark::Village, Landmark::Mine].map(Tool::Stamp));
        match self {
            Self::Ground => [Water, Grass, Dirt, Road, Sand, Marsh, Ford, Bridge].map(Tool::Paint).into(),
            Self::Scenery => [Forest, Mountain, Cliff].map(Tool::Paint).into_iter().chain(sources).collect(),
            Self::Buildings => {
                let buildings = rules.buildings.kinds().map(|kind| Landmark::Building(seat, kind));
                [Landmark::Start].into_iter().chain(buildings).map(Tool::Stamp).collect()
            }
            Self::Units => {
                let trained = rules.units.iter().filter(|(_, unit)| unit.made_at.is_some());
                trained.map(|(kind, _)| Tool::Stamp(Landmark::Unit(seat, kind))).collect()
            }
            Self::Generals => rules.generals.kinds().map(|kind| Tool::Stamp(Landmark::General(seat, kind))).collect(),
            Self::Regions => {
                [None].into_iter().chain((0..map.scenario.regions.len()).map(Some)).map(Tool::Region).collect()
            }
        }
    }

    fn holds(self, what: Landmark) -> bool {
        match what {
            Landmark::Village | Landmark::Mine => self == Self::Scenery,
            Landmark::Start | Landmark::Building(..) => self == Self::Buildings,
            Landmark::Unit(..) | Landmark::General(..) => matches!(self, Self::Units | Self::Generals),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Toolbox {
    pub layer: Layer,
    /// Among the layer's tools.
    pub chosen: usize,
    pub size: u8,
    pub fills: bool,
    pub mirror: Mirror,
    pub seat: Side,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self { layer: Layer::Ground, chosen: 0, size: 2, fills: false, mirror: Mirror::Off, seat: Side(0) }
    }
}

impl Toolbox {
    pub fn tool(&self, map: &Map, rules: &Rules) -> Tool {
        let tools = self.layer.tools(map, rules);
        tools.get(self.chosen).copied().unwrap_or(tools[0])
    }

    /// The cells that a brush covers on its way, with their mirror images.
    pub fn brushed(&self, map: &Map, from: Cell, to: Cell) -> Vec<Cell> {
        let size = if self.fills { 1 } else { self.size };
        let discs = brush::stroke(from, to).flat_map(|centre| brush::disc(centre, size));
        discs.flat_map(|cell| self.mirror.cells(cell, map)).collect()
    }

    /// Where a stamp and its mirror images would stand, and for which seats.
    pub fn sites(&self, map: &Map, rules: &Rules, what: Landmark, cell: Cell) -> Vec<(Side, Area)> {
        let size = stamp::size_of(what, rules);
        let images = self.mirror.images(Area::new(Area::around(cell, (size - 1) / 2).origin, size), map);
        let seat = if what == Landmark::Start { self.seat.min(Side(map.seats() as u8)) } else { self.seat };
        images
            .into_iter()
            .enumerate()
            .map(|(image, area)| (stamp::seat_of_image(map, what, seat, image), area))
            .collect()
    }

    /// The pointer has moved from one cell to another with the left button down, having gone down at `anchor`.
    pub fn apply(&self, map: &mut Map, rules: &Rules, [anchor, from, to]: [Cell; 3]) -> Result<(), Cause> {
        match self.tool(map, rules) {
            Tool::Paint(terrain) if self.fills => {
                let patches: Vec<_> = self.mirror.cells(to, map).flat_map(|seed| brush::patch(map, seed)).collect();
                brush::paint(map, rules, &patches, terrain);
            }
            Tool::Paint(terrain) => brush::paint(map, rules, &self.brushed(map, from, to), terrain),
            Tool::Stamp(what) => {
                let sites = self.sites(map, rules, what, to).into_iter();
                let outcomes: Vec<_> = sites.map(|(seat, area)| stamp::place(map, rules, what, seat, area)).collect();
                outcomes[0]?;
            }
            Tool::Region(Some(index)) => {
                let name = map.scenario.regions[index].name.clone();
                map.scenario.regions[index] = stamp::region_between(map, name, anchor, to);
            }
            Tool::Region(None) if map.scenario.regions.len() >= Scenario::LIMIT => return Err(Cause::OutOfRange),
            Tool::Region(None) => {
                // The press begins a region, and the drag stretches it.
                let begun = map.scenario.regions.pop_if(|_| from != to).map(|region| region.name);
                let name =
                    begun.unwrap_or_else(|| Place(stamp::fresh_name("region", &map.scenario.names(Blank::Region))));
                map.scenario.regions.push(stamp::region_between(map, name, anchor, to));
            }
        }
        Ok(())
    }

    /// The same with the right button, which takes away only what is on this layer.
    pub fn erase(&mut self, map: &mut Map, rules: &Rules, from: Cell, to: Cell) {
        if self.layer == Layer::Regions {
            stamp::region_at(&map.scenario, to).filter(|_| from == to).map(|index| map.scenario.regions.remove(index));
            self.chosen = 0;
            return;
        }
        let is_brush = matches!(self.tool(map, rules), Tool::Paint(_));
        let mut cells = if is_brush { self.brushed(map, from, to) } else { self.mirror.cells(to, map).collect() };
        cells.iter().for_each(|&cell| stamp::remove(map, rules, cell, |what| self.layer.holds(what)));
        let tools = self.layer.tools(map, rules);
        cells.retain(|&cell| map.terrain.get(cell).is_some_and(|&terrain| tools.contains(&Tool::Paint(terrain))));
        brush::paint(map, rules, &cells, Terrain::Grass);
    }
}
