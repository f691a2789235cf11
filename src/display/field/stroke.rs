//! One thing drawn on the battlefield.

use engine::{Canvas, Point, Rect};
use formats::{Ramp, Sprite};

use super::films::{Film, Films};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    /// With its team.
    Sprite(Sprite<'static>, u8),
    Faint {
        sprite: Sprite<'static>,
        team: u8,
        density: u8,
        film: Film,
    },
    Stamp(Sprite<'static>, Film),
    Fill(u8),
    Outline(u8),
    /// Of the pixels inside its frame, this many are filled.
    Bar(i32, Ramp),
    /// From the stroke's point to this far off it.
    Dashes(Point, u8),
    Chain(Point),
    /// A dotted ellipse that fills the bounds.
    Oval(u8),
}

/// In world pixels. Nothing is drawn outside `bounds`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stroke {
    pub at: Point,
    pub paint: Paint,
    pub bounds: Rect,
    /// The row of the ground that it stands on.
    pub depth: i32,
}

const CHAIN_SAG: i32 = 7;

impl Stroke {
    #[inline]
    pub fn new(paint: Paint, at: Point) -> Self {
        let bounds = match paint {
            Paint::Sprite(sprite, _) | Paint::Faint { sprite, .. } | Paint::Stamp(sprite, _) => {
                Rect::of_sprite(sprite, at)
            }
            Paint::Dashes(run, _) | Paint::Chain(run) => Rect::spanning(at, at + run).inset(-CHAIN_SAG - 2),
            Paint::Fill(_) | Paint::Outline(_) | Paint::Bar(..) | Paint::Oval(_) => Rect::new(at.x, at.y, 1, 1),
        };
        Self { paint, at, bounds, depth: at.y }
    }

    pub fn over(paint: Paint, bounds: Rect) -> Self {
        Self { paint, at: bounds.corner(), bounds, depth: bounds.y }
    }

    pub fn at_depth(self, depth: i32) -> Self {
        Self { depth, ..self }
    }

    #[inline]
    pub fn draw(&self, canvas: &mut Canvas, shift: Point, films: &Films) {
        let (at, bounds) = (self.at + shift, self.bounds.moved(shift));
        match self.paint {
            Paint::Sprite(sprite, team) => canvas.blit_team(sprite, at, team),
            Paint::Stamp(sprite, film) => canvas.stamp(sprite, at, &films[film]),
            _ => self.draw_rare(&mut canvas.clipped(bounds), at, bounds, films),
        }
    }

    fn draw_rare(&self, canvas: &mut Canvas, at: Point, bounds: Rect, films: &Films) {
        let dark = Ramp::Stone.shade(0);
        // Points `spacing` apart along a run, each with its number and how far along it is.
        let along = |run: Point, spacing: i32| {
            let count = (run.x.abs().max(run.y.abs()) / spacing).max(1);
            (0..=count)
                .map(move |n| (at + Point::new(run.x * n / count, run.y * n / count), n, n as f32 / count as f32))
        };
        match self.paint {
            Paint::Sprite(..) | Paint::Stamp(..) => {}
            Paint::Faint { sprite, team, density, film } => canvas.blit_faint(sprite, at, team, density, &films[film]),
            Paint::Fill(colour) => canvas.fill(bounds, colour),
            Paint::Outline(colour) => canvas.outline(bounds, colour),
            Paint::Bar(filled, ramp) => {
                canvas.fill(bounds, dark);
                canvas.fill(Rect { w: filled, ..bounds.inset(1) }, ramp.shade(6));
                canvas.fill(Rect { w: filled, h: 1, ..bounds.inset(1) }, ramp.shade(8));
            }
            Paint::Dashes(run, colour) => along(run, 1).filter(|(_, n, _)| n % 7 < 3).for_each(|(point, ..)| {
                canvas.plot(point + Point::new(0, 1), dark);
                canvas.plot(point, colour);
            }),
            Paint::Chain(run) => along(run, 2).for_each(|(point, link, part)| {
                let y = point.y + (4.0 * part * (1.0 - part) * CHAIN_SAG as f32) as i32;
                canvas.fill(Rect::new(point.x, y, 2, 3 - link % 2), Ramp::Steel.shade(1));
                canvas.fill(Rect::new(point.x, y, 2 - link % 2, 1), Ramp::Steel.shade(8 - link as u8 % 2 * 3));
            }),
            Paint::Oval(colour) => (0..bounds.w / 2).for_each(|dot| {
                let (sine, cosine) = (std::f32::consts::TAU * dot as f32 / (bounds.w / 2) as f32).sin_cos();
                let (x, y) = (cosine * (bounds.w / 2 - 2) as f32, sine * (bounds.h / 2 - 2) as f32);
                let point = bounds.centre() + Point::new(x.round() as i32, y.round() as i32);
                canvas.fill(Rect::new(point.x, point.y, 2, 2), dark);
                canvas.fill(Rect::new(point.x, point.y, 2, 1), colour);
            }),
        }
    }
}
