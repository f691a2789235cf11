//! The scenario's events, and the lines of the chosen one.

use engine::text::Catalog;
use engine::widgets::{Change, Form, Signal};
use rules::scenario::{Amount, Blank, Incident, Name, Scenario};

use super::line::LinePage;
use super::{Id, Layouts, Next, Page};
use crate::bench::Bench;
use crate::clauses::{self, Half, Line};
use crate::stamp::fresh_name;
use crate::wording::line_text;

#[derive(Clone, Copy, Default)]
pub struct Events {
    pub event: usize,
    pub line: usize,
}

/// Removes one of a list, or swaps it with the one before.
fn rearrange<T>(list: &mut Vec<T>, index: usize, removes: bool) {
    if removes { drop(list.remove(index)) } else { list.swap(index, index.saturating_sub(1)) }
}

impl Page for Events {
    fn layout<'a>(&self, layouts: &'a Layouts) -> &'a Form<Id> {
        &layouts.events
    }

    fn fill(&self, bench: &Bench, words: &Catalog, form: &mut Form<Id>) {
        let events = &bench.document.map.scenario.events;
        let event = events.get(self.event);
        let lines = event.map(|event| Line::all_of(event, &bench.rules)).unwrap_or_default();
        form.set(Id::List, |list| list.offer(events.iter().map(|event| event.name.0.clone()), self.event));
        form.set(Id::Lines, |list| list.offer(lines.iter().map(|line| line_text(words, line)), self.line));
        form.set(Id::Add, |button| button.enable(events.len() < Scenario::LIMIT));
        for id in [Id::Remove, Id::Name, Id::Repeat, Id::AddTrigger, Id::AddAction] {
            form.set(id, |widget| widget.enable(event.is_some()));
        }
        form.set(Id::Raise, |button| button.enable(self.event > 0));
        for id in [Id::Edit, Id::RemoveLine] {
            form.set(id, |button| button.enable(self.line < lines.len()));
        }
        form.set(Id::RaiseLine, |button| button.enable(lines.get(self.line).is_some_and(|line| line.index > 0)));
        // What is being typed may not be a name or a number yet.
        if form.typing_in().is_none() {
            form.set(Id::Name, |field| field.say(event.map(|event| event.name.0.clone()).unwrap_or_default()));
            let repeat = event.and_then(|event| event.repeat).map(|Amount([_, normal, _])| normal.to_string());
            form.set(Id::Repeat, |field| field.say(repeat.clone().unwrap_or_default()));
        }
    }

    fn answer(&mut self, bench: &mut Bench, _: &Catalog, Signal { id, change, .. }: Signal<Id>) -> Next {
        let (scenario, rules) = (&mut bench.document.map.scenario, &*bench.rules);
        if id == Id::Add {
            let name = Name(fresh_name("event", &scenario.names(Blank::Event)));
            *self = Self { event: scenario.events.len(), line: 0 };
            scenario.events.push(Incident {
                notes: Vec::new(),
                name,
                repeat: None,
                triggers: Vec::new(),
                actions: Vec::new(),
            });
        }
        let Some(event) = scenario.events.get_mut(self.event) else { return Next::Stay };
        let line = Line::all_of(event, rules).into_iter().nth(self.line);
        match (id, change, line) {
            (Id::List, Change::Chosen(event), _) => *self = Self { event, line: 0 },
            (Id::Lines, Change::Chosen(line), _) => self.line = line,
            (Id::Repeat, Change::Typed(seconds), _) => {
                event.repeat = seconds.trim().parse().ok().map(|it| Amount([it; 3]))
            }
            (Id::Name, Change::Typed(name), _) => {
                let old = event.name.0.clone();
                clauses::rename(scenario, rules, Blank::Event, &old, &name);
            }
            (Id::Remove | Id::Raise, ..) => {
                rearrange(&mut scenario.events, self.event, id == Id::Remove);
                *self = Self { event: self.event.saturating_sub(1), line: 0 };
            }
            (Id::RemoveLine | Id::RaiseLine, _, Some(line)) => {
                match line.half {
                    Half::Trigger => rearrange(&mut event.triggers, line.index, id == Id::RemoveLine),
                    Half::Action => rearrange(&mut event.actions, line.index, id == Id::RemoveLine),
                }
                self.line = self.line.saturating_sub(1);
            }
            (Id::Lines | Id::Edit, _, Some(line)) => return Next::Open(Box::new(LinePage::of(*self, line))),
            (Id::AddTrigger, ..) => return Next::Open(Box::new(LinePage::blank(*self, Half::Trigger, bench))),
            (Id::AddAction, ..) => return Next::Open(Box::new(LinePage::blank(*self, Half::Action, bench))),
            _ => {}
        }
        Next::Stay
    }
}
