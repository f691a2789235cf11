//! The battlefield: a camera over the world, drawn in layers, of which only what changed is drawn again.

pub(crate) mod art;
mod backdrop;
mod blazes;
mod buildings;
mod camera;
mod census;
mod dressing;
mod easel;
mod effects;
mod fallen;
pub(crate) mod films;
mod frame;
mod marks;
mod moment;
mod night;
pub(crate) mod particles;
mod picking;
pub(crate) mod scene;
mod scenery;
mod shroud;
mod stroke;
mod tableau;
mod units;
mod wrapped;

use std::sync::Arc;

use battle::Battle;
use engine::{Point, Rect, Surface};
use formats::{ArchiveError, FileError, Files, Palette};
use rules::{Event, Happening, Id, Map, Object, Side};

pub use self::marks::{Marks, Order};
pub use self::picking::Pick;
pub use self::tableau::{Tableau, Tracing};
use self::{art::Art, backdrop::Backdrop, camera::Camera, census::Census, fallen::Fallen, films::Films, frame::Drawn};
use self::{easel::Easel, scenery::Scenery, shroud::Shroud, wrapped::Wrapped};
use self::{marks::Pulse, moment::Moment, night::Night, particles::Particles, scene::Scene};
use crate::ground::Ground;
use crate::lookout::Lookout;
use crate::projection::middle_of;

/// The ticks for which a thing shows its health after a blow.
const WOUND_TICKS: u32 = 50;

pub struct Battlefield {
    map: Arc<Map>,
    viewer: Option<Side>,
    camera: Camera,
    art: Art,
    films: Films,
    scenery: Scenery,
    backdrop: Backdrop,
    shroud: Shroud,
    night: Option<Night>,
    /// The ticks observed, which go on while a duel halts the battle.
    tick: u32,
    census: Census,
    particles: Particles,
    fallen: Fallen,
    /// What was struck lately and when, in order of id.
    wounded: Vec<(Id, u32)>,
    pulse: Option<Pulse>,
    easel: Easel,
    /// What is in view, with nothing of the interface over it.
    picture: Wrapped,
    /// By [`scene::Pace`], the scene in the picture and the one before it.
    scenes: [[Scene; 2]; 2],
    drawn: Option<Drawn>,
}

pub(crate) fn palette(files: &Files) -> Result<Palette, FileError> {
    Ok(Palette::from_bytes(&files.bytes("palette")?).ok_or_else(|| ArchiveError::Damaged(files.origin("palette")))?)
}

impl Battlefield {
    /// `view` is its place on the screen. With no `viewer` it shows everything.
    pub fn new(files: &Files, battle: &Battle, view: Rect, viewer: Option<Side>) -> Result<Self, FileError> {
        let (map, palette) = (battle.setup().map.clone(), palette(files)?);
        let mut camera = Camera::new(view, map.terrain.width(), map.terrain.height());
        if let Some(start) = viewer.and_then(|side| map.start(side)) {
            camera.centre_on(start.centre());
        }
        Ok(Self {
            viewer,
            camera,
            art: Art::new(files.archive(), battle.rules()),
            films: Films::new(&palette),
            scenery: Scenery::new(files.archive()),
            backdrop: Backdrop::new(Ground::new(files.archive(), &map)?, view),
            shroud: Shroud::new(&palette, map.light),
            night: Night::new(&palette, map.light),
            tick: battle.tick(),
            census: Census::default(),
            particles: Particles::new(battle.setup().seed),
            fallen: Fallen::default(),
            wounded: Vec::new(),
            pulse: None,
            easel: Easel::new(view),
            picture: Wrapped(Surface::new(view.w, view.h)),
            scenes: Default::default(),
            drawn: None,
            map,
        })
    }

    pub fn view(&self) -> Rect {
        self.camera.view
    }

    /// The world pixels in view.
    pub(crate) fn window(&self) -> Rect {
        self.camera.window()
    }

    /// The point of the map in the middle of the view.
    pub fn focus(&self) -> rules::Point {
        self.camera.focus()
    }

    /// The units in sight that were in or around the view at the last tick.
    pub fn figures_near(&self) -> impl Iterator<Item = &battle::Figure> {
        self.census.actors.iter().map(|actor| &actor.figure)
    }

    /// Likewise the burning cells and buildings.
    pub fn fires_near(&self) -> impl Iterator<Item = rules::Cell> {
        let sites = self.census.sites.iter().filter(|site| site.seen && site.view.burning);
        self.census.fires.iter().map(|&(cell, _)| cell).chain(sites.map(|site| site.view.area.middle()))
    }

    /// Where the middle of a cell is on the screen, whether or not it is in view.
    pub fn pixel_of(&self, cell: rules::Cell) -> Point {
        middle_of(cell) + self.camera.shift()
    }

    pub fn centre_on(&mut self, point: rules::Point) {
        self.camera.centre_on(point);
    }

    pub fn scroll(&mut self, pixels: Point) {
        self.camera.scroll(pixels);
    }

    /// The next frame is drawn afresh, from the ground up.
    pub fn forget(&mut self) {
        self.census.area = self.window();
        self.scenery.forget();
        self.backdrop.forget(self.backdrop.extent(self.window()));
        self.drawn = None;
    }

    /// Answers an order at once, without waiting for the battle to take it.
    pub fn acknowledge(&mut self, object: Object, order: Order, clock_ms: u32) {
        self.pulse = Some(Pulse { object, order, since_ms: clock_ms });
    }

    /// To be called after every tick, with that tick's events.
    pub fn observe(&mut self, battle: &Battle, events: &[Event]) {
        let (lookout, tick) = (Lookout { battle, viewer: self.viewer }, self.tick.wrapping_add(1));
        self.tick = tick;
        self.take_census(lookout);
        self.particles.sweep(tick, self.census.area);
        self.fallen.sweep(tick);
        self.wounded.retain(|&(_, when)| tick.wrapping_sub(when) < WOUND_TICKS);
        let now = Moment::new(lookout, &self.art, &self.census, tick, 0);
        // What befalls the viewer's own is shown even if it takes away the last eyes there.
        for event in events.iter().filter(|event| lookout.sees(event.cell) || event.side == lookout.viewer) {
            self.fallen.note(&now, event);
            if self.census.area.contains(middle_of(event.cell)) || matches!(event.what, Happening::Cast { .. }) {
                now.show(event, &mut self.particles);
            }
            if let (Happening::Struck { target, .. }, Some(_)) = (event.what, self.viewer) {
                match self.wounded.binary_search_by_key(&target, |&(id, _)| id) {
                    Ok(known) => self.wounded[known].1 = tick,
                    Err(place) => self.wounded.insert(place, (target, tick)),
                }
            }
        }
        now.stoke(&mut self.particles);
        now.trail(&mut self.particles);
    }

    /// After a leap of the camera, fires are given the smoke that they would have made by now.
    fn take_census(&mut self, lookout: Lookout) {
        const SMOKE_TICKS: u32 = 50;
        let leapt = !self.census.area.contains(self.window().centre());
        self.census.take(lookout, self.window());
        if leapt {
            self.particles.sweep(self.tick, Rect::default());
            for ago in (1..SMOKE_TICKS).rev() {
                Moment::new(lookout, &self.art, &self.census, self.tick.wrapping_sub(ago), 0)
                    .stoke(&mut self.particles);
            }
        }
    }
}
