//! Companies, generals and ships, and the missiles between them.

use std::f32::consts::TAU;

use battle::{Flight, Pose};
use engine::Point;
use rules::{Class, Condition, Facing, Missile};

use super::art::{Shaded, Sign, UnitArt};
use super::census::Actor;
use super::films::Film;
use super::moment::Moment;
use super::picking::Target;
use super::scene::{Layer, Pace, Paint, Scene, Stroke};
use crate::projection::{heading, project};

/// Chained ships whose middles are this near, in fine units, are drawn joined.
const CHAIN_REACH: i32 = 860;
/// The heights in pixels at which a missile leaves a soldier or a tower, and lands.
const SHOULDER: f32 = 17.0;
const TOWER_TOP: f32 = 52.0;
const CHEST: f32 = 9.0;

/// A point so many pixels along the ground from another.
pub(super) fn ahead(at: Point, facing: Facing, pixels: f32) -> Point {
    let [x, y] = heading(facing).map(|part| (part * pixels).round() as i32);
    at + Point::new(x, y)
}

/// By facing, from a unit's middle to its back.
const BACK: [(i32, i32); 8] = [(-2, -1), (0, -2), (2, -1), (3, 0), (2, 1), (0, 2), (-2, 1), (-3, 0)];
/// From the top of a unit's head to what is shown over it.
const HEADROOM: i32 = 4;

