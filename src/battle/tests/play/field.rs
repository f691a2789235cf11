//! Lays out a small battle, and plays it.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use battle::Battle;
use rules::*;

pub const RED: Side = Side(0);
pub const BLUE: Side = Side(1);

pub static RULES: LazyLock<Rules> = LazyLock::new(|| {
    Rules::parse(|file| std::fs::read_to_string(format!("{}/../../{file}", env!("CARGO_MANIFEST_DIR"))).ok()).unwrap()
});

pub fn at(x: i16, y: i16) -> Cell {
    Cell::new(x, y)
}

pub fn unit(id: &str) -> UnitKind {
    RULES.units.find(id).unwrap()
}

pub fn building(id: &str) -> BuildingKind {
    RULES.buildings.find(id).unwrap()
}

/// Two hostile sides on open grass, each with a worker in a corner so that neither is beaten early.
#[derive(Clone)]
pub struct Field {
    pub rules: Rules,
    pub map: Map,
    pub seed: u64,
    pub opening: Opening,
    pub duels_halt: bool,
    pub one_lord: bool,
    /// Of every general.
    pub level: u8,
}

impl Field {
    pub fn new() -> Self {
        let mut map = Map::new(64, 64);
        map.winds = vec![Facing::SouthEast];
        map.place(Landmark::Start, at(6, 6));
        map.place(Landmark::Start, at(57, 57));
        let field = Self {
            rules: RULES.clone(),
            map,
            seed: 1,
            opening: Opening::Bare,
            duels_halt: false,
            one_lord: false,
            level: 0,
        };
        field.put(RED, "worker", at(0, 0)).put(BLUE, "worker", at(63, 63))
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn opening(self, opening: Opening) -> Self {
        Self { opening, ..self }
    }

    pub fn wind(mut self, toward: Facing) -> Self {
        self.map.winds = vec![toward];
        self
    }

    /// Every general starts at the last level.
    pub fn veterans(self) -> Self {
        Self { level: 9, ..self }
    }

    pub fn paint(mut self, terrain: Terrain, xs: RangeInclusive<i16>, ys: RangeInclusive<i16>) -> Self {
        ys.for_each(|y| xs.clone().for_each(|x| self.map.terrain[at(x, y)] = terrain));
        self
    }

    pub fn landmark(mut self, what: Landmark, cell: Cell) -> Self {
        self.map.place(what, cell);
        self
    }

    /// A unit, building or general, by its id. A unit whose cell is taken goes on the nearest free one.
    pub fn put(self, side: Side, id: &str, cell: Cell) -> Self {
        let what = (RULES.units.find(id).map(|kind| Landmark::Unit(side, kind)))
            .or(RULES.buildings.find(id).map(|kind| Landmark::Building(side, kind)))
            .or(RULES.generals.find(id).map(|kind| Landmark::General(side, kind)));
        self.landmark(what.unwrap(), cell)
    }

    pub fn many(self, side: Side, count: usize, id: &str, cell: Cell) -> Self {
        (0..count).fold(self, |field, _| field.put(side, id, cell))
    }

    pub fn begin(self) -> Play {
        let setup = Setup::skirmish(&self.rules, Arc::new(self.map), self.seed, [Controller::Human; 8]);
        let mut setup = Setup { opening: self.opening, duels_halt: self.duels_halt, ..setup };
        setup.veterans.extend(RULES.generals.kinds().map(|general| (general, self.level)));
        if self.one_lord {
            setup.seats.iter_mut().flatten().for_each(|seat| seat.lord = RULES.lords.find("cao").unwrap());
        }
        Play { battle: Battle::new(Arc::new(self.rules), setup), events: Vec::new() }
    }
}

pub struct Play {
    pub battle: Battle,
    /// All since the start.
    pub events: Vec<Event>,
}

impl Play {
    pub fn eyes(&self, side: Side) -> impl Eyes {
        self.battle.eyes(side)
    }

    /// A side's units, without its worker in the corner.
    pub fn units(&self, side: Side) -> Vec<UnitView> {
        let cornered = |unit: &UnitView| [at(0, 0), at(63, 63)].contains(&unit.cell) && RULES[unit.kind].is_worker();
        self.eyes(side).own_units().filter(|unit| !cornered(unit)).collect()
    }

    pub fn army(&self, side: Side) -> Vec<Id> {
        self.units(side).iter().map(|unit| unit.id).collect()
    }

