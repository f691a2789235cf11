//! What stands still near the view: woods, mountains, villages and the dressing of the ground.

use engine::{Point, Rect};
use formats::{Archive, Sprite};
use rules::{Cell, Grid, Resource, Source, Terrain};

use super::Pick;
use super::art::Shaded;
use super::dressing::{Kind, STRAY, Wood, lot};
use crate::lookout::Lookout;
use crate::projection::{TILE, cells_at, middle_of, project};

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
    pub scorch: Shaded,
    /// What a cell's props may cover, counted from its middle.
    reach: Rect,
    /// The tiles whose cells have their props listed.
    listed: Rect,
    /// Those of the cells that were forest at first, and the terrain that each was last dressed for.
    pub woods: Vec<(Cell, Terrain)>,
    /// Low enough for anything to be drawn over them.
    pub flat: Vec<Prop>,
    /// From back to front.
    pub tall: Vec<Prop>,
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

    pub(super) fn place(&mut self, kind: Kind, variant: usize, root_and_place: [Point; 2], pick: Option<Pick>) {
        let flat = matches!(kind, Kind::Stump | Kind::Bridge | Kind::Tuft | Kind::Stones | Kind::Flowers);
        let prop = Prop::new(self.art[kind as usize], variant, root_and_place, pick);
        if flat { &mut self.flat } else { &mut self.tall }.push(prop);
    }
}

impl Prop {
    pub fn new(art: Shaded, variant: usize, [root, at]: [Point; 2], pick: Option<Pick>) -> Self {
        let sprite = art.body.frame(variant);
        Self { sprite, shadow: art.shadow.frame(variant), at, bounds: Rect::of_sprite(sprite, at), pick, root }
    }
}
