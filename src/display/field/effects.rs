//! The particles that each happening gives off, and those of things on the move.

use engine::Point;
use formats::Ramp;
use rules::{Class, Condition, Event, Happening, Id, Missile, Stratagem, Terrain};

use super::art::Sign;
use super::films::Film;
use super::moment::Moment;
use super::particles::{Look, Particles};
use super::units::ahead;
use crate::projection::{middle_of, project};

/// The pixels across the screen in a radius of one cell.
pub(super) const CELL_RADIUS: i32 = 34;
const GRAVITY: f32 = 0.55;

fn above(at: Point, height: i32) -> Point {
    at - Point::new(0, height)
}

impl Moment<'_> {
    pub fn show(&self, event: &Event, particles: &mut Particles) {
        let (tick, here, dust) = (self.tick, middle_of(event.cell), Look::Puff(self.art.dust, Film::Dust));
        let (cloud, wind) = (Look::Puff(self.art.smoke, Film::Dust), self.wind().map(|part| part / 2.0));
        match event.what {
            Happening::Struck { target, missile: None, .. } => match self.census.actor(target) {
                Some(actor) => particles
                    .spray(tick, 4, Look::Cinder(Ramp::Gold), above(actor.at, 14))
                    .going([0.0, -1.6], 2.2)
                    .falling(GRAVITY)
                    .lasting(7),
                None => {
                    particles.spray(tick, 1, dust, above(here, 8)).within(12).going([wind[0], -0.4], 0.3).lasting(14)
                }
            },
            Happening::Impact { missile, at } if self.is_water(at.cell()) => {
                self.splash(particles, project(at), if missile == Missile::Stone { 18 } else { 3 })
            }
            Happening::Impact { missile: Missile::Stone | Missile::Log, at } => {
                particles.spray(tick, 6, dust, project(at)).going([0.0, -0.5], 1.4).lasting(18);
                particles
                    .spray(tick, 12, Look::Speck(Ramp::Earth), project(at))
                    .going([0.0, -3.6], 2.4)
                    .falling(GRAVITY)
                    .lasting(14);
                particles.spray(tick, 1, Look::Trace(self.art.ripple, Film::Dust), project(at)).lasting(9);
            }
            Happening::Died { kind, at, .. } if self.rules[kind].class == Class::Ship => {
                self.splash(particles, project(at), 24);
                let ripples = particles.spray(tick, 14, Look::Trace(self.art.ripple, Film::Foam), project(at));
                ripples.within(20 * i32::from(self.rules[kind].size)).over(70).lasting(30);
                let steam = particles.spray(tick, 5, Look::Puff(self.art.smoke, Film::Smoke), above(project(at), 8));
                steam.within(20).over(50).going([wind[0], -0.8], 0.2).lasting(44);
            }
            Happening::Razed { area, .. } => {
                let (at, size) = (project(area.centre()), usize::from(area.size));
                let reach = 18 * i32::from(area.size);
                particles
                    .spray(tick, 7 * size, cloud, above(at, 8))
                    .within(reach)
                    .over(8)
                    .going([wind[0], -0.6], 0.7)
                    .lasting(46);
                let splinters =
                    particles.spray(tick, 14 * size, Look::Speck(Ramp::Timber), above(at, 20)).within(reach);
                splinters.going([0.0, -3.5], 2.6).falling(GRAVITY).lasting(18);
            }
            Happening::Built { id, .. } => {
                if let Some(site) = self.census.site(id) {
                    let size = site.view.area.size;
                    particles
                        .spray(tick, 6 * usize::from(size), dust, site.at)
                        .within(22 * i32::from(size))
                        .going([wind[0], -0.4], 0.5)
                        .lasting(20);
                }
            }
            Happening::TreeFell { burnt } => {
                let bits = particles.spray(
                    tick,
                    16,
                    if burnt { Look::EMBER } else { Look::Speck(Ramp::Leaf) },
                    above(here, 26),
                );
                bits.within(14).going([wind[0], -0.3], 0.9).falling(0.1).lasting(24);
                particles.spray(tick, 3, dust, here).going([0.0, -0.3], 0.8).lasting(16);
            }
            Happening::Kindled { .. } => {
                particles.spray(tick, 8, Look::EMBER, above(here, 14)).going([wind[0], -2.0], 1.8).lasting(16)
            }
            Happening::Burst => self.burst(particles, here),
            Happening::Promoted { id, .. } => self.shower(particles, id, Sign::Star),
            Happening::Formed { general, .. } => {
                if let Some(actor) = self.census.actor(general) {
                    particles.spray(tick, 1, Look::Trace(self.art.shock, Film::Dust), actor.at).lasting(16);
                }
            }
            Happening::Cast { general, stratagem, from, radius } => {
                let target = if stratagem.is_aimed() { here } else { middle_of(from) };
                self.cast(particles, general, stratagem, middle_of(from), target, i32::from(radius) * CELL_RADIUS)
            }
            _ => {}
        }
    }

    fn splash(&self, particles: &mut Particles, at: Point, drops: usize) {
        let lift = 1.6 + drops as f32 / 7.0;
        particles
            .spray(self.tick, drops, Look::Speck(Ramp::Shallow), at)
            .going([0.0, -lift], lift / 2.2)
            .falling(GRAVITY)
            .lasting((lift * 3.8) as u16);
        particles.spray(self.tick, 1, Look::Trace(self.art.ripple, Film::Foam), at).lasting(18);
    }

    fn burst(&self, particles: &mut Particles, at: Point) {
        let (tick, [x, y]) = (self.tick, self.wind());
        particles.spray(tick, 1, Look::Trace(self.art.shock, Film::Gleam), at).lasting(22);
        let smoke = particles.spray(tick + 6, 9, Look::Puff(self.art.smoke, Film::Soot), above(at, 44)).within(30);
        smoke.over(12).going([x, y - 1.4], 0.6).lasting(60);
        particles.spray(tick, 1, Look::Flare(self.art.burst), at).going([x, y], 0.0).lasting(24);
        particles
            .spray(tick, 70, Look::EMBER, above(at, 16))
            .going([2.0 * x, 2.0 * y - 4.5], 5.0)
            .falling(0.28)
            .lasting(38);
    }

    /// Signs that rise from a general and each of his troop.
    fn shower(&self, particles: &mut Particles, general: Id, sign: Sign) {
        for actor in self
            .census
            .actors
            .iter()
            .filter(|actor| actor.figure.view.leader.unwrap_or(actor.figure.view.id) == general)
        {
            let signs = particles.spray(self.tick, 3, Look::Sign(self.art.sign(sign)), above(actor.at, 12));
            signs.within(14).over(20).going([0.0, -1.1], 0.2).lasting(26);
        }
    }

    fn cast(&self, particles: &mut Particles, general: Id, stratagem: Stratagem, from: Point, at: Point, radius: i32) {
        let (tick, [x, y]) = (self.tick, self.wind());
        let film = match stratagem {
            Stratagem::Inspire | Stratagem::Logs => Film::Gold,
            Stratagem::Heal | Stratagem::Ambush => Film::Green,
            Stratagem::Fire | Stratagem::Confuse => Film::Red,
            Stratagem::FarSight | Stratagem::Haste => Film::White,
            Stratagem::Slow => Film::Blue,
        };
        particles.spray(tick, 1, Look::Trace(self.art.trigrams, film), from).lasting(40);
        if stratagem != Stratagem::Logs {
            particles.spray(tick, 3, Look::Trace(self.art.shock, film), at).over(16).lasting(20);
        }
        let sign = |sign: Sign| Look::Sign(self.art.sign(sign));
        match stratagem {
            Stratagem::Inspire => self.shower(particles, general, Sign::Courage),
            Stratagem::Heal => self.shower(particles, general, Sign::Healing),
            Stratagem::Haste => self.shower(particles, general, Sign::Speed),
            Stratagem::Fire => self.burst(particles, at),
            Stratagem::Ambush => {
                let leaves = particles.spray(tick, 70, sign(Sign::Leaf), above(at, 44)).within(100).over(18);
                leaves.going([x, 1.4], 1.0).lasting(30)
            }
            Stratagem::FarSight => particles
                .spray(tick, 26, sign(Sign::Lantern), at)
                .within(radius * 2 / 3)
                .over(40)
                .going([x / 2.0, y / 2.0 - 0.9], 0.2)
                .lasting(110),
            Stratagem::Slow => {
                particles.spray(tick, 26, Look::Trace(self.art.ripple, film), at).within(radius).over(50).lasting(14);
                particles
                    .spray(tick, 200, Look::Speck(Ramp::Water), above(at, 90))
                    .within(radius)
                    .over(50)
                    .going([x, 9.0], 0.2)
                    .lasting(11);
                particles
                    .spray(tick, 22, Look::Puff(self.art.smoke, Film::Soot), above(at, 96))
                    .within(radius * 3 / 4)
                    .over(24)
                    .lasting(60)
            }
            Stratagem::Logs => particles
                .spray(tick, 10, Look::Puff(self.art.smoke, Film::Dust), from)
                .within(30)
                .going([0.0, -0.4], 0.8)
                .lasting(26),
            Stratagem::Confuse => {
                particles
                    .spray(tick, 18, Look::Puff(self.art.smoke, Film::Smoke), above(at, 10))
                    .within(radius)
                    .over(20)
                    .going([0.0, -0.2], 0.9)
                    .lasting(50);
                particles
                    .spray(tick, 20, sign(Sign::Whirl), above(at, 20))
                    .within(radius)
                    .over(30)
                    .going([0.0, -0.5], 1.4)
                    .lasting(26)
            }
        }
    }

    /// Leaves this tick's wakes, ripples and dust behind what moves.
    pub fn trail(&self, particles: &mut Particles) {
        let (ripple, dust) = (Look::Trace(self.art.ripple, Film::Foam), Look::Puff(self.art.dust, Film::Dust));
        for actor in self.census.actors.iter().filter(|actor| actor.moves()) {
            let (view, girth) = (&actor.figure.view, self.girth(actor) as f32);
            let every = |ticks: usize| self.beat(1, view.id.slot.into()).is_multiple_of(ticks);
            let ground = self.lookout.battle.terrain().get(actor.figure.at.cell());
            let dry = matches!(ground, Some(Terrain::Dirt | Terrain::Road | Terrain::Sand));
            let dusty = view.conditions.has(Condition::Hasted) || dry && self.rules[view.kind].class == Class::Horse;
            if self.is_ship(actor) && every(4) {
                particles.spray(self.tick, 1, ripple, ahead(actor.at, view.facing, 0.6 * girth)).lasting(26);
                particles.spray(self.tick, 1, ripple, ahead(actor.at, view.facing, -0.6 * girth)).lasting(40);
            } else if ground == Some(&Terrain::Ford) && every(8) {
                particles.spray(self.tick, 1, ripple, actor.at).lasting(16);
            } else if dusty && every(5) {
                particles
                    .spray(self.tick, 1, dust, ahead(actor.at, view.facing, -girth / 2.0))
                    .going([0.0, -0.3], 0.3)
                    .lasting(16);
            }
        }
        for flight in self.census.flights.iter().filter(|flight| flight.missile == Missile::Log) {
            let at = project(flight.from.toward(flight.to, flight.elapsed.into(), flight.length.into()));
            particles.spray(self.tick, 1, dust, at).within(10).going([0.0, -0.4], 0.4).lasting(16);
        }
    }
}
