//! Dust, sparks, spray and smoke. A particle's place follows from its age, so that nothing need step it.

use engine::{Point, Rect};
use formats::{Ramp, Sheet, Sprite};
use rules::Dice;

use super::films::Film;
use super::scene::{Layer, Paint, Scene, Stroke};

/// Past this many, no more are made.
const MOST: usize = 900;
/// The dice of effects have a stream of their own.
const STREAM: u64 = 0xf1a3e;
/// The frames of one variant of a puff.
const PUFF_STEPS: usize = 16;
/// A speck may be larger for this many 256ths of its life.
const YOUNG: u8 = 115;

#[derive(Clone, Copy)]
pub(crate) enum Look {
    /// A speck that cools from the lightest shade of a ramp.
    Speck(Ramp),
    /// A glowing speck that flies over everything, and so costs the picture beneath it nothing. A battle has hundreds.
    Cinder(Ramp),
    /// One variant of a sheet of shapes, in the air.
    Puff(Sheet<'static>, Film),
    /// A sheet of shapes played once, on the ground.
    Trace(Sheet<'static>, Film),
    /// A sheet played once, which lights its surroundings.
    Flare(Sheet<'static>),
    Sign(Sprite<'static>),
}

impl Look {
    pub const EMBER: Self = Self::Speck(Ramp::Flame);
}

#[derive(Clone, Copy)]
struct Particle {
    look: Look,
    from: Point,
    /// In 256ths of a pixel, and ticks.
    velocity: Point,
    gravity: i32,
    born: u32,
    life: u16,
    variant: u8,
}

pub(crate) struct Particles {
    all: Vec<Particle>,
    dice: Dice,
}

/// Particles just made, to be set going.
pub(crate) struct Spray<'a> {
    made: &'a mut [Particle],
    dice: &'a mut Dice,
}

/// From -1 to 1.
fn roll(dice: &mut Dice) -> f32 {
    dice.below(2001) as f32 / 1000.0 - 1.0
}

impl Spray<'_> {
    fn each(self, change: impl Fn(&mut Particle, &mut Dice)) -> Self {
        self.made.iter_mut().for_each(|particle| change(particle, self.dice));
        self
    }

    /// Each strays from the velocity by up to `scatter`.
    pub fn going(self, velocity: [f32; 2], scatter: f32) -> Self {
        self.each(|particle, dice| {
            let (x, y) = (velocity[0] + scatter * roll(dice), velocity[1] + 0.6 * scatter * roll(dice));
            particle.velocity = Point::new((256.0 * x) as i32, (256.0 * y) as i32);
        })
    }

    pub fn falling(self, gravity: f32) -> Self {
        self.each(|particle, _| particle.gravity = (256.0 * gravity) as i32)
    }

    /// Strewn over a circle on the ground.
    pub fn within(self, radius: i32) -> Self {
        self.each(|particle, dice| {
            let (far, (sine, cosine)) =
                (radius as f32 * roll(dice).abs().sqrt(), (roll(dice) * std::f32::consts::PI).sin_cos());
            particle.from = particle.from + Point::new((far * cosine) as i32, (far * sine / 2.0) as i32);
        })
    }

    /// Each appears after up to this many ticks.
    pub fn over(self, ticks: u32) -> Self {
        self.each(|particle, dice| particle.born = particle.born.wrapping_add(dice.below(ticks)))
    }

    /// Each lasts for between three quarters of this and all of it.
    pub fn lasting(self, ticks: u16) {
        self.each(|particle, dice| particle.life = ticks - dice.below(u32::from(ticks / 4)) as u16);
    }
}

impl Particles {
    pub fn new(seed: u64) -> Self {
        Self { all: Vec::new(), dice: Dice::new(seed, STREAM) }
    }

    pub fn spray(&mut self, born: u32, count: usize, look: Look, from: Point) -> Spray<'_> {
        let (first, dice) = (self.all.len(), &mut self.dice);
        let make = |_| Particle {
            look,
            from,
            velocity: Point::default(),
            gravity: 0,
            born,
            life: 1,
            variant: dice.below(4) as u8,
        };
        self.all.extend((0..count.min(MOST - first)).map(make));
        Spray { made: &mut self.all[first..], dice }
    }

    /// Drops those that have burnt out, or began outside an area.
    pub fn sweep(&mut self, tick: u32, area: Rect) {
        self.all.retain(|particle| {
            (tick.wrapping_sub(particle.born) as i32) < particle.life.into() && area.contains(particle.from)
        });
    }

    pub fn compose(&self, scene: &mut Scene, tick: u32, fraction: u8) {
        self.compose_smoke(scene, tick);
        self.compose_others(scene, tick, fraction);
    }

    /// Smoke drifts about a pixel a tick, so nothing is lost by moving it only then.
    pub fn compose_smoke(&self, scene: &mut Scene, tick: u32) {
        self.compose_some(scene, tick, 0, true);
    }

    pub fn compose_others(&self, scene: &mut Scene, tick: u32, fraction: u8) {
        self.compose_some(scene, tick, fraction, false);
    }

    #[inline(always)]
    fn compose_some(&self, scene: &mut Scene, tick: u32, fraction: u8, smoke: bool) {
        for particle in self.all.iter().filter(|particle| matches!(particle.look, Look::Puff(..)) == smoke) {
            // Both in 256ths: of a tick, and of its life.
            let age = tick.wrapping_sub(particle.born).saturating_mul(256) | u32::from(fraction);
            let Ok(spent) = u8::try_from(age / u32::from(particle.life)) else { continue };
            let (age, Point { x, y }) = (age as i32, particle.velocity);
            let at = particle.from + Point::new((x * age) >> 16, ((y + ((particle.gravity * age) >> 9)) * age) >> 16);
            let step = |steps: usize| usize::from(spent) * steps / 256;
            match particle.look {
                Look::Speck(ramp) => {
                    let size = if spent < YOUNG { 1 + i32::from(particle.variant) } else { 1 };
                    let bounds = Rect::new(at.x, at.y, 1 + size / 3, 1 + size / 4);
                    scene.add(Layer::Air, Stroke::over(Paint::Fill(ramp.shade(10 - step(7) as u8)), bounds));
                }
                Look::Cinder(ramp) => {
                    scene.scatter(at, ramp.shade(10 - step(7) as u8));
                    if spent < YOUNG && particle.variant >= 2 {
                        scene.scatter(at + Point::new(1, 0), ramp.shade(8));
                    }
                }
                Look::Puff(sheet, film) => {
                    let sprite = sheet.frame(usize::from(particle.variant) * PUFF_STEPS + step(PUFF_STEPS));
                    scene.put(Layer::Air, Paint::Stamp(sprite, film), at);
                }
                Look::Trace(sheet, film) => {
                    scene.put(Layer::Ground, Paint::Stamp(sheet.frame(step(sheet.len())), film), at)
                }
                Look::Flare(sheet) => {
                    scene.put(Layer::Air, Paint::Sprite(sheet.frame(step(sheet.len())), 0), at);
                    scene.shine(at, 7 - step(6) as u8);
                }
                Look::Sign(sprite) => {
                    let density = (64 - step(64)).min(16) as u8;
                    scene.put(Layer::Marks, Paint::Faint { sprite, team: 0, density, film: Film::Clear }, at);
                }
            }
        }
    }
}
