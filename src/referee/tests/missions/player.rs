//! Plays seat 0 by a plan, with nothing but commands.

use std::collections::VecDeque;

use battle::Battle;
use referee::Match;
use rules::scenario::{Name, Who};
use rules::{Cell, Command, Doing, Eyes, Happening, Id, Level, Object, Side, TICKS_A_SECOND, Verb};
use strategy::Opponent;

use crate::plan::{Goal, Order, Target};

pub const SEAT: Side = Side(0);
/// No quicker than a person: one look at the field in so many seconds.
const GLANCE_SECONDS: u32 = 2;

#[derive(Clone)]
pub struct Player {
    goals: VecDeque<Goal>,
    standing: Vec<Order>,
    steward: Option<Opponent>,
    /// The tick at which the first goal was taken up.
    since: u32,
    /// The scenario's events so far, in the order in which each first happened.
    pub witnessed: Vec<Name>,
}

impl Player {
    pub fn new(goals: &[Goal]) -> Self {
        Self {
            goals: goals.iter().cloned().collect(),
            standing: Vec::new(),
            steward: None,
            since: 0,
            witnessed: Vec::new(),
        }
    }

    /// Gives this turn's orders, and takes the turn.
    pub fn step(&mut self, game: &mut Match) {
        let battle = game.battle();
        let mut commands = Vec::new();
        if let Some(steward) = &mut self.steward {
            let eyes = battle.eyes(SEAT);
            let civil = |id: &Id| eyes.unit(*id).is_none_or(|unit| battle.rules()[unit.kind].is_worker());
            commands = steward.think(&game.terms().doctrine, &eyes);
            commands.retain(|command| command.verb != Verb::Resign && command.subject.iter().all(civil));
        }
        if battle.tick().is_multiple_of(GLANCE_SECONDS * TICKS_A_SECOND) {
            let orders = self.pursue(battle);
            commands.extend(self.standing.iter().filter_map(|order| command(order, battle, true)));
            commands.extend(orders.iter().filter_map(|order| command(order, battle, false)));
        }
        commands.into_iter().for_each(|command| game.submit(SEAT, command));
        game.step();
        for event in game.events() {
            if let Happening::Cued(cue) = event.what {
                let name = &game.battle().setup().map.scenario.events[usize::from(cue.event)].name;
                self.witnessed.extend((!self.witnessed.contains(name)).then(|| name.clone()));
            }
        }
    }

    /// Goes through the goals as far as one that must be waited for.
    fn pursue(&mut self, battle: &Battle) -> Vec<Order> {
        let mut orders = Vec::new();
        while let Some(goal) = self.goals.front() {
            match goal {
                Goal::Give(order) => orders.push(order.clone()),
                Goal::Keep(order) => {
                    orders.push(order.clone());
                    self.standing.push(order.clone());
                }
                Goal::Cease => self.standing.clear(),
                Goal::Steward => self.steward = Some(Opponent::new(SEAT, Level::Normal, battle.setup().seed)),
                Goal::Wait(seconds) if battle.tick() >= self.since + seconds * TICKS_A_SECOND => {}
                Goal::Until(event) if self.witnessed.contains(event) => {}
                Goal::UntilAny(who) if battle.chosen(who).next().is_some() => {}
                Goal::UntilNone(who) if battle.chosen(who).next().is_none() => {}
                _ => break,
            }
            self.goals.pop_front();
            self.since = battle.tick();
        }
        orders
    }
}

/// Troops are ordered through their generals. A standing order to march leaves the busy alone.
fn command(order: &Order, battle: &Battle, standing: bool) -> Option<Command> {
    let eyes = battle.eyes(SEAT);
    let heeds = |id: &Id| {
        eyes.unit(*id).is_none_or(|unit| match order.verb {
            Verb::Stratagem(_) if standing => unit.engaged,
            _ => unit.leader.is_none() && (!standing || matches!(unit.doing, Some(Doing::Idle | Doing::Holding))),
        })
    };
    let subject: Vec<Id> = battle.chosen(&order.subject).filter(heeds).collect();
    let from = known_cell(&eyes, *subject.first()?)?;
    let object = match &order.target {
        Target::None => Object::None,
        Target::Cell(cell) => Object::Cell(*cell),
        Target::Nearest(who) => nearest(battle, who, from)?,
    };
    Some(Command::new(subject, order.verb, object))
}

fn nearest(battle: &Battle, who: &Who, from: Cell) -> Option<Object> {
    let eyes = battle.eyes(SEAT);
    let known = battle.chosen(who).filter_map(|id| Some((known_cell(&eyes, id)?.distance_squared(from), id)));
    let region = || battle.setup().map.scenario.region(&who.place).map(|region| region.middle().into());
    known.min().map(|(_, id)| id.into()).or_else(region)
}

fn known_cell(eyes: &impl Eyes, id: Id) -> Option<Cell> {
    eyes.unit(id).map(|unit| unit.cell).or_else(|| Some(eyes.building(id)?.area.middle()))
}
