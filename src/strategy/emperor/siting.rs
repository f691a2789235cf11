//! Where a building goes.
//!
//! Every building keeps a ring of open ground about it, so none can close a way. Those of the town stand on lots
//! with straight lanes between them, off the roads and out of the workers' paths.

use rules::{Area, BuildingKind, Cell, Element, Eyes, FINE, Source, Terrain};

use super::census::Census;
use crate::chart::Chart;
use crate::council::{Council, toward};

/// From one lot to the next.
const PITCH: i16 = 3;
/// The lots on each side of the headquarters.
const LOTS: i16 = 6;
/// The ground this near to the headquarters is kept for fields.
const FIELDS: u8 = 4;
/// No field is sown by a store further out than this.
pub(super) const TOWN: u8 = 17;

#[derive(Clone, Copy)]
pub(super) enum Site {
    /// On a lot toward the front.
    Town,
    /// On a lot with open ground about it, for a store that is to have fields.
    Apart,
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
        if building.element == Element::Water {
            return self.find_berth(council, kind);
        }
        let (home, stands) = (Area::from(council.home), self.census.buildings.iter().map(|building| building.area));
        let mut taken: Vec<Area> = stands.chain(eyes.sources().map(|source| source.area)).collect();
        let paths = eyes.sources().filter(|source| source.area.within(home, 9));
        let along = |source: Source| [2, 3, 4].map(|part| home.centre().toward(source.area.centre(), part, 5).cell());
        taken.extend(paths.flat_map(along).map(Area::from));
        let at = |origin| Area::new(origin, building.size);
        let (heart, mut areas): (Area, Vec<Area>) = match site {
            Site::Beside(area) => {
                let span = Area::new(area.grown(5 + building.size).origin, area.size + 11 + building.size);
                (area, span.cells().map(at).collect())
            }
            Site::Town => {
                let ahead = toward(council.home, council.home + council.front.step().times(20), 7);
                (ahead.into(), lots(council).map(at).filter(|lot| !lot.within(home, FIELDS)).collect())
            }
            Site::Apart => {
                let stores = self.census.buildings.iter().filter(|it| !council.rules[it.kind].stores.is_empty());
                let alone = |lot: &Area| stores.clone().all(|store| store.kind != kind || !store.area.within(*lot, 8));
                let roomy = |lot: &Area| {
                    !lot.within(home, 8)
                        && lot.within(home, TOWN - 2)
                        && !taken.iter().any(|other| other.within(*lot, 3))
                };
                (home, lots(council).map(at).filter(|lot| roomy(lot) && alone(lot)).collect())
            }
        };
        areas.retain(|area| self.chart.reaches(area.origin));
        areas.sort_by_cached_key(|&area| {
            let bearing = council.bearing(area);
            (area.centre().distance(heart.centre()) + council.whim.liking(bearing, FINE), bearing)
        });
        let clear = |area: &Area| {
            area.cells().all(|cell| eyes.terrain(cell).is_some_and(|it| it.bears(Element::Land) && it != Terrain::Road))
                && !taken.iter().any(|other| other.within(*area, 1))
                && area.border().all(|cell| council.carries(cell, Element::Land))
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
    let (home, front) = (council.home, council.front.step());
    let offset = |lot: i16, front: i16| lot * PITCH - i16::from(lot < 0 || lot == 0 && front < 0);
    (-LOTS..=LOTS)
        .flat_map(move |y| (-LOTS..=LOTS).map(move |x| home + Cell::new(offset(x, front.x), offset(y, front.y))))
}
