//! One frame: compose the scene, compare it with the last, and paint what is dirty.

use battle::Battle;
use engine::{Canvas, Dirty, Point, Rect, Surface};
use formats::Ramp;

use super::census::Census;
use super::films::Film;
use super::moment::Moment;
use super::scene::{Layer, Paint, Stroke, differences};
use super::{Battlefield, Marks};
use crate::lookout::Lookout;

/// All that the scene on the screen was composed from.
pub(super) struct Drawn {
    window: Rect,
    tick: u32,
    fraction: u8,
    pulse_step: Option<i32>,
    marks: Marks,
}

impl Battlefield {
    /// Adds its own changes to `dirty`, and then paints all that is dirty in its view.
    ///
    /// `fraction` is how far time has gone from the last tick toward the next, out of 256.
    pub fn draw(
        &mut self,
        surface: &mut Surface,
        dirty: &mut Dirty,
        battle: &Battle,
        fraction: u8,
        clock_ms: u32,
        marks: &Marks,
    ) {
        let (window, tick, pulse_step) = (self.window(), self.tick, self.pulse.and_then(|pulse| pulse.step(clock_ms)));
        let unchanged = self.drawn.as_ref().is_some_and(|drawn| {
            (drawn.window, drawn.tick, drawn.fraction, drawn.pulse_step) == (window, tick, fraction, pulse_step)
                && drawn.marks == *marks
        });
        if !unchanged {
            self.renew(
                Lookout { battle, viewer: self.viewer },
                Drawn { window, tick, fraction, pulse_step, marks: marks.clone() },
                dirty,
            );
        }
        for area in dirty.within(self.camera.view) {
            self.paint(&mut surface.canvas().clipped(area));
        }
    }

    fn renew(&mut self, lookout: Lookout, next: Drawn, dirty: &mut Dirty) {
        let (window, shift, view) = (next.window, self.camera.shift(), self.camera.view);
        let still = self.drawn.as_ref().is_some_and(|drawn| drawn.window == window);
        let time_passed = self.drawn.as_ref().is_none_or(|drawn| drawn.tick != next.tick);
        let mut changed = |area: Rect| dirty.add(area.moved(shift).intersection(view));
        if self.census.area != Census::area_for(window) {
            self.take_census(lookout);
        }
        self.scenery.survey(lookout, self.backdrop.extent(window), time_passed, |area| {
            self.backdrop.forget(area);
            changed(area);
        });
        self.backdrop.prepare(window, &self.scenery, &self.films[Film::Shadow]);
        self.shroud.survey(lookout, window, time_passed, &mut changed);
        self.compose(lookout, &next);
        let [new, old] = &self.scenes;
        if !still {
            changed(window);
        } else {
            new.changes_from(old, &mut changed);
            if self.night.is_some() {
                differences(&new.glows, &old.glows, |glow| changed(glow.bounds()));
            }
        }
        self.drawn = Some(next);
    }

    fn compose(&mut self, lookout: Lookout, next: &Drawn) {
        self.scenes.swap(0, 1);
        let (scene, now) =
            (&mut self.scenes[0], Moment::new(lookout, &self.art, &self.census, next.tick, next.fraction));
        scene.begin(next.window);
        self.fallen.compose(&now, scene);
        now.compose_buildings(scene);
        now.compose_units(scene);
        now.compose_blazes(scene);
        now.compose_missiles(scene);
        now.compose_marks(scene, &next.marks, &self.wounded);
        self.particles.compose(scene, next.tick, next.fraction);
        if let Some((pulse, step)) = self.pulse.zip(next.pulse_step) {
            now.compose_pulse(scene, pulse, step);
        }
        if let Some(drag) = next.marks.drag.map(|drag| drag.moved(Point::default() - self.camera.shift())) {
            scene.add(Layer::Marks, Stroke::over(Paint::Outline(Ramp::Stone.shade(0)), drag.moved(Point::new(1, 1))));
            scene.add(Layer::Marks, Stroke::over(Paint::Outline(Ramp::Jade.shade(10)), drag));
        }
        scene.finish();
    }

    fn paint(&mut self, canvas: &mut Canvas) {
        let (shift, scene) = (self.camera.shift(), &self.scenes[0]);
        let world = canvas.clip().moved(Point::default() - shift);
        let strokes = |layer: Layer| scene.layer(layer).iter().filter(|stroke| stroke.bounds.overlaps(world));
        self.backdrop.draw(canvas, shift);

        // The backdrop has the scenery already, so a prop is drawn again only where something behind it has been.
        let mut overdrawn = Dirty::default();
        let mut props = self.scenery.tall.iter().filter(|prop| prop.bounds.overlaps(world)).peekable();
        let mut cover = |canvas: &mut Canvas, overdrawn: &Dirty, depth: i32| {
            while let Some(prop) = props.next_if(|prop| prop.at.y < depth) {
                let bounds = prop.bounds.intersection(world).moved(shift);
                if overdrawn.touches(bounds) {
                    overdrawn.within(bounds).for_each(|part| canvas.clipped(part).blit(prop.sprite, prop.at + shift));
                }
            }
        };
        for layer in [Layer::Ground, Layer::Shadow, Layer::Underfoot, Layer::Standing] {
            for stroke in strokes(layer) {
                if layer == Layer::Standing {
                    cover(canvas, &overdrawn, stroke.depth);
                }
                stroke.draw(canvas, shift, &self.films);
                overdrawn.add(stroke.bounds.moved(shift));
            }
        }
        cover(canvas, &overdrawn, i32::MAX);

        strokes(Layer::Air).for_each(|stroke| stroke.draw(canvas, shift, &self.films));
        if let Some(night) = &mut self.night {
            night.draw(canvas, shift, &scene.glows);
        }
        self.shroud.draw(canvas, shift);
        strokes(Layer::Marks).for_each(|stroke| stroke.draw(canvas, shift, &self.films));
    }
}
