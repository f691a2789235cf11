//! What stands still near the view: woods, mountains, villages and the dressing of the ground.

use battle::Remains;
use engine::{Point, Rect};
use formats::{Archive, Sprite};
use rules::{Cell, Grid, Resource, Source, Terrain};

use super::Pick;
use super::art::Shaded;
use crate::lookout::Lookout;
use crate::projection::{cells_in, middle_of, project};

/// How far a prop may stand from the middle of its cell.
const STRAY: i32 = 14;
const MOUNTAINS_A_TIER: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum Kind {
    Tree,
    Bamboo,
    Stump,
    Burnt,
    Mountain,
    Cliff,
    Village,
    Mine,
    Bridge,
    Reeds,
    Tuft,
    Stones,
    Flowers,
}

/// One piece of scenery, in world pixels.
#[derive(Clone, Copy)]
pub(super) struct Prop {
    pub sprite: Sprite<'static>,
    pub shadow: Sprite<'static>,
    pub at: Point,
    pub bounds: Rect,
    pub pick: Option<Pick>,
}

pub(super) struct Scenery {
    art: Vec<Shaded>,
    scorch: Shaded,
    /// What a cell's props may cover, counted from its middle.
    reach: Rect,
    /// The world pixels that the lists of props are complete for.
    covered: Rect,
    /// The terrain that each cell was last dressed for.
    dressed: Grid<Terrain>,
    /// Low enough for anything to be drawn over them.
    pub flat: Vec<Prop>,
    /// From back to front.
    pub tall: Vec<Prop>,
}

