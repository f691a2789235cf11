//! What lies under the pointer, found by the pixels that were last drawn.

use engine::{Point, Rect};
use formats::Sprite;
use rules::{Area, Cell, Id, Source};

use super::Battlefield;
use super::scenery::Prop;
use crate::projection::{HALF_HEIGHT, HALF_WIDTH, cell_under};

/// A unit is still picked this many pixels from its nearest one.
const FORGIVENESS: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Thing(Id),
    Source(Source),
    Tree(Cell),
}

/// A unit or building as it was last drawn, in world pixels.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    id: Id,
    sprite: Sprite<'static>,
    at: Point,
    /// From `at` to just above it, whatever its pose.
    top: i32,
    /// A building's.
    footprint: Option<Area>,
    /// No pixel outside this picks it.
    reach: Rect,
}

impl Target {
    #[inline]
    pub fn new(id: Id, sprite: Sprite<'static>, at: Point, top: i32, footprint: Option<Area>) -> Self {
        let margin = footprint.map_or(FORGIVENESS, |area| HALF_WIDTH * i32::from(area.size));
        Self { id, sprite, at, top, footprint, reach: Rect::of_sprite(sprite, at).inset(-margin) }
    }
}

fn covers(sprite: Sprite, at: Point, pixel: Point) -> bool {
    sprite.pixel(pixel.x - at.x, pixel.y - at.y) != 0
}

impl Battlefield {
    fn targets(&self) -> impl Iterator<Item = &Target> {
        self.scenes.iter().flat_map(|[scene, _]| &scene.targets)
    }

    /// The cell of the map that is under a screen pixel, or nearest to it.
    pub fn cell_at(&self, pixel: Point) -> Cell {
        self.map.terrain.clamp(cell_under(pixel - self.camera.shift()))
    }

    /// The top corner of a footprint of `size` cells whose middle is nearest to a screen pixel.
    pub fn site_at(&self, pixel: Point, size: u8) -> Cell {
        self.cell_at(pixel - Point::new(0, HALF_HEIGHT * (i32::from(size) - 1)))
    }

    /// Units come before the scenery that may hide them, and own no ground: a building is picked by its footprint too.
    pub fn pick(&self, pixel: Point) -> Option<Pick> {
        let world = Some(pixel).filter(|&pixel| self.camera.view.contains(pixel))? - self.camera.shift();
        let mut around = Vec::new();
        self.targets().filter(|target| target.reach.contains(world)).for_each(|target| around.push(target));
        let front = |hit: &dyn Fn(&Target) -> bool| {
            around.iter().copied().filter(|target| hit(target)).max_by_key(|target| target.at.y)
        };
        let exact = front(&|target| covers(target.sprite, target.at, world));
        let near = |target: &Target| {
            let offsets = || (-FORGIVENESS..=FORGIVENESS).step_by(2);
            target.footprint.is_none()
                && exact.is_none_or(|exact| exact.footprint.is_some() && exact.at.y < target.at.y)
                && offsets().any(|x| offsets().any(|y| covers(target.sprite, target.at, world + Point::new(x, y))))
        };
        let cell = cell_under(world);
        let thing = front(&near)
            .or(exact)
            .or_else(|| front(&|target| target.footprint.is_some_and(|area| area.contains(cell))));
        if thing.is_some() || self.shroud.hides(world) {
            return thing.map(|target| Pick::Thing(target.id));
        }
        let is_hit = |prop: &&Prop| match prop.pick {
            Some(Pick::Source(source)) if source.area.contains(cell) => true,
            pick => pick.is_some() && prop.bounds.contains(world) && covers(prop.sprite, prop.at, world),
        };
        self.scenery.standing_near(world.y).iter().rfind(is_hit)?.pick
    }

    /// The units whose bodies reach into a screen rectangle, and the buildings whose middles lie in it; of any side.
    pub fn things_in(&self, area: Rect) -> Vec<Id> {
        let world = area.moved(-self.camera.shift());
        let inside = |target: &&Target| match target.footprint {
            Some(_) => world.contains(target.at),
            None => Rect::new(target.at.x - 5, target.at.y - 22, 11, 24).overlaps(world),
        };
        let mut ids: Vec<Id> = self.targets().filter(inside).map(|target| target.id).collect();
        ids.sort();
        ids
    }

    /// The screen pixel just above a thing that is in view.
    pub fn place_of(&self, id: Id) -> Option<Point> {
        let target = self.targets().find(|target| target.id == id)?;
        Some(target.at + self.camera.shift() + Point::new(0, target.top))
    }
}
