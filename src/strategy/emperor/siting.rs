//! Where a building goes.
//!
//! Every building keeps a ring of open ground about it, so none can close a way. Those of the town stand on lots
//! with straight lanes between them, off the roads and out of the workers' paths.

use rules::{Area, BuildingKind, Cell, Element, Eyes, Terrain};

use super::census::Census;
use crate::chart::Chart;
use crate::council::{Council, toward};

/// From one lot to the next.
const PITCH: i16 = 3;
/// The lots on each side of the headquarters.
const LOTS: i16 = 6;

#[derive(Clone, Copy)]
pub(super) enum Site {
    /// On the free lot that best suits the kind of building.
    Town,
    /// As near as may be to something.
    Beside(Area),
}

pub(super) struct Surveyor<'a> {
    pub chart: &'a Chart,
    pub census: &'a Census,
    pub shunned: &'a [Cell],
}

impl Surveyor<'_> {
    /// The top corner for a building.
    pub fn find(&self, council: &Council<impl Eyes>, kind: BuildingKind, site: Site) -> Option<Cell> {
        let (eyes, building) = (council.eyes, &council.rules[kind]);
        let sources = eyes.sources().map(|source| source.area);
        let mut taken: Vec<Area> = self.census.buildings.iter().map(|it| it.area).chain(sources).collect();
        let (origins, heart): (Vec<Cell>, _) = match site {
            _ if building.element == Element::Water => return self.find_berth(council, kind),
            Site::Beside(area) => (area.grown(5).cells().collect(), area.centre()),
            Site::Town => {
                let paths = eyes.sources().filter(|source| source.area.within(council.home.into(), 9));
                let halfway = |area: Area| council.home.centre().toward(area.centre(), 3, 5).cell();
                taken.extend(paths.map(|source| Area::from(halfway(source.area))));
                // Camps go toward the front, and leave the lots by the headquarters to the fields.
                let ahead = council.home + council.front().step().times(20);
                let heart = toward(council.home, ahead, if building.yields.is_some() { 0 } else { 7 });
                (lots(council).collect(), heart.centre())
            }
        };
        let mut areas: Vec<Area> = origins.into_iter().map(|origin| Area::new(origin, building.size)).collect();
        let reserved = |area: &Area| {
            matches!(site, Site::Town) && building.yields.is_none() && area.within(council.home.into(), 4)
        };
        areas.retain(|area| self.chart.reaches(area.origin) && !reserved(area));
        areas.sort_by_cached_key(|area| (area.centre().distance(heart), area.centre().distance(council.home.centre())));
        let clear = |area: &Area| {
            !taken.iter().any(|other| other.within(*area, 1))
                && area.border().all(|cell| council.carries(cell, Element::Land))
                && area.cells().all(|cell| eyes.terrain(cell) != Some(Terrain::Road))
        };
        areas.into_iter().filter(clear).map(|area| area.origin).find(|&origin| self.fits(council, kind, origin))
    }

    fn find_berth(&self, council: &Council<impl Eyes>, kind: BuildingKind) -> Option<Cell> {
        let size = council.rules[kind].size;
        let apart = |&&shore: &&Cell| self.census.owned(kind).all(|dock| !dock.area.within(shore.into(), 6));
        let corners = |&shore: &Cell| Area::new(shore - Cell::new(1, 1).times(i16::from(size) - 1), size).cells();
        self.chart.shores().iter().filter(apart).flat_map(corners).find(|&origin| self.fits(council, kind, origin))
    }

    fn fits(&self, council: &Council<impl Eyes>, kind: BuildingKind, origin: Cell) -> bool {
        !self.shunned.contains(&origin) && council.eyes.site_fits(kind, origin).is_ok()
    }
}

/// The top corners of the town's lots, mirrored about the headquarters.
fn lots(council: &Council<impl Eyes>) -> impl Iterator<Item = Cell> {
    let (home, front) = (council.home, council.front().step());
    let offset = |lot: i16, front: i16| lot * PITCH - i16::from(lot < 0 || lot == 0 && front < 0);
    (-LOTS..=LOTS)
        .flat_map(move |y| (-LOTS..=LOTS).map(move |x| home + Cell::new(offset(x, front.x), offset(y, front.y))))
}