    /// A side's units, buildings or general with this id.
    pub fn all(&self, side: Side, id: &str) -> Vec<Id> {
        let named = |unit: &UnitView| RULES[unit.kind].id == id || unit.general.is_some_and(|it| RULES[it].id == id);
        let eyes = self.eyes(side);
        let buildings = eyes.own_buildings().filter(|it| RULES[it.kind].id == id).map(|it| it.id);
        self.units(side).into_iter().filter(named).map(|unit| unit.id).chain(buildings).collect()
    }

    pub fn one(&self, side: Side, id: &str) -> Id {
        self.all(side, id)[0]
    }

    pub fn view(&self, id: Id) -> UnitView {
        self.eyes(id.side).unit(id).unwrap()
    }

    pub fn house(&self, id: Id) -> BuildingView {
        self.eyes(id.side).building(id).unwrap()
    }

    pub fn troop(&self, id: Id) -> TroopView {
        self.eyes(id.side).troop(id).unwrap()
    }

    pub fn lives(&self, id: Id) -> bool {
        self.eyes(id.side).unit(id).is_some() || self.eyes(id.side).building(id).is_some()
    }

    pub fn stock(&self, side: Side) -> Stock {
        self.eyes(side).stock()
    }

    #[track_caller]
    pub fn order(&mut self, subject: &[Id], verb: Verb, object: impl Into<Object>) {
        self.battle.execute(subject[0].side, &Command::new(subject.to_vec(), verb, object)).unwrap();
    }

    #[track_caller]
    pub fn then(&mut self, subject: &[Id], verb: Verb, object: impl Into<Object>) {
        self.battle.execute(subject[0].side, &Command::new(subject.to_vec(), verb, object).queued()).unwrap();
    }

    /// A command with no subject or object.
    pub fn decree(&mut self, side: Side, verb: Verb) -> Result<(), Refusal> {
        self.battle.execute(side, &Command::new([], verb, Object::None))
    }

    /// Puts all of a side's soldiers under its general.
    pub fn muster(&mut self, side: Side) -> Id {
        self.order(&self.army(side), Verb::Join, Object::None);
        self.units(side).iter().find(|unit| unit.general.is_some()).unwrap().id
    }

    pub fn tick(&mut self) {
        self.battle.step();
        self.events.extend(self.battle.drain_events());
    }

    pub fn run(&mut self, seconds: u32) {
        self.within(seconds, |_| false);
    }

    /// Plays until something is so, and says whether it came to be in time.
    pub fn within(&mut self, seconds: u32, mut done: impl FnMut(&Self) -> bool) -> bool {
        let came = (0..seconds * TICKS_A_SECOND).any(|_| {
            self.tick();
            done(self)
        });
        self.battle.audit().unwrap();
        came
    }

    #[track_caller]
    pub fn until(&mut self, seconds: u32, done: impl FnMut(&Self) -> bool) {
        let busy = |play: &Self| {
            Vec::from_iter(
                play.units(RED).into_iter().filter(|it| it.doing != Some(Doing::Idle)).map(|it| (it.cell, it.doing)),
            )
        };
        assert!(self.within(seconds, done), "not within {seconds} seconds: {:?}\n{}", busy(self), self.picture());
    }

    pub fn at_rest(&self, side: Side) -> bool {
        let still = self.battle.figures(None).all(|figure| figure.view.id.side != side || figure.at == figure.was);
        still && self.units(side).iter().all(|unit| unit.doing == Some(Doing::Idle))
    }

    pub fn count(&self, wanted: impl Fn(Happening) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event.what)).count()
    }

    /// The field in letters, for a failure's message.
    pub fn picture(&self) -> String {
        let mut letters = self.battle.terrain().map(|terrain| terrain.letter());
        self.battle.buildings(None).flat_map(|it| it.area.cells()).for_each(|cell| letters[cell] = '#');
        for UnitView { id, kind, cell, general, .. } in self.battle.figures(None).map(|figure| figure.view) {
            let letter = if general.is_some() { '*' } else { char::from(b'0' + id.side.0) };
            Area::new(cell, RULES[kind].size).cells().for_each(|cell| letters[cell] = letter);
        }
        letters.values().chunks(letters.width().into()).map(|row| String::from_iter(row) + "\n").collect()
    }
}
