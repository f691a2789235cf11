//! What the player's own doings put on the field: rings, bars, ghosts, routes and answers to orders.

use engine::{Point, Rect};
use formats::Ramp;
use formats::palette::team_shade;
use rules::{Area, BuildingKind, Cell, Eyes, Id, Object, SIDES, Side, Stage};

use super::Pick;
use super::art::State;
use super::effects::CELL_RADIUS;
use super::films::Film;
use super::moment::Moment;
use super::scene::{Layer, Paint, Scene, Stroke};
use crate::projection::{middle_of, project};

/// Rings are drawn in team ramps, which keep their colours at night.
const RED: u8 = 0;
const YELLOW: u8 = 2;
const GREEN: u8 = 3;
const WHITE: u8 = 7;
const PULSE_MS: u32 = 450;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    pub selected: Vec<Id>,
    pub hover: Option<Pick>,
    /// The control group of each selected thing that has one.
    pub groups: Vec<(Id, u8)>,
    /// In screen pixels.
    pub drag: Option<Rect>,
    /// The buildings being placed, each by its top corner.
    pub ghosts: Vec<(BuildingKind, Cell)>,
    /// Where a stratagem is being aimed, and its radius.
    pub aim: Option<(Cell, u8)>,
    /// Whether everything shows its health.
    pub all_bars: bool,
}

/// The kind of an order, which colours its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Move,
    Attack,
    Work,
}

/// A ring that closes on what an order was aimed at.
#[derive(Clone, Copy)]
pub(super) struct Pulse {
    pub object: Object,
    pub order: Order,
    pub since_ms: u32,
}

impl Pulse {
    /// How far it has run, from 0 to 7.
    pub fn step(self, clock_ms: u32) -> Option<i32> {
        Some(clock_ms.wrapping_sub(self.since_ms)).filter(|&age| age < PULSE_MS).map(|age| (age * 8 / PULSE_MS) as i32)
    }
}

/// A set of things: for each slot, the generation of the member that fills it.
struct Roll([[Option<u16>; 256]; SIDES]);

impl Roll {
    fn add(&mut self, id: Id) {
        self.0[id.side.index()][usize::from(id.slot)] = Some(id.generation);
    }

    fn has(&self, id: Id) -> bool {
        self.0[id.side.index()][usize::from(id.slot)] == Some(id.generation)
    }
}

fn area_radius(area: Area) -> i32 {
    27 * i32::from(area.size)
}

/// A bar of `part / whole`, centred on a point.
fn bar(scene: &mut Scene, at: Point, width: i32, (part, whole): (u32, u32), ramp: Ramp) {
    let filled = (part.min(whole) * (width - 2) as u32).div_ceil(whole.max(1)) as i32;
    scene.add(Layer::Marks, Stroke::over(Paint::Bar(filled, ramp), Rect::new(at.x - width / 2, at.y - 2, width, 4)));
}

fn health_bar(scene: &mut Scene, at: Point, width: i32, (part, whole): (u32, u32)) {
    let ramp = [Ramp::Lacquer, Ramp::Gold, Ramp::Jade][(part * 4 / whole.max(1)).min(2) as usize];
    bar(scene, at, width, (part, whole), ramp);
}

