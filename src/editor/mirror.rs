//! Symmetry: each stroke is repeated across the map, as the screen sees it.

use rules::{Area, Cell, Map};
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Mirror {
    #[default]
    Off,
    LeftRight,
    TopBottom,
    Turned,
    FourWays,
}

impl Mirror {
    /// An area, then its reflections. On a map that is not square, some may lie outside.
    pub fn images(self, area: Area, map: &Map) -> Vec<Area> {
        let Cell { x, y } = area.origin;
        let beyond = |length: u16, place: i16| length as i16 - place - i16::from(area.size);
        let (far_x, far_y) = (beyond(map.terrain.width(), x), beyond(map.terrain.height(), y));
        let (itself, across, down, turned) = ((x, y), (y, x), (far_y, far_x), (far_x, far_y));
        let origins: &[_] = match self {
            Self::Off => &[itself],
            Self::LeftRight => &[itself, across],
            Self::TopBottom => &[itself, down],
            Self::Turned => &[itself, turned],
            Self::FourWays => &[itself, turned, across, down],
        };
        origins.iter().map(|&(x, y)| Area::new(Cell::new(x, y), area.size)).collect()
    }

    pub fn cells(self, cell: Cell, map: &Map) -> impl Iterator<Item = Cell> + use<> {
        self.images(Area::new(cell, 1), map).into_iter().map(|area| area.origin)
    }
}