impl Moment<'_> {
    pub fn is_ship(&self, actor: &Actor) -> bool {
        self.rules[actor.figure.view.kind].class == Class::Ship
    }

    /// From its middle to its stern, or to the ring around its feet, in pixels.
    pub fn girth(&self, actor: &Actor) -> i32 {
        let kind = &self.rules[actor.figure.view.kind];
        match kind.class {
            Class::Ship => 24 * i32::from(kind.size),
            Class::Horse | Class::Engine => 16,
            _ => 12,
        }
    }

    /// The sheet and frame that a unit shows, and where.
    #[inline]
    fn posed<'a>(&self, actor: &Actor, art: &'a UnitArt) -> (&'a Shaded, usize, Point) {
        let (figure, seed) = (&actor.figure, u32::from(actor.figure.view.id.slot));
        let (sheet, phase) = match figure.pose {
            Pose::Stand => (&art.stand, (self.beat(1, seed) * 8) as u8),
            Pose::Walk => (&art.walk, figure.phase),
            Pose::Attack => (&art.attack, figure.phase),
            Pose::Work => (&art.work, figure.phase),
            Pose::Chop => (&art.chop, figure.phase),
            Pose::Hoe => (&art.hoe, figure.phase),
            Pose::Carry(load) => (&art.carry[load as usize], figure.phase),
        };
        let swell = if self.is_ship(actor) { [0, 1, 1, 0][self.beat(8, seed) % 4] } else { 0 };
        (sheet, sheet.facing(figure.view.facing, phase), actor.place(self.fraction) + Point::new(0, swell))
    }

    /// The point just above a unit.
    pub fn over_head(&self, actor: &Actor) -> Point {
        actor.place(self.fraction) - Point::new(0, self.art.unit(self.rules, actor.figure.view.kind).height + HEADROOM)
    }

    pub fn compose_units(&self, scene: &mut Scene, pace: Pace) {
        for (index, actor) in self.census.actors.iter().enumerate() {
            if actor.pace != pace || !scene.is_near(actor.at, 5 * self.girth(actor) + 8) {
                continue;
            }
            let (view, art) = (&actor.figure.view, self.art.unit(self.rules, actor.figure.view.kind));
            let (sheet, frame, at) = self.posed(actor, art);
            let (sprite, team) = (sheet.body.frame(frame), self.lookout.colour(view.id.side));
            scene.targets.push(Target::new(view.id, sprite, at, -art.height - HEADROOM, None));
            if view.conditions.has(Condition::Hidden) {
                scene.put(Layer::Standing, Paint::Faint { sprite, team, density: 8, film: Film::Clear }, at);
                continue;
            }
            scene.cast_shadow(*sheet, frame, at);
            if let Some(flag) = self.flag(actor, art.height, at, team) {
                scene.add(Layer::Standing, flag);
            }
            scene.put(Layer::Standing, Paint::Sprite(sprite, team), at);
            if !view.conditions.is_empty() {
                self.compose_conditions(scene, actor);
            }
            if self.rules[view.kind].chained {
                self.compose_chains(scene, actor, &self.census.actors[index + 1..]);
            }
            if view.general.is_some() || self.is_ship(actor) {
                scene.shine(at - Point::new(0, 12), 0);
            }
        }
    }

    /// A general's standard or a company's pennant. It is drawn first, so that it is borne on the back.
    #[inline]
    fn flag(&self, actor: &Actor, height: i32, at: Point, team: u8) -> Option<Stroke> {
        let (view, kind) = (&actor.figure.view, &self.rules[actor.figure.view.kind]);
        let seed = u32::from(view.id.slot);
        let (sprite, lift) = if view.general.is_some() {
            (self.art.standard.frame(self.flag_frame(seed)), height - 13)
        } else if kind.is_worker() {
            return None;
        } else {
            let (waves, rank) = ((self.art.pennant.len() / 4).max(1), usize::from(view.rank));
            let back = match kind.class {
                Class::Ship => height - 6,
                Class::Horse => 26,
                _ => 18,
            };
            (self.art.pennant.frame(rank * waves + self.beat(4, seed) % waves), back)
        };
        let (x, y) = BACK[view.facing.index()];
        let foot = at + Point::new(x, y - lift);
        Some(Stroke::new(Paint::Sprite(sprite, team), foot).at_depth(at.y))
    }

    /// Several signs take turns.
    fn compose_conditions(&self, scene: &mut Scene, actor: &Actor) {
        let signs = || {
            actor.figure.view.conditions.iter().filter_map(|condition| match condition {
                Condition::Inspired | Condition::Surprising => Some(Sign::Courage),
                Condition::Hasted => Some(Sign::Speed),
                Condition::Slowed => Some(Sign::Hourglass),
                Condition::Confused => Some(Sign::Whirl),
                Condition::Routed => Some(Sign::WhiteFlag),
                Condition::Hidden | Condition::Burning => None,
            })
        };
        if let Some(sign) = signs().nth(self.beat(20, 0) % signs().count().max(1)) {
            let bob = [0, 1, 2, 1][self.beat(4, actor.figure.view.id.slot.into()) % 4];
            scene.put(
                Layer::Marks,
                Paint::Sprite(self.art.sign(sign), 0),
                self.over_head(actor) - Point::new(0, 6 + bob),
            );
        }
    }

    fn compose_chains(&self, scene: &mut Scene, ship: &Actor, others: &[Actor]) {
        let joined = |other: &&Actor| {
            other.figure.view.id.side == ship.figure.view.id.side
                && self.rules[other.figure.view.kind].chained
                && other.figure.at.distance(ship.figure.at) <= CHAIN_REACH
        };
        for other in others.iter().filter(joined) {
            let (from, to) = (ship.place(self.fraction), other.place(self.fraction));
            let abeam = Facing::between(ship.figure.at.cell(), other.figure.at.cell()).unwrap_or_default().turned(2);
            for aside in [-11.0, 11.0] {
                scene.put(Layer::Underfoot, Paint::Chain(to - from), ahead(from, abeam, aside) - Point::new(0, 10));
            }
        }
    }

    pub fn compose_missiles(&self, scene: &mut Scene) {
        self.census.flights.iter().for_each(|flight| self.compose_flight(scene, flight));
    }

    fn compose_flight(&self, scene: &mut Scene, flight: &Flight) {
        let (from, sheet) = (project(flight.from), self.art.missiles[flight.missile as usize]);
        let run = project(flight.to) - from;
        let between = if self.census.halted { 0.0 } else { f32::from(self.fraction) / 256.0 };
        let flown = (f32::from(flight.elapsed) + between) / f32::from(flight.length);
        let along = |part: f32| from + Point::new((run.x as f32 * part) as i32, (run.y as f32 * part) as i32);
        let (loft, volley): (f32, &[(i32, i32, f32)]) = match flight.missile {
            Missile::Arrow => (0.2, &[(0, 0, 0.0), (-5, -3, 0.07), (4, 3, 0.13)]),
            Missile::Bolt => (0.05, &[(0, 0, 0.0), (2, 2, 0.16)]),
            Missile::Stone => (0.36, &[(0, 0, 0.0)]),
            Missile::Log => {
                let facing = Facing::between(flight.from.cell(), flight.to.cell()).unwrap_or_default();
                let frame = Shaded { body: sheet, ..Shaded::default() }.facing(facing, (self.tick % 8 * 32) as u8);
                return scene.put(Layer::Standing, Paint::Sprite(sheet.frame(frame), 0), along(flown));
            }
        };
        let from_tower = self.census.sites.iter().any(|site| site.at == from);
        let (start, arc) =
            (if from_tower { TOWER_TOP } else { SHOULDER }, 4.0 * loft * (run.x as f32).hypot(2.0 * run.y as f32));
        for &(x, y, lag) in volley {
            let part = flown - lag * (1.0 - flown);
            if part < 0.0 {
                continue;
            }
            let (ground, height) =
                (along(part) + Point::new(x, y), start + (CHEST - start) * part + arc * part * (1.0 - part));
            let frame = if flight.missile == Missile::Stone {
                scene.put(Layer::Shadow, Paint::Stamp(self.art.dust.frame(1), Film::Shadow), ground);
                self.beat(2, 0)
            } else {
                let climb = CHEST - start + arc * (1.0 - 2.0 * part);
                (((run.y as f32 - climb).atan2(run.x as f32) / TAU + 1.0) * sheet.len() as f32).round() as usize
            };
            scene.put(Layer::Air, Paint::Sprite(sheet.frame(frame), 0), ground - Point::new(0, height as i32));
        }
    }
}