/// Bits that are fixed by a cell, and look random.
pub(super) fn lot(cell: Cell) -> u32 {
    let mixed = (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    mixed ^ mixed >> 14
}

impl Scenery {
    pub fn new(archive: Archive<'static>, terrain: &Grid<Terrain>) -> Self {
        let kinds = <Kind as strum::VariantArray>::VARIANTS.iter();
        let art: Vec<_> =
            kinds.map(|&kind| Shaded::open(archive, &format!("scenery/{}", <&str>::from(kind)))).collect();
        let scorch = Shaded { shadow: Shaded::open(archive, "effect/scorch").body, ..Shaded::default() };
        let sprites = art.iter().chain([&scorch]).flat_map(|art| art.body.frames().chain(art.shadow.frames()));
        let reach =
            sprites.fold(Rect::new(0, 0, 1, 1), |all, sprite| all.union(Rect::of_sprite(sprite, Point::default())));
        let (covered, dressed) = (Rect::default(), terrain.clone());
        Self { art, scorch, reach: reach.inset(-STRAY), covered, dressed, flat: Vec::new(), tall: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.covered = Rect::default();
    }

    /// The middles of the cells whose props may show in an area.
    fn roots(&self, area: Rect) -> Rect {
        Rect::new(
            area.x - self.reach.right(),
            area.y - self.reach.bottom(),
            area.w + self.reach.w,
            area.h + self.reach.h,
        )
    }

    /// Brings the props up to date for an area, and reports where they have changed since they were last listed.
    pub fn survey(&mut self, lookout: Lookout, area: Rect, time_passed: bool, mut changed: impl FnMut(Rect)) {
        let mut stale = std::mem::replace(&mut self.covered, area) != area;
        if !stale && !time_passed {
            return;
        }
        let (roots, original) = (self.roots(area), &lookout.battle.setup().map.terrain);
        for cell in cells_in(roots).filter(|&cell| original.get(cell) == Some(&Terrain::Forest)) {
            let known = lookout.terrain(cell).unwrap_or_default();
            if std::mem::replace(&mut self.dressed[cell], known) != known {
                changed(self.reach.moved(middle_of(cell)));
                stale = true;
            }
        }
        if stale {
            let is_burnt = |cell| lookout.battle.remains(cell) == Some(Remains::Burnt);
            self.list(original, lookout.battle.setup().map.sources(), &is_burnt);
        }
    }

    /// Lists the props of an area of a map on which nothing has happened.
    pub fn arrange(&mut self, terrain: &Grid<Terrain>, sources: impl Iterator<Item = Source>, area: Rect) {
        self.covered = area;
        self.dressed.clone_from(terrain);
        self.list(terrain, sources, &|_| false);
    }

    fn list(
        &mut self,
        original: &Grid<Terrain>,
        sources: impl Iterator<Item = Source>,
        is_burnt: &dyn Fn(Cell) -> bool,
    ) {
        self.flat.clear();
        self.tall.clear();
        for cell in cells_in(self.roots(self.covered)).filter(|&cell| original.contains(cell)) {
            self.dress(original, cell, is_burnt);
        }
        for source in sources {
            let kind = if source.resource == Resource::Gold { Kind::Village } else { Kind::Mine };
            let (variant, at) = (lot(source.area.origin) as usize, project(source.area.centre()));
            self.place(kind, variant, at, Some(Pick::Source(source)));
        }
        self.tall.sort_by_key(|prop| prop.at.y);
    }

    fn dress(&mut self, original: &Grid<Terrain>, cell: Cell, is_burnt: &dyn Fn(Cell) -> bool) {
        let (lot, middle) = (lot(cell), middle_of(cell));
        let (roll, variant) = (lot % 100, (lot >> 20) as usize);
        let stray = |most: i32| {
            let offset = |bits: u32, most: i32| (bits % (2 * most as u32 + 1)) as i32 - most;
            middle + Point::new(offset(lot >> 7, most), offset(lot >> 13, most / 2))
        };
        // Bamboo, flowers and stones keep company with their own kind.
        let patch =
            self::lot(Cell::new((cell.x + (lot >> 9 & 1) as i16) / 4, (cell.y + (lot >> 10 & 1) as i16) / 4)) % 100;
        let beside = |wanted: Terrain| cell.neighbours().iter().any(|&next| original.get(next) == Some(&wanted));
        let kind = match self.dressed[cell] {
            Terrain::Forest => {
                let kind = if patch < 16 && roll < 85 { Kind::Bamboo } else { Kind::Tree };
                return self.place(kind, variant, stray(7), Some(Pick::Tree(cell)));
            }
            _ if original[cell] == Terrain::Forest => {
                let burnt = is_burnt(cell);
                if burnt {
                    self.flat.push(Prop::new(self.scorch, variant, middle, None));
                }
                return self.place(if burnt { Kind::Burnt } else { Kind::Stump }, variant, stray(7), None);
            }
            Terrain::Mountain => {
                let frame = mountain_tier(original, cell, roll) * MOUNTAINS_A_TIER + variant % MOUNTAINS_A_TIER;
                return self.place(Kind::Mountain, frame, stray(5), None);
            }
            Terrain::Cliff => return self.place(Kind::Cliff, variant, stray(3), None),
            Terrain::Bridge => return self.place(Kind::Bridge, bridge_frame(original, cell), middle, None),
            Terrain::Marsh if roll < 60 => Kind::Reeds,
            Terrain::Grass | Terrain::Sand if patch < 45 && roll < 45 && beside(Terrain::Water) => Kind::Reeds,
            Terrain::Grass if patch > 86 && roll < 45 => Kind::Flowers,
            Terrain::Grass if roll < 6 + patch / 5 => Kind::Tuft,
            Terrain::Grass | Terrain::Dirt | Terrain::Sand if roll > 97 => Kind::Stones,
            Terrain::Grass | Terrain::Dirt if roll > 70 && beside(Terrain::Mountain) => Kind::Stones,
            Terrain::Dirt if roll < 5 => Kind::Tuft,
            Terrain::Ford if roll < 25 => Kind::Stones,
            _ => return,
        };
        self.place(kind, variant, stray(STRAY), None);
    }

    fn place(&mut self, kind: Kind, variant: usize, at: Point, pick: Option<Pick>) {
        let prop = Prop::new(self.art[kind as usize], variant, at, pick);
        let flat = matches!(kind, Kind::Stump | Kind::Bridge | Kind::Tuft | Kind::Stones | Kind::Flowers);
        if prop.bounds.union(Rect::of_sprite(prop.shadow, at)).overlaps(self.covered) {
            if flat { &mut self.flat } else { &mut self.tall }.push(prop);
        }
    }
}

impl Prop {
    fn new(art: Shaded, variant: usize, at: Point, pick: Option<Pick>) -> Self {
        let sprite = art.body.frame(variant);
        Self { sprite, shadow: art.shadow.frame(variant), at, bounds: Rect::of_sprite(sprite, at), pick }
    }
}

/// A range rises from foothills at its edge to scattered peaks, whose wide feet need mountains on every side.
fn mountain_tier(terrain: &Grid<Terrain>, cell: Cell, roll: u32) -> usize {
    let open = |next: &&Cell| terrain.get(**next).is_some_and(|&ground| ground != Terrain::Mountain);
    match cell.neighbours().iter().filter(open).count() {
        0 => 1 + usize::from(roll < 22),
        1..=3 => usize::from(roll < 30),
        _ => 0,
    }
}

/// A bridge runs the way that does not end in water, and has a rail wherever it has an edge.
fn bridge_frame(terrain: &Grid<Terrain>, cell: Cell) -> usize {
    let past = |step: Cell| {
        let mut onward = (1..).map(|steps| terrain.get(cell + step.times(steps)).copied());
        onward.find(|&ground| ground != Some(Terrain::Bridge)).flatten()
    };
    let wet_ends =
        |step: Cell| [step, step.times(-1)].into_iter().filter(|&way| past(way) == Some(Terrain::Water)).count();
    let (x, y) = (Cell::new(1, 0), Cell::new(0, 1));
    let length = |step: Cell| {
        let run = |way: Cell| (1..).take_while(|&n| terrain.get(cell + way.times(n)) == Some(&Terrain::Bridge)).count();
        run(step) + run(step.times(-1))
    };
    let along_y = (wet_ends(x), length(y)) > (wet_ends(y), length(x));
    let across = if along_y { x } else { y };
    let rail = |next: Cell| usize::from(terrain.get(next) != Some(&Terrain::Bridge));
    4 * usize::from(along_y) + rail(cell - across) + 2 * rail(cell + across)
}
