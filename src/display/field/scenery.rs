//! What stands still near the view: woods, mountains, villages and the dressing of the ground.

use battle::Remains;
use engine::{Point, Rect};
use formats::{Archive, Sprite};
use rules::{Cell, Grid, Resource, Source, Terrain};

use super::Pick;
use super::art::Shaded;
use crate::lookout::Lookout;
use crate::projection::{TILE, cells_at, middle_of, project};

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

/// What has become of a cell of forest, as far as the viewer knows.
type Wood = (Terrain, Option<Remains>);

/// One piece of scenery, in world pixels.
#[derive(Clone, Copy)]
pub(super) struct Prop {
    pub sprite: Sprite<'static>,
    pub shadow: Sprite<'static>,
    pub at: Point,
    pub bounds: Rect,
    pub pick: Option<Pick>,
    /// The middle of the cell that it belongs to.
    root: Point,
}

pub(super) struct Scenery {
    art: Vec<Shaded>,
    scorch: Shaded,
    /// What a cell's props may cover, counted from its middle.
    reach: Rect,
    /// The tiles whose cells have their props listed.
    listed: Rect,
    /// Those of the cells that were forest at first, and the terrain that each was last dressed for.
    woods: Vec<(Cell, Terrain)>,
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
    pub fn new(archive: Archive<'static>) -> Self {
        let kinds = <Kind as strum::VariantArray>::VARIANTS.iter();
        let art: Vec<_> =
            kinds.map(|&kind| Shaded::open(archive, &format!("scenery/{}", <&str>::from(kind)))).collect();
        let scorch = Shaded { shadow: Shaded::open(archive, "effect/scorch").body, ..Shaded::default() };
        let sprites = art.iter().chain([&scorch]).flat_map(|art| art.body.frames().chain(art.shadow.frames()));
        let reach =
            sprites.fold(Rect::new(0, 0, 1, 1), |all, sprite| all.union(Rect::of_sprite(sprite, Point::default())));
        let (listed, woods) = Default::default();
        Self { art, scorch, reach: reach.inset(-STRAY), listed, woods, flat: Vec::new(), tall: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.listed = Rect::default();
        self.keep(|_| false);
    }

    /// Brings the props up to date for an area, and reports where those that were listed have changed.
    pub fn survey(&mut self, lookout: Lookout, area: Rect, time_passed: bool, mut changed: impl FnMut(Rect)) {
        let map = &lookout.battle.setup().map;
        let known = |cell| (lookout.terrain(cell).unwrap_or_default(), lookout.battle.remains(cell));
        let is_cleared = |&mut (cell, dressed): &mut (Cell, Terrain)| lookout.terrain(cell) != Some(dressed);
        let cleared: Vec<_> = if time_passed { self.woods.extract_if(.., is_cleared).collect() } else { Vec::new() };
        for &(cell, _) in &cleared {
            self.keep(|root| root != middle_of(cell));
            self.dress(&map.terrain, cell, known);
            changed(self.reach.moved(middle_of(cell)));
        }
        if self.list(area, &map.terrain, map.sources(), known) || !cleared.is_empty() {
            self.sort();
        }
    }

    /// The tall props that may reach into a row of pixels, from back to front.
    pub fn standing_near(&self, row: i32) -> &[Prop] {
        let before = |row: i32| self.tall.partition_point(|prop| prop.at.y < row);
        &self.tall[before(row - self.reach.bottom())..before(row - self.reach.y)]
    }

    /// Lists the props of an area of a map on which nothing has happened.
    pub fn arrange(&mut self, terrain: &Grid<Terrain>, sources: impl Iterator<Item = Source>, area: Rect) {
        self.forget();
        self.list(area, terrain, sources, |_| (Terrain::Forest, None));
        self.sort();
    }

    /// Drops the props that cannot show in an area, and adds those that now can. Says whether there were such.
    fn list(
        &mut self,
        area: Rect,
        original: &Grid<Terrain>,
        sources: impl Iterator<Item = Source>,
        known: impl Fn(Cell) -> Wood + Copy,
    ) -> bool {
        let (reach, before) = (self.reach, self.listed);
        let roots = Rect::new(area.x - reach.right(), area.y - reach.bottom(), area.w + reach.w, area.h + reach.h);
        self.listed = roots.on_grid(TILE).inset(-1);
        if self.listed == before {
            return false;
        }
        let pixels = |tiles: Rect| Rect::new(tiles.x * TILE.x, tiles.y * TILE.y, tiles.w * TILE.x, tiles.h * TILE.y);
        let roots = pixels(self.listed);
        self.keep(|root| roots.contains(root));
        for cell in self.listed.without(before).flat_map(cells_at).filter(|&cell| original.contains(cell)) {
            self.dress(original, cell, known);
        }
        for source in sources {
            let at = project(source.area.centre());
            if roots.contains(at) && !pixels(before).contains(at) {
                let kind = if source.resource == Resource::Gold { Kind::Village } else { Kind::Mine };
                self.place(kind, lot(source.area.origin) as usize, [at; 2], Some(Pick::Source(source)));
            }
        }
        true
    }

    fn keep(&mut self, root: impl Fn(Point) -> bool) {
        self.woods.retain(|&(cell, _)| root(middle_of(cell)));
        self.flat.retain(|prop| root(prop.root));
        self.tall.retain(|prop| root(prop.root));
    }

    /// The order must not depend on the way that the view came.
    fn sort(&mut self) {
        self.flat.sort_by_key(|prop| (prop.root.y, prop.root.x));
        self.tall.sort_by_key(|prop| (prop.at.y, prop.root));
    }

    fn dress(&mut self, original: &Grid<Terrain>, cell: Cell, known: impl Fn(Cell) -> Wood) {
        let (lot, middle) = (lot(cell), middle_of(cell));
        let (roll, variant) = (lot % 100, (lot >> 20) as usize);
        let stray = |most: i32| {
            let offset = |bits: u32, most: i32| (bits % (2 * most as u32 + 1)) as i32 - most;
            [middle, middle + Point::new(offset(lot >> 7, most), offset(lot >> 13, most / 2))]
        };
        // Bamboo, flowers and stones keep company with their own kind.
        let patch =
            self::lot(Cell::new((cell.x + (lot >> 9 & 1) as i16) / 4, (cell.y + (lot >> 10 & 1) as i16) / 4)) % 100;
        let beside = |wanted: Terrain| cell.neighbours().iter().any(|&next| original.get(next) == Some(&wanted));
        let kind = match original[cell] {
            Terrain::Forest => {
                let (terrain, remains) = known(cell);
                self.woods.push((cell, terrain));
                let (kind, pick) = match (terrain, remains) {
                    (Terrain::Forest, _) if patch < 16 && roll < 85 => (Kind::Bamboo, Some(Pick::Tree(cell))),
                    (Terrain::Forest, _) => (Kind::Tree, Some(Pick::Tree(cell))),
                    (_, Some(Remains::Burnt)) => (Kind::Burnt, None),
                    _ => (Kind::Stump, None),
                };
                if kind == Kind::Burnt {
                    self.flat.push(Prop::new(self.scorch, variant, [middle; 2], None));
                }
                return self.place(kind, variant, stray(7), pick);
            }
            Terrain::Mountain => {
                let frame = mountain_tier(original, cell, roll) * MOUNTAINS_A_TIER + variant % MOUNTAINS_A_TIER;
                return self.place(Kind::Mountain, frame, stray(5), None);
            }
            Terrain::Cliff => return self.place(Kind::Cliff, variant, stray(3), None),
            Terrain::Bridge => return self.place(Kind::Bridge, bridge_frame(original, cell), [middle; 2], None),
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

    fn place(&mut self, kind: Kind, variant: usize, root_and_place: [Point; 2], pick: Option<Pick>) {
        let flat = matches!(kind, Kind::Stump | Kind::Bridge | Kind::Tuft | Kind::Stones | Kind::Flowers);
        let prop = Prop::new(self.art[kind as usize], variant, root_and_place, pick);
        if flat { &mut self.flat } else { &mut self.tall }.push(prop);
    }
}

impl Prop {
    fn new(art: Shaded, variant: usize, [root, at]: [Point; 2], pick: Option<Pick>) -> Self {
        let sprite = art.body.frame(variant);
        Self { sprite, shadow: art.shadow.frame(variant), at, bounds: Rect::of_sprite(sprite, at), pick, root }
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
