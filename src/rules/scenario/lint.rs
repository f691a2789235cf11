//! Finds the names in a scenario that lead nowhere.

use super::{Action, Blank, Clause, Place, Role, Scenario, Tag};
use crate::{Cause, Map, Rules, SIDES};

/// One line of a scenario, by index. Triggers and actions give their event's first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Casting(usize),
    Region(usize),
    Event(usize),
    Trigger(usize, usize),
    Action(usize, usize),
}

impl Scenario {
    /// The names of its own that may fill a blank. For a sort, these are its tags with their `@`.
    pub fn names(&self, blank: Blank) -> Vec<String> {
        let actions = self.events.iter().flat_map(|event| &event.actions);
        let mut names: Vec<String> = match blank {
            Blank::Region => {
                self.regions.iter().map(|it| it.name.0.clone()).chain([Place::ANYWHERE.to_owned()]).collect()
            }
            Blank::Event => self.events.iter().map(|event| event.name.0.clone()).collect(),
            Blank::Objective => actions
                .filter_map(
                    |it| if let Action::Objective { objective, .. } = it { Some(objective.0.clone()) } else { None },
                )
                .collect(),
            Blank::Tag => actions.filter_map(Action::tag).map(|tag| tag.0.clone()).collect(),
            Blank::Sort => self.names(Blank::Tag).iter().map(|tag| format!("@{tag}")).collect(),
            _ => Vec::new(),
        };
        names.sort();
        names.dedup();
        names
    }
}

impl Action {
    /// The tag that it gives.
    pub fn tag(&self) -> Option<&Tag> {
        match self {
            Self::Reinforce { tag, .. }
            | Self::General { tag, .. }
            | Self::Build { tag, .. }
            | Self::Tag { tag, .. } => Some(tag).filter(|tag| tag.0 != Tag::NONE),
            _ => None,
        }
    }
}

impl Map {
    /// Each fault of the scenario, with the word at fault.
    pub fn lint_scenario(&self, rules: &Rules) -> Vec<(Part, Cause, String)> {
        let Scenario { cast, regions, events } = &self.scenario;
        let mut faults = Vec::new();
        let mut check =
            |part, cause, word: &str, sound: bool| faults.extend((!sound).then(|| (part, cause, word.to_owned())));
        for (index, casting) in cast.iter().enumerate() {
            let (part, line) = (Part::Casting(index), casting.write(rules));
            let in_range = casting.seat.index() < self.seats() && usize::from(casting.colour) < SIDES;
            check(part, Cause::OutOfRange, &line, in_range);
            check(part, Cause::Duplicate, &line, cast[..index].iter().all(|other| other.seat != casting.seat));
            check(part, Cause::MissingKey, "player", index > 0 || cast.iter().any(|it| it.role == Role::Player));
        }
        for (index, region) in regions.iter().enumerate() {
            let (part, name) = (Part::Region(index), &region.name);
            let fresh = name.0 != Place::ANYWHERE && regions[..index].iter().all(|other| other.name != *name);
            check(part, Cause::Duplicate, &name.0, fresh);
            check(
                part,
                Cause::OffMap,
                &name.0,
                self.terrain.contains(region.first) && self.terrain.contains(region.last),
            );
            check(part, Cause::BadValue, &name.0, region.contains(region.first));
        }
        let known =
            [Blank::Region, Blank::Event, Blank::Objective, Blank::Sort].map(|it| (it, self.scenario.names(it)));
        for (index, event) in events.iter().enumerate() {
            let fresh = events[..index].iter().all(|other| other.name != event.name);
            check(Part::Event(index), Cause::Duplicate, &event.name.0, fresh);
            let triggers =
                event.triggers.iter().zip(0..).map(|(it, at)| (Part::Trigger(index, at), it.form(), it.words(rules)));
            let actions =
                event.actions.iter().zip(0..).map(|(it, at)| (Part::Action(index, at), it.form(), it.words(rules)));
            for (part, form, words) in triggers.chain(actions) {
                for (&(field, blank), word) in form.blanks.iter().zip(&words) {
                    let named = blank != Blank::Sort || word.starts_with('@');
                    let names = known.iter().find(|(kind, _)| named && *kind == blank);
                    check(
                        part,
                        Cause::UnknownName,
                        word,
                        names.is_none_or(|(_, names)| names.binary_search(word).is_ok()),
                    );
                    // Only a choice of things may be made anywhere; all else needs somewhere to happen.
                    check(part, Cause::BadValue, word, field != "place" || word != Place::ANYWHERE);
                    let seated = |seat: usize| {
                        seat < self.seats() && (cast.is_empty() || cast.iter().any(|it| it.seat.index() == seat))
                    };
                    check(part, Cause::OutOfRange, word, blank != Blank::Seat || word.parse().is_ok_and(seated));
                }
            }
        }
        faults
    }
}
