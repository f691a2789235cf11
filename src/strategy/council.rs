//! What every tier has at hand during one tick: the eyes, the doctrine, and the orders given so far.

use rules::{
    Area, BuildingView, Cell, Command, Dice, Element, Eyes, Facing, Id, Level, LordKind, Object, Rules, Stage,
    TICKS_A_SECOND, UnitView, Verb,
};

use crate::doctrine::{Character, Doctrine, Skill};
use crate::whim::Whim;

pub(crate) struct Council<'a, E> {
    pub eyes: &'a E,
    pub rules: &'a Rules,
    pub skill: &'a Skill,
    pub character: &'a Character,
    pub lord: LordKind,
    pub dice: &'a mut Dice,
    /// Seconds since the battle began.
    pub now: u32,
    pub home: Cell,
    /// The way from home to the middle of the map, where trouble comes from as a rule.
    pub front: Facing,
    pub whim: Whim,
    orders: Vec<Command>,
}

impl<'a, E: Eyes> Council<'a, E> {
    /// `None` for a side that is out of the battle.
    pub fn convene(eyes: &'a E, doctrine: &'a Doctrine, level: Level, whim: Whim, dice: &'a mut Dice) -> Option<Self> {
        let (side, rules) = (eyes.side(), eyes.rules());
        let lord = eyes.seat(side).filter(|_| eyes.in_play(side))?.lord;
        let (skill, character) = (doctrine.skill(level), doctrine.character(&rules[lord]));
        let (now, home) = (eyes.tick() / TICKS_A_SECOND, eyes.start(side)?);
        let (width, height) = eyes.map_size();
        let front = Facing::between(home.times(2), Cell::new(width as i16 - 1, height as i16 - 1)).unwrap_or_default();
        Some(Self { eyes, rules, skill, character, lord, dice, now, home, front, whim, orders: Vec::new() })
    }

    pub fn adjourn(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.orders)
    }

    /// Gives an order unless it would be refused. Returns whether it was given.
    pub fn order(&mut self, subject: impl IntoIterator<Item = Id>, verb: Verb, object: impl Into<Object>) -> bool {
        self.give(Command::new(subject, verb, object))
    }

    pub fn give(&mut self, command: Command) -> bool {
        let allowed = self.eyes.check(&command).is_ok();
        self.orders.extend(allowed.then_some(command));
        allowed
    }

    /// What a unit is worth in a fight, on the scale of the smallest company's price.
    pub fn strength(&self, unit: &UnitView) -> u32 {
        let kind = &self.rules[unit.kind];
        match kind.weapon {
            Some(_) if !kind.is_worker() => kind.cost.total() * self.weight(unit.rank, unit.men) / 100,
            _ => 0,
        }
    }

    /// The same for a tower or a headquarters, whose worth is in its weapon rather than its price.
    pub fn menace(&self, building: &BuildingView) -> u32 {
        const PER_ATTACK: u32 = 20;
        let weapon = self.rules[building.kind].weapon.as_ref().filter(|_| building.stage == Stage::Standing);
        weapon.map_or(0, |weapon| weapon.attack * PER_ATTACK * building.full_health / self.rules[building.kind].health)
    }

    /// In percent: the mean of a company's blows and its men.
    fn weight(&self, rank: u8, men: u32) -> u32 {
        let companies = &self.rules.companies;
        (companies[usize::from(rank)].force + (men * 100 / companies[0].men).min(10_000)) / 2
    }

    /// Whether the cell is known to carry units of `element`.
    pub fn carries(&self, cell: Cell, element: Element) -> bool {
        self.eyes.terrain(cell).is_some_and(|terrain| terrain.carries(element))
    }

    /// Whether water lies just ahead on the straight way to a goal.
    pub fn faces_water(&self, from: Cell, goal: Cell) -> bool {
        (1..=6).any(|steps| self.carries(toward(from, goal, steps), Element::Water))
    }

    /// The cell of the map that is nearest to `cell`.
    pub fn on_map(&self, cell: Cell) -> Cell {
        let (width, height) = self.eyes.map_size();
        Cell::new(cell.x.clamp(0, width as i16 - 1), cell.y.clamp(0, height as i16 - 1))
    }

    /// Breaks ties between places in a way that turns with the seat, so that no seat of a fair map is favoured.
    pub fn bearing(&self, area: Area) -> (i32, i32) {
        let (front, centre, home) = (self.front.step(), area.centre(), self.home.centre());
        let (x, y, front_x, front_y) = (centre.x - home.x, centre.y - home.y, i32::from(front.x), i32::from(front.y));
        (x * front_x + y * front_y, x * front_y - y * front_x)
    }
}

/// The cell `steps` along the line from one cell to another, or the other if it is nearer.
pub(crate) fn toward(from: Cell, to: Cell, steps: i32) -> Cell {
    let whole = from.distance_squared(to).isqrt();
    if whole <= steps { to } else { from.centre().toward(to.centre(), steps, whole).cell() }
}
