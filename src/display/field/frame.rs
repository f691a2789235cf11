//! One frame: compose the scene, compare it with the last, and have what differs painted again.

use battle::Battle;
use engine::{Dirty, Point, Rect, Surface};
use formats::Ramp;

use super::census::Census;
use super::films::Film;
use super::moment::Moment;
use super::scene::{Layer, Pace, Paint, Stroke, differences};
use super::{Battlefield, Marks};
use crate::lookout::Lookout;

/// All that the picture was composed from.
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
        let (canvas, shift) = (&mut surface.canvas(), self.camera.shift());
        dirty.within(self.camera.view).for_each(|area| self.picture.read(canvas, area, shift));
        for &(at, colour) in
            self.scenes[Pace::Gliding as usize][0].cinders.iter().filter(|(at, _)| dirty.contains(*at + shift))
        {
            canvas.plot(at + shift, colour);
        }
    }

    /// Brings the picture up to date. Scrolling keeps what stays in view.
    fn renew(&mut self, lookout: Lookout, next: Drawn, dirty: &mut Dirty) {
        let window = next.window;
        let before = self.drawn.as_ref().map_or_else(Rect::default, |drawn| drawn.window);
        let time_passed = self.drawn.as_ref().is_none_or(|drawn| drawn.tick != next.tick);
        let has_left_census = self.census.area != Census::area_for(window);
        if has_left_census {
            self.take_census(lookout);
        }

        let (mut stale, to_easel) = (Dirty::default(), self.easel.shift_for(window));
        let mut changed = |area: Rect| stale.add(area.moved(to_easel));
        window.without(before).for_each(&mut changed);
        self.scenery.survey(lookout, self.backdrop.extent(window), time_passed, |area| {
            self.backdrop.forget(area);
            changed(area);
        });
        self.backdrop.prepare(window, &self.scenery, &self.films[Film::Shadow]);
        self.shroud.survey(lookout, window, time_passed, &mut changed);
        let ticking = (time_passed || has_left_census).then_some(Pace::Ticking);
        for pace in ticking.into_iter().chain([Pace::Gliding]) {
            self.compose(lookout, &next, pace);
            let [new, old] = &self.scenes[pace as usize];
            new.changes_from(old, &mut changed);
            if self.night.is_some() {
                differences(&new.glows, &old.glows, |glow| changed(glow.bounds()));
            }
        }
        let mut in_view = Dirty::default();
        in_view.add_from(&stale, window.moved(to_easel));

        let painted = self.paint(&in_view, window);
        if before == window {
            let cinders = self.scenes[Pace::Gliding as usize]
                .iter()
                .flat_map(|scene| &scene.cinders)
                .map(|(at, _)| Rect::new(at.x, at.y, 1, 1));
            painted.into_iter().chain(cinders).for_each(|area| dirty.add(area.moved(self.camera.shift())));
        } else {
            dirty.add(self.camera.view);
        }
        self.drawn = Some(next);
    }

    fn compose(&mut self, lookout: Lookout, next: &Drawn, pace: Pace) {
        self.scenes[pace as usize].swap(0, 1);
        let scene = &mut self.scenes[pace as usize][0];
        let now = Moment::new(lookout, &self.art, &self.census, next.tick, next.fraction);
        scene.begin(if pace == Pace::Ticking { Census::windows_like(next.window) } else { next.window });
        if pace == Pace::Ticking {
            now.compose_buildings(scene);
        }
        now.compose_units(scene, pace);
        now.compose_blazes(scene, pace);
        if pace == Pace::Ticking {
            return self.particles.compose_smoke(scene, next.tick);
        }
        self.fallen.compose(&now, scene);
        now.compose_missiles(scene);
        now.compose_marks(scene, &next.marks, &self.wounded);
        self.particles.compose_others(scene, next.tick, next.fraction);
        if let Some((pulse, step)) = self.pulse.zip(next.pulse_step) {
            now.compose_pulse(scene, pulse, step);
        }
        if let Some(drag) = next.marks.drag.map(|drag| drag.moved(-self.camera.shift())) {
            scene.add(Layer::Marks, Stroke::over(Paint::Outline(Ramp::Stone.shade(0)), drag.moved(Point::new(1, 1))));
            scene.add(Layer::Marks, Stroke::over(Paint::Outline(Ramp::Jade.shade(10)), drag));
        }
    }
}
