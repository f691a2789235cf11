//! Runs a map's scenario events.

mod actions;
mod forces;
mod triggers;

use std::collections::{BTreeMap, BTreeSet};

use rules::scenario::{Action, Amount, Cue, Goal, Name, Objective, Place, Role, Sort, Tag, Who};
use rules::{Cell, Class, Happening, Id, Setup, Side, TICKS_A_SECOND};
use serde::{Deserialize, Serialize};

use crate::Battle;
use crate::world::Thing;

/// The ticks between two looks at the events.
const PERIOD: u32 = 10;

/// How far the scenario has come.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Plot {
    /// When each event last happened.
    happened: BTreeMap<Name, u32>,
    /// The `dead` triggers, by event and place in it, that have had somebody alive.
    mourners: BTreeSet<(u8, u8)>,
    tags: BTreeMap<Tag, Vec<Id>>,
    aims: Vec<Aim>,
    /// The sides whose computer player is switched off.
    dormant: BTreeSet<Side>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Aim {
    name: Goal,
    /// The action that set it.
    cue: Cue,
    met: Option<bool>,
    marker: Option<Cell>,
    measure: Option<Name>,
}

impl Plot {
    pub fn new(setup: &Setup) -> Self {
        let scripted = setup.map.scenario.cast.iter().filter(|casting| casting.role == Role::Scripted);
        Self { dormant: scripted.map(|casting| casting.seat).collect(), ..Self::default() }
    }
}

impl Battle {
    /// Whether the scenario keeps a side's computer player from giving orders.
    pub fn is_dormant(&self, side: Side) -> bool {
        self.plot.dormant.contains(&side)
    }

    /// The objectives given so far, in that order.
    pub fn objectives(&self) -> impl Iterator<Item = Objective<'_>> {
        self.plot.aims.iter().filter_map(|aim| {
            let Action::Objective { weight, text, .. } = self.setup.map.scenario.action(aim.cue)? else { return None };
            let open = aim.met.is_none();
            let gauge = aim.measure.as_ref().filter(|_| open).and_then(|event| self.gauge(event));
            Some(Objective {
                name: &aim.name,
                text,
                weight: *weight,
                met: aim.met,
                marker: aim.marker.filter(|_| open),
                gauge,
            })
        })
    }

    /// The units and buildings that a scenario's words mean.
    pub fn chosen<'a>(&'a self, who: &'a Who) -> impl Iterator<Item = Id> {
        let region = self.setup.map.scenario.region(&who.place);
        self.things.of(who.side).filter(|&(id, thing)| self.is_of_sort(id, thing, &who.sort)).filter_map(
            move |(id, _)| {
                let carrier = self.things.unit(id).and_then(|unit| unit.aboard).unwrap_or(id);
                let area = self.things.area(carrier)?;
                region.is_none_or(|region| region.contains(area.nearest(region.middle()))).then_some(id)
            },
        )
    }

    pub(crate) fn step_plot(&mut self) {
        if self.setup.map.scenario.events.is_empty() || !self.clock.is_multiple_of(PERIOD) {
            return;
        }
        let map = self.setup.map.clone();
        for (event, incident) in (0..=u8::MAX).zip(&map.scenario.events) {
            let due = self.plot.happened.get(&incident.name).is_none_or(|&then| {
                incident.repeat.is_some_and(|seconds| self.clock - then >= self.amount(seconds) * TICKS_A_SECOND)
            });
            if !due || self.outcome.is_some() || !self.is_triggered(event, incident) {
                continue;
            }
            self.plot.happened.insert(incident.name.clone(), self.clock);
            self.plot.mourners.retain(|&(mourner, _)| mourner != event);
            for (action, deed) in (0..=u8::MAX).zip(&incident.actions) {
                let cue = Cue { event, action };
                let cell = self.act(cue, deed);
                self.report(None, cell.unwrap_or_default(), Happening::Cued(cue));
            }
        }
    }

    fn is_of_sort(&self, id: Id, thing: &Thing, sort: &Sort) -> bool {
        match (sort, thing) {
            (_, Thing::Building(building)) if !building.stands() => false,
            (Sort::Tagged(tag), _) => self.plot.tags.get(tag).is_some_and(|ids| ids.contains(&id)),
            (Sort::All, _) | (Sort::Units, Thing::Unit(_)) | (Sort::Buildings, Thing::Building(_)) => true,
            (Sort::Workers, Thing::Unit(unit)) => self.rules[unit.kind].is_worker(),
            (Sort::Army, Thing::Unit(unit)) => !matches!(self.rules[unit.kind].class, Class::Worker | Class::Ship),
            (Sort::Ships, Thing::Unit(unit)) => self.rules[unit.kind].class == Class::Ship,
            (Sort::Generals, Thing::Unit(unit)) => unit.troop.is_some(),
            (Sort::Followers, Thing::Unit(unit)) => unit.leader.is_some(),
            (Sort::Unit(kind), Thing::Unit(unit)) => unit.kind == *kind,
            (Sort::General(kind), Thing::Unit(unit)) => unit.troop.as_ref().is_some_and(|it| it.general == *kind),
            (Sort::Building(kind), Thing::Building(building)) => building.kind == *kind,
            _ => false,
        }
    }

    fn amount(&self, amount: Amount) -> u32 {
        amount.at(self.setup.difficulty)
    }

    fn middle_of(&self, place: &Place) -> Option<Cell> {
        self.setup.map.scenario.region(place).map(|region| region.middle())
    }
}
