//! What is near the view, gathered once a tick so that each frame reads only a short list.

use battle::{Figure, Flight};
use engine::{Point, Rect};
use rules::{BuildingView, Cell, Id, Side, Terrain};

use super::scene::Pace;
use crate::lookout::Lookout;
use crate::projection::{middle_of, project};

/// How far outside the view a thing may be and still reach into it, with its light or its smoke.
const MARGIN: i32 = 190;
/// The view may move within a square of this size before the census is taken again.
const SLACK: i32 = 64;

/// A unit, and its places in world pixels.
pub(super) struct Actor {
    pub figure: Figure,
    was: Point,
    pub at: Point,
    pub pace: Pace,
}

impl Actor {
    pub fn place(&self, fraction: u8) -> Point {
        let part = |length: i32| (length * i32::from(fraction) + 128) >> 8;
        self.was + Point::new(part(self.at.x - self.was.x), part(self.at.y - self.was.y))
    }

    pub fn moves(&self) -> bool {
        self.figure.at != self.figure.was
    }
}

pub(super) struct Site {
    pub view: BuildingView,
    pub at: Point,
    /// Otherwise it is only remembered, and nothing about it moves.
    pub seen: bool,
}

#[derive(Default)]
pub(super) struct Census {
    /// The world pixels that it was taken for.
    pub area: Rect,
    pub actors: Vec<Actor>,
    pub sites: Vec<Site>,
    /// The cells of walls and gates, in order.
    pub ramparts: Vec<Cell>,
    pub flights: Vec<Flight>,
    /// Whether the battle waits for a duel, so that missiles hang in the air.
    pub halted: bool,
    /// Each burning cell, and whether a tree stands on it.
    pub fires: Vec<(Cell, bool)>,
}

impl Census {
    /// What is covered by all the windows that share a census with this one.
    pub fn windows_like(window: Rect) -> Rect {
        Rect::new(window.x & -SLACK, window.y & -SLACK, window.w + SLACK, window.h + SLACK)
    }

    pub fn area_for(window: Rect) -> Rect {
        Self::windows_like(window).inset(-MARGIN)
    }

    pub fn take(&mut self, lookout: Lookout, window: Rect) {
        let (battle, area) = (lookout.battle, Self::area_for(window));
        self.area = area;
        self.actors.clear();
        let figures = battle.figures_at(lookout.viewer, |at| area.contains(project(at)));
        self.actors.extend(figures.map(|figure| {
            // A chain moves with either of its ships.
            let glides = figure.at != figure.was || battle.rules()[figure.view.kind].chained;
            let pace = if glides { Pace::Gliding } else { Pace::Ticking };
            Actor { was: project(figure.was), at: project(figure.at), figure, pace }
        }));
        self.sites.clear();
        self.sites.extend(battle.buildings(lookout.viewer).filter_map(|view| {
            let at = project(view.area.centre());
            area.contains(at).then(|| Site { view, at, seen: view.area.cells().any(|cell| lookout.sees(cell)) })
        }));
        self.ramparts.clear();
        let ramparts = self.sites.iter().filter(|site| battle.rules()[site.view.kind].rampart);
        self.ramparts.extend(ramparts.map(|site| site.view.area.origin));
        self.ramparts.sort();
        self.flights.clear();
        self.flights.extend(battle.missiles().filter(|flight| {
            let place = flight.from.toward(flight.to, flight.elapsed.into(), flight.length.into());
            area.contains(project(place)) && lookout.sees(place.cell())
        }));
        self.halted = Side::all().any(|side| battle.duel(side).is_some_and(|duel| duel.halts));
        self.fires.clear();
        let fires = battle.fires().filter(|&cell| area.contains(middle_of(cell)) && lookout.sees(cell));
        self.fires.extend(fires.map(|cell| (cell, battle.terrain()[cell] == Terrain::Forest)));
    }

    pub fn actor(&self, id: Id) -> Option<&Actor> {
        self.actors.iter().find(|actor| actor.figure.view.id == id)
    }

    pub fn site(&self, id: Id) -> Option<&Site> {
        self.sites.iter().find(|site| site.view.id == id)
    }
}