impl Moment<'_> {
    fn allegiance(&self, side: Side) -> u8 {
        match self.lookout.viewer {
            Some(viewer) if viewer == side => GREEN,
            Some(viewer) if self.lookout.battle.eyes(viewer).is_enemy(side) => RED,
            _ => YELLOW,
        }
    }

    /// The ground under a thing, and the radius of the ring around it.
    fn footing(&self, object: Object) -> Option<(Point, i32)> {
        match object {
            Object::None => None,
            Object::Cell(cell) => Some((middle_of(cell), 0)),
            Object::Thing(id) => {
                let unit = self.census.actor(id).map(|actor| (actor.place(self.fraction), self.girth(actor)));
                unit.or_else(|| self.census.site(id).map(|site| (site.at, area_radius(site.view.area))))
            }
        }
    }

    pub fn compose_marks(&self, scene: &mut Scene, marks: &Marks, wounded: &[(Id, u32)]) {
        let (mut selected, mut hurt) = (Roll([[None; 256]; SIDES]), Roll([[None; 256]; SIDES]));
        marks.selected.iter().for_each(|&id| selected.add(id));
        wounded.iter().for_each(|&(id, _)| hurt.add(id));
        let is_selected = |id: Id| selected.has(id);
        let is_marked = |id: Id| is_selected(id) || marks.hover == Some(Pick::Thing(id));
        let shows_bar = |id: Id| marks.all_bars || hurt.has(id);
        let ring = |scene: &mut Scene, id: Id, at: Point, radius: i32, corner: Point| {
            let colour = if is_selected(id) { self.allegiance(id.side) } else { WHITE };
            scene.put(Layer::Underfoot, Paint::Sprite(self.art.ring(radius), colour), at);
            if let Some(&(_, group)) = marks.groups.iter().find(|&&(member, _)| member == id) {
                scene.put(
                    Layer::Marks,
                    Paint::Sprite(self.art.digit.frame(group.into()), 0),
                    corner - Point::new(3, 0),
                );
            }
        };
        for actor in &self.census.actors {
            let view = &actor.figure.view;
            let (is_ringed, is_led) = (is_marked(view.id), view.leader.is_some_and(is_marked));
            let has_bar = is_ringed || shows_bar(view.id);
            if !has_bar && !is_led {
                continue;
            }
            let (at, top, girth) = (actor.place(self.fraction), self.over_head(actor), self.girth(actor));
            let width = (girth * 3 / 2).min(44);
            if is_ringed {
                ring(scene, view.id, at, girth, top - Point::new(width / 2, 0));
            } else if is_led {
                let (sprite, team) = (self.art.ring(girth), self.allegiance(view.id.side));
                scene.put(Layer::Underfoot, Paint::Faint { sprite, team, density: 8, film: Film::Clear }, at);
            }
            if !has_bar {
                continue;
            }
            health_bar(scene, top, width, (view.men, view.full_men));
            let eyes = view.general.map(|_| self.lookout.battle.eyes(self.lookout.viewer.unwrap_or(view.id.side)));
            if let Some(troop) = eyes.and_then(|eyes| eyes.troop(view.id)) {
                bar(scene, top + Point::new(0, 3), width, (troop.morale.into(), 100), Ramp::Flame);
            }
        }
        for site in self.census.sites.iter().filter(|site| is_marked(site.view.id) || shows_bar(site.view.id)) {
            let (view, top, width) = (&site.view, self.over_roof(site), 10 + 14 * i32::from(site.view.area.size));
            if is_marked(view.id) {
                ring(scene, view.id, site.at, area_radius(view.area), top - Point::new(width / 2, 0));
            }
            match view.stage {
                Stage::Planned => {}
                Stage::Rising(percent) => bar(scene, top, width, (percent.into(), 100), Ramp::Steel),
                Stage::Standing => health_bar(scene, top, width, (view.health, view.full_health)),
            }
        }
        if let Some(Pick::Source(source)) = marks.hover {
            scene.put(
                Layer::Underfoot,
                Paint::Sprite(self.art.ring(area_radius(source.area)), WHITE),
                project(source.area.centre()),
            );
        }
        if let Some((cell, radius)) = marks.aim {
            let (at, reach) = (middle_of(cell), i32::from(radius) * CELL_RADIUS + CELL_RADIUS / 2);
            let bounds = Rect::new(at.x - reach, at.y - reach / 2, 2 * reach, reach);
            scene.add(Layer::Marks, Stroke::over(Paint::Oval(Ramp::Gold.shade(10)), bounds));
        }
        if let Some(viewer) = self.lookout.viewer {
            self.compose_ghosts(scene, marks, viewer);
            self.compose_route(scene, marks, viewer);
        }
    }

    fn compose_ghosts(&self, scene: &mut Scene, marks: &Marks, viewer: Side) {
        let eyes = self.lookout.battle.eyes(viewer);
        let mut ghosts = marks.ghosts.clone();
        ghosts.sort_by_key(|(_, origin)| origin.x + origin.y);
        for &(kind, origin) in &ghosts {
            let (area, fits) = (Area::new(origin, self.rules[kind].size), eyes.site_fits(kind, origin).is_ok());
            // A site may be refused as a whole, as a dock is away from the shore.
            let blameless = fits || area.cells().any(|cell| !eyes.cell_fits(kind, cell));
            for cell in area.cells() {
                let film = if blameless && eyes.cell_fits(kind, cell) { Film::Green } else { Film::Red };
                scene.put(Layer::Marks, Paint::Stamp(self.art.cell.frame(0), film), middle_of(cell));
            }
            let planned = |cell: Cell| ghosts.iter().any(|&(_, other)| other == cell);
            let frame = if self.rules[kind].rampart { self.rampart_frame(kind, origin, planned) } else { 0 };
            let sprite = self.building_art(kind, viewer, State::Stand).body.frame(frame);
            let (density, film) = if fits { (12, Film::Clear) } else { (8, Film::Red) };
            scene.put(
                Layer::Marks,
                Paint::Faint { sprite, team: self.lookout.colour(viewer), density, film },
                project(area.centre()),
            );
        }
    }

    /// The waypoints of the first selected unit, and the rally point of each selected building.
    fn compose_route(&self, scene: &mut Scene, marks: &Marks, viewer: Side) {
        let place = |object: Object| self.footing(object).map(|(at, _)| at);
        let mut from = marks.selected.first().and_then(|&id| place(id.into()));
        let first = marks.selected.first().filter(|id| id.side == viewer);
        for to in first.into_iter().flat_map(|&id| self.lookout.battle.waypoints(id)).map(middle_of) {
            if let Some(from) = from.replace(to).filter(|&from| from != to) {
                scene.put(Layer::Marks, Paint::Dashes(to - from, team_shade(GREEN, 6)), from);
            }
            scene.put(Layer::Marks, Paint::Sprite(self.art.ring(4), GREEN), to);
        }
        let (eyes, flag) = (self.lookout.battle.eyes(viewer), self.art.rally.frame(self.flag_frame(0)));
        for &id in &marks.selected {
            let Some(to) = eyes.production(id).and_then(|production| place(production.rally)) else { continue };
            if let Some(from) = place(id.into()) {
                scene.put(Layer::Underfoot, Paint::Dashes(to - from, team_shade(YELLOW, 6)), from);
            }
            scene.put(Layer::Marks, Paint::Sprite(flag, self.lookout.colour(viewer)), to);
        }
    }

    pub fn compose_pulse(&self, scene: &mut Scene, pulse: Pulse, step: i32) {
        let Some((at, radius)) = self.footing(pulse.object) else { return };
        let colour = match pulse.order {
            Order::Move => GREEN,
            Order::Attack => RED,
            Order::Work => YELLOW,
        };
        if radius == 0 {
            for ring in [20 - 2 * step, 10 - 2 * step].into_iter().filter(|&ring| ring > 0) {
                scene.put(Layer::Marks, Paint::Sprite(self.art.ring(ring), colour), at);
            }
        } else if step % 3 < 2 {
            scene.put(Layer::Underfoot, Paint::Sprite(self.art.ring(radius + 4), colour), at);
        }
    }
}
