//! Small battles set up by hand, and a screen to watch them on.

use std::sync::Arc;

use battle::Battle;
use display::{Battlefield, Marks};
use engine::{Dirty, Rect, Surface};
use formats::Files;
use rules::{Cell, Command, Controller, Id, Landmark, Map, Object, Opening, Rules, Setup, Side, Terrain, Verb};

pub const VIEW: Rect = Rect::new(0, 24, 480, 432);
pub const US: Side = Side(0);
pub const THEM: Side = Side(1);

/// A map of grass on which each side has a headquarters in a far corner.
pub struct Plan {
    pub rules: Arc<Rules>,
    pub map: Map,
}

impl Plan {
    pub fn new() -> Self {
        let files = Files::new(content::archive());
        let mut plan =
            Self { rules: Arc::new(Rules::parse(|path| files.text(path).ok()).unwrap()), map: Map::new(64, 64) };
        for (side, place) in [(US, 3), (THEM, 58)] {
            plan.map.place(Landmark::Start, Cell::new(place, place));
            plan.put(side, "headquarters", place - 1, place - 1);
        }
        plan
    }

    /// A unit, building or general, by its id.
    pub fn put(&mut self, side: Side, id: &str, x: i16, y: i16) {
        let unit = self.rules.units.find(id).map(|kind| Landmark::Unit(side, kind));
        let building = self.rules.buildings.find(id).map(|kind| Landmark::Building(side, kind));
        let general = self.rules.generals.find(id).map(|kind| Landmark::General(side, kind));
        self.map.place(unit.or(building).or(general).unwrap(), Cell::new(x, y));
    }

    pub fn lay(&mut self, terrain: Terrain, xs: std::ops::Range<i16>, ys: std::ops::Range<i16>) {
        ys.for_each(|y| xs.clone().for_each(|x| self.map.terrain[Cell::new(x, y)] = terrain));
    }

    pub fn open(self, viewer: Option<Side>) -> Stage {
        let setup = Setup::skirmish(&self.rules, Arc::new(self.map), 1, [Controller::Human; 2]);
        Stage::watching(Battle::new(self.rules, Setup { opening: Opening::Bare, ..setup }), viewer)
    }
}

pub struct Stage {
    pub battle: Battle,
    pub field: Battlefield,
    pub screen: Surface,
    pub marks: Marks,
}

impl Stage {
    /// Looking at the middle of a [`Plan`].
    pub fn watching(battle: Battle, viewer: Option<Side>) -> Self {
        let mut field = Battlefield::new(&Files::new(content::archive()), &battle, VIEW, viewer).unwrap();
        field.centre_on(Cell::new(32, 32).centre());
        Self { battle, field, screen: Surface::new(640, 480), marks: Marks::default() }
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.battle.step();
            let events: Vec<_> = self.battle.drain_events().collect();
            self.field.observe(&self.battle, &events);
        }
    }

    /// Returns what it found dirty.
    pub fn draw(&mut self, fraction: u8) -> Dirty {
        let (mut dirty, clock_ms) = (Dirty::default(), self.battle.tick() * 50);
        self.field.draw(&mut self.screen, &mut dirty, &self.battle, fraction, clock_ms, &self.marks);
        dirty
    }

    /// A side's units of one kind.
    pub fn all(&self, side: Side, id: &str) -> Vec<Id> {
        let views = self.battle.figures(None).map(|figure| figure.view);
        views
            .filter(|view| view.id.side == side && self.battle.rules()[view.kind].id == id)
            .map(|view| view.id)
            .collect()
    }

    pub fn order(&mut self, side: Side, id: &str, verb: Verb, object: impl Into<Object>) {
        self.battle.execute(side, &Command::new(self.all(side, id), verb, object)).unwrap();
    }
}
