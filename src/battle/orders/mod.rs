//! Checks a command, then carries it out.
//!
//! Checking reads only what the side knows, and yields a deed that cannot fail. So the eyes can offer the same check.

mod deed;
mod fleet;
mod marching;
mod staff;
mod works;

use deed::Deed;
use rules::{Cell, Command, Id, Object, Product, Refusal, SLOTS, Side, Verb};

use crate::Battle;
use crate::task::{MOST_QUEUED, Order};
use crate::world::Unit;

/// A command, and who gave it.
#[derive(Clone, Copy)]
struct Request<'a> {
    battle: &'a Battle,
    side: Side,
    command: &'a Command,
}

type Verdict = Result<Deed, Refusal>;

impl Battle {
    /// Carries out a side's command, or refuses it and changes nothing.
    pub fn execute(&mut self, side: Side, command: &Command) -> Result<(), Refusal> {
        let deed = Request { battle: self, side, command }.vet()?;
        self.perform(side, deed, command.queued);
        Ok(())
    }

    pub(crate) fn check(&self, side: Side, command: &Command) -> Result<(), Refusal> {
        Request { battle: self, side, command }.vet().map(drop)
    }
}

impl Request<'_> {
    fn vet(self) -> Verdict {
        let Self { battle, side, command } = self;
        if battle.outcome.is_some() || !battle.armies.in_play(side) {
            return Err(Refusal::Over);
        }
        match command.verb {
            Verb::Move => self.march(Order::Move),
            Verb::Patrol => self.march(|to| Order::Patrol { to, back: to }),
            Verb::Attack => match command.object {
                Object::Thing(target) => self.attack(target),
                _ => self.march(Order::Advance),
            },
            Verb::Stop => self.halt(Order::Idle),
            Verb::Hold => self.halt(Order::Hold),
            Verb::Gather => self.gather(),
            Verb::Build(kind) => self.build(kind),
            Verb::Repair => self.repair(),
            Verb::Demolish => Ok(Deed::Demolish(self.buildings()?)),
            Verb::Train(kind) => self.produce(Product::Unit(kind)),
            Verb::Research(kind) => self.produce(Product::Research(kind)),
            Verb::Recruit(kind) => self.produce(Product::General(kind)),
            Verb::Cancel(place) => self.cancel(place.into()),
            Verb::Rally => self.rally(),
            Verb::Buy(goods) => battle.bargain(side, goods, true).map(|_| Deed::Trade(goods, true)),
            Verb::Sell(goods) => battle.bargain(side, goods, false).map(|_| Deed::Trade(goods, false)),
            Verb::Resign => Ok(Deed::Resign),
            Verb::Join => self.join(),
            Verb::Disband => self.disband(),
            Verb::Formation(kind) => self.form(kind),
            Verb::Stratagem(stratagem) => self.scheme(stratagem),
            Verb::Challenge => self.challenge(),
            Verb::Accept => self.answer(true),
            Verb::Decline => self.answer(false),
            Verb::Stance(stance) => self.pick(stance),
            Verb::Board => self.board(),
            Verb::Unload => self.unload(),
            Verb::Ignite => self.units(|unit| battle.rules[unit.kind].incendiary).map(Deed::Ignite),
        }
    }

    /// The side's own things in the subject, each once, in the order given.
    fn subject(self) -> Result<Vec<Id>, Refusal> {
        let mut named = [false; SLOTS];
        let own =
            self.command.subject.iter().filter(|&&id| id.side == self.side && self.battle.things.get(id).is_some());
        let once = own.filter(|id| !std::mem::replace(&mut named[usize::from(id.slot)], true));
        some(once.copied().collect(), Refusal::NoSubject)
    }

    /// The subject's units that are `able`, ashore, listening, and have room for the order.
    fn units(self, able: impl Fn(&Unit) -> bool) -> Result<Vec<Id>, Refusal> {
        let things = &self.battle.things;
        let units = narrow(self.subject()?, Refusal::Unable, |id| {
            things.unit(id).is_some_and(|unit| unit.aboard.is_none() && able(unit))
        })?;
        let units = narrow(units, Refusal::Duelling, |id| things[id].order != Order::Duel)?;
        let units = narrow(units, Refusal::Routed, |id| things[id].listens())?;
        narrow(units, Refusal::QueueFull, |id| !self.command.queued || things[id].later.len() < MOST_QUEUED)
    }

    fn buildings(self) -> Result<Vec<Id>, Refusal> {
        narrow(self.subject()?, Refusal::Unable, |id| self.battle.things.building(id).is_some())
    }

    /// The object as a cell of the map.
    fn cell(self) -> Result<Cell, Refusal> {
        match self.command.object {
            Object::None => Err(Refusal::BadTarget),
            Object::Cell(cell) => self.battle.land.terrain.contains(cell).then_some(cell).ok_or(Refusal::OffMap),
            Object::Thing(id) => {
                let area = self.battle.known_area(self.battle.armies.team(self.side), id);
                area.map(|area| area.middle()).ok_or(Refusal::BadTarget)
            }
        }
    }

    /// The object as a unit or building that the side knows of.
    fn thing(self) -> Result<Id, Refusal> {
        match self.command.object {
            Object::Thing(id) => self.cell().map(|_| id),
            _ => Err(Refusal::BadTarget),
        }
    }
}

fn some(ids: Vec<Id>, otherwise: Refusal) -> Result<Vec<Id>, Refusal> {
    if ids.is_empty() { Err(otherwise) } else { Ok(ids) }
}

/// Those of `ids` that pass a test; if none does, the reason.
fn narrow(mut ids: Vec<Id>, otherwise: Refusal, test: impl Fn(Id) -> bool) -> Result<Vec<Id>, Refusal> {
    ids.retain(|&id| test(id));
    some(ids, otherwise)
}

fn ensure(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}
