//! The dead, sinking ships and ruins, which lie a while and fade.

use std::collections::VecDeque;

use engine::{Point, Rect};
use rules::{Class, Element, Event, Happening};

use super::art::Shaded;
use super::films::Film;
use super::moment::Moment;
use super::scene::{Layer, Paint, Scene, Stroke};
use crate::projection::project;

/// Past this many, the oldest go.
const MOST: usize = 160;
/// All in ticks.
const FALL: f32 = 16.0;
const FADE: u32 = 48;
const SINKING: u32 = 90;
const CORPSE: u32 = 260;
const RUIN: u32 = 1200;

struct Wreck {
    art: Shaded,
    /// The frames that it falls through.
    frames: std::ops::Range<usize>,
    team: u8,
    at: Point,
    born: u32,
    life: u32,
    sinks: bool,
}

#[derive(Default)]
pub(super) struct Fallen(VecDeque<Wreck>);

impl Fallen {
    pub fn note(&mut self, now: &Moment, event: &Event) {
        let (art, frames, at, life, sinks) = match event.what {
            Happening::Died { kind, at, facing, .. } => {
                let (art, sinks) = (now.art.death(now.rules, kind), now.rules[kind].class == Class::Ship);
                let first = art.facing(facing, 0);
                (art, first..first + art.steps(), at, if sinks { SINKING } else { CORPSE }, sinks)
            }
            Happening::Razed { kind, area, .. } => {
                let art = Shaded::open(now.art.archive, &format!("ruin/{}", area.size));
                let (variant, sinks) = (now.tick as usize, now.rules[kind].element == Element::Water);
                (art, variant..variant + 1, area.centre(), if sinks { SINKING } else { RUIN }, sinks)
            }
            _ => return,
        };
        if self.0.len() == MOST {
            self.0.pop_front();
        }
        let team = event.side.map_or(0, |side| now.lookout.colour(side));
        self.0.push_back(Wreck { art, frames, team, at: project(at), born: now.tick, life, sinks });
    }

    pub fn sweep(&mut self, tick: u32) {
        self.0.retain(|wreck| tick.wrapping_sub(wreck.born) < wreck.life);
    }

    pub fn compose(&self, now: &Moment, scene: &mut Scene) {
        for &Wreck { art, ref frames, team, at, born, life, sinks } in &self.0 {
            let age = now.age(born);
            let fallen = age / if sinks { life as f32 * 0.7 } else { FALL };
            let frame = (frames.start + (fallen * frames.len() as f32) as usize).min(frames.end - 1);
            let fade = if sinks { FADE / 2 } else { FADE };
            let (sprite, density) = (art.body.frame(frame), ((life - age as u32) * 16 / fade).min(16) as u8);
            let faint = Paint::Faint { sprite, team, density, film: Film::Clear };
            if sinks {
                // The hull goes down behind the line where it met the water.
                let afloat = Rect::of_sprite(sprite, at);
                let depth = (age / life as f32).powi(2) * afloat.h as f32 * 0.45;
                let stroke = Stroke::new(faint, at + Point::new(0, depth as i32)).at_depth(at.y);
                scene.add(Layer::Standing, Stroke { bounds: stroke.bounds.intersection(afloat), ..stroke });
            } else if density < 16 {
                scene.put(Layer::Ground, faint, at);
            } else if age < FALL {
                scene.cast_shadow(art, frame, at);
                scene.put(Layer::Standing, Paint::Sprite(sprite, team), at);
            } else {
                scene.put(Layer::Ground, Paint::Sprite(sprite, team), at);
            }
        }
    }
}
