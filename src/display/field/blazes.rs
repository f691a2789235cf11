//! Fire in woods, camps and ships: its flames, its light, its smoke and its sparks.

use engine::Point;
use formats::Ramp;
use rules::{Cell, Condition, Terrain};

use super::dressing::lot;
use super::films::Film;
use super::moment::Moment;
use super::particles::{Look, Particles};
use super::scene::{Layer, Pace, Paint, Scene, Stroke};
use super::units::ahead;
use crate::projection::{cell_under, middle_of};

/// The frames of one lean of a flame, and of one part of its glint.
const STEPS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Size {
    Smoulder,
    Small,
    Middling,
    Large,
}

#[derive(Clone, Copy)]
struct Blaze {
    /// The ground under it.
    foot: Point,
    height: i32,
    /// Just in front of what burns.
    depth: i32,
    size: Size,
    seed: u32,
}

impl Moment<'_> {
    fn each_blaze(&self, pace: Pace, mut visit: impl FnMut(Blaze)) {
        if pace == Pace::Ticking {
            self.each_fixed_blaze(&mut visit);
        }
        self.each_blaze_on_units(pace, visit);
    }

    fn each_fixed_blaze(&self, mut visit: impl FnMut(Blaze)) {
        let spread = |seed: u32, most: i32| (seed % (2 * most as u32 + 1)) as i32 - most;
        for &(cell, tree) in &self.census.fires {
            let (seed, middle) = (lot(cell), middle_of(cell));
            if self.census.sites.iter().any(|site| site.view.area.contains(cell)) || self.is_water(cell) {
                continue;
            }
            let (aside, depth) = (Point::new(spread(seed >> 4, 13), 3), middle.y + 4);
            let (height, size) = if tree { (12 + spread(seed >> 9, 6), Size::Large) } else { (0, Size::Middling) };
            let size = if seed % 3 == 0 { Size::Middling } else { size };
            visit(Blaze { foot: middle, height, depth, size, seed });
            visit(Blaze { foot: middle + aside, height: 0, depth, size: Size::Small, seed: seed >> 8 });
        }
        for site in self.census.sites.iter().filter(|site| site.seen && (site.view.burning || site.is_below(50))) {
            let (bounds, cells) = (self.outline(site), i16::from(site.view.area.size));
            let sizes = match () {
                _ if site.view.burning => [Size::Middling, Size::Large],
                _ if site.is_below(25) && !self.rules[site.view.kind].rampart => [Size::Small, Size::Middling],
                _ => [Size::Smoulder; 2],
            };
            let count = if site.view.burning { 2 * cells - 1 } else { cells };
            for index in 0..count {
                let seed = lot(site.view.area.origin + Cell::new(index * 5, index));
                let x = i32::from(2 * index + 1 - count) * i32::from(bounds.width) / i32::from(3 * count);
                let height = -i32::from(bounds.top) * (30 + spread(seed, 20)) / 100;
                let size = sizes[index as usize % 2];
                visit(Blaze { foot: site.at + Point::new(x, 2), height, depth: site.at.y + 1, size, seed });
            }
        }
    }

    fn each_blaze_on_units(&self, pace: Pace, mut visit: impl FnMut(Blaze)) {
        for actor in self.census.actors.iter().filter(|actor| actor.pace == pace) {
            let (view, ship) = (&actor.figure.view, self.is_ship(actor));
            let places: &[(f32, i32, Size)] = match view.conditions.has(Condition::Burning) {
                true if ship && self.rules[view.kind].size > 1 => &[
                    (-0.45, 20, Size::Large),
                    (0.0, 46, Size::Large),
                    (0.45, 22, Size::Large),
                    (-0.65, 14, Size::Small),
                    (0.2, 12, Size::Middling),
                    (0.7, 14, Size::Small),
                ],
                true if ship => &[(0.0, 8, Size::Large), (-0.5, 6, Size::Small), (0.5, 5, Size::Small)],
                true => &[(0.0, 4, Size::Small)],
                false if ship && view.men * 3 < view.full_men => &[(0.0, 14, Size::Smoulder)],
                false => continue,
            };
            let at = actor.place(self.fraction);
            for (&(along, height, size), index) in places.iter().zip(0..) {
                let (foot, seed) = (
                    ahead(at, view.facing, along * self.girth(actor) as f32),
                    lot(Cell::new(view.id.slot.into(), index)),
                );
                // The great flames rise behind a ship, so that its shape stands out against them.
                visit(Blaze { foot, height, depth: at.y + if size == Size::Large { -1 } else { 2 }, size, seed });
            }
        }
    }

    pub fn is_water(&self, cell: Cell) -> bool {
        matches!(self.lookout.battle.terrain().get(cell), Some(Terrain::Water | Terrain::Ford))
    }

    pub fn compose_blazes(&self, scene: &mut Scene, pace: Pace) {
        let lean = (2.0 + self.wind()[0] * 1.5).round() as usize;
        self.each_blaze(pace, |Blaze { foot, height, depth, size, seed }| {
            let Some(index) = (size as usize).checked_sub(1) else { return };
            let (sprite, at) =
                (self.art.flames[index].frame(lean * STEPS + self.beat(1, seed) % STEPS), foot - Point::new(0, height));
            scene.add(Layer::Standing, Stroke::new(Paint::Sprite(sprite, 0), at).at_depth(depth));
            // All flicker on the same ticks, since any one has its whole glow painted again.
            let flicker = [0, 1, 0, 0, 1, 1, 0][(self.beat(3, 0) + seed as usize % 7) % 7];
            scene.shine(foot - Point::new(0, height / 2), 3 * index as u8 + flicker);
            if size > Size::Small && self.is_water(cell_under(foot + Point::new(0, 36))) {
                let step = self.beat(2, seed) % STEPS;
                let (wide, core) = (self.art.glint.frame(step), self.art.glint.frame(STEPS + step));
                if size == Size::Large {
                    scene.put(Layer::Ground, Paint::Stamp(wide, Film::Glint), foot);
                }
                scene.put(Layer::Ground, Paint::Stamp(core, Film::Gleam), foot);
            }
        });
    }

    /// Gives off the smoke and sparks of this tick.
    pub fn stoke(&self, particles: &mut Particles) {
        let [x, y] = self.wind();
        let mut stoke = |blaze: Blaze| {
            let (pause, top, film) = match blaze.size {
                Size::Smoulder => (9, 0, Film::Smoke),
                Size::Small => return,
                Size::Middling => (15, 26, Film::Smoke),
                Size::Large => (9, 46, Film::Soot),
            };
            let tip = blaze.foot + Point::new((x * top as f32 * 0.25) as i32, -blaze.height - top);
            if self.beat(1, blaze.seed).is_multiple_of(pause) {
                particles
                    .spray(self.tick, 1, Look::Puff(self.art.smoke, film), tip)
                    .going([x, y - 1.1], 0.25)
                    .lasting(56);
            }
            if blaze.size > Size::Small && self.beat(1, blaze.seed).is_multiple_of(pause / 3) {
                let from = tip + Point::new(0, top / 2);
                particles
                    .spray(self.tick, 1, Look::Cinder(Ramp::Flame), from)
                    .going([x * 2.2, y * 2.2 - 2.0], 1.2)
                    .lasting(34);
            }
        };
        [Pace::Ticking, Pace::Gliding].into_iter().for_each(|pace| self.each_blaze(pace, &mut stoke));
    }
}
