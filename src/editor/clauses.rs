//! The lines of an event as plain words, whichever sort they are.

use rules::scenario::{Action, Blank, Clause, Form, Incident, Place, Scenario, Tag, Trigger};
use rules::{Cause, Rules};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Half {
    Trigger,
    Action,
}

impl Half {
    /// The family of its keywords' strings.
    pub fn family(self) -> &'static str {
        if self == Self::Trigger { "when" } else { "do" }
    }

    pub fn forms(self) -> Vec<Form> {
        if self == Self::Trigger { Trigger::forms() } else { Action::forms() }
    }
}

#[derive(Clone)]
pub struct Line {
    pub half: Half,
    /// Among its event's lines of that half. Past the last, it is a new one.
    pub index: usize,
    pub form: Form,
    pub words: Vec<String>,
}

impl Line {
    /// An event's triggers, then its actions.
    pub fn all_of(event: &Incident, rules: &Rules) -> Vec<Self> {
        let triggers = event.triggers.iter().map(|it| (Half::Trigger, it.form(), it.words(rules))).enumerate();
        let actions = event.actions.iter().map(|it| (Half::Action, it.form(), it.words(rules))).enumerate();
        triggers.chain(actions).map(|(index, (half, form, words))| Self { half, index, form, words }).collect()
    }

    /// Gives the line another form, with a likely word in each blank.
    pub fn reform(&mut self, form: Form, scenario: &Scenario, rules: &Rules) {
        let likely = |&(field, blank): &(&str, Blank)| match blank {
            Blank::Number => "1".to_owned(),
            Blank::Amount => if field == "seconds" { "10" } else { "5" }.to_owned(),
            Blank::Text => "\"\"".to_owned(),
            Blank::Tag => Tag::NONE.to_owned(),
            Blank::Film => "opening".to_owned(),
            Blank::Region if self.narrows_by_region(field) => Place::ANYWHERE.to_owned(),
            Blank::Objective if is_typed(&form, blank) => crate::stamp::fresh_name("goal", &scenario.names(blank)),
            _ => choices(field, blank, scenario, rules).into_iter().next().unwrap_or_default(),
        };
        self.words = form.blanks.iter().map(likely).collect();
        self.form = form;
    }

    /// Whether a region in this field says whom an action takes, rather than where it happens.
    pub fn narrows_by_region(&self, field: &str) -> bool {
        self.half == Half::Action && field != "place"
    }

    /// Puts the line in its place in an event.
    pub fn store(&self, event: &mut Incident, rules: &Rules) -> Result<(), (Cause, String)> {
        let words: Vec<_> = self.words.iter().map(String::as_str).collect();
        match self.half {
            Half::Trigger => {
                put(&mut event.triggers, self.index, Trigger::from_words(self.form.keyword, &words, rules)?)
            }
            Half::Action => put(&mut event.actions, self.index, Action::from_words(self.form.keyword, &words, rules)?),
        }
    }
}

fn put<T>(lines: &mut Vec<T>, index: usize, line: T) -> Result<(), (Cause, String)> {
    match index {
        _ if index < lines.len() => lines[index] = line,
        _ if lines.len() < Scenario::LIMIT => lines.push(line),
        _ => return Err((Cause::OutOfRange, Scenario::LIMIT.to_string())),
    }
    Ok(())
}

/// Whether a blank is filled by typing, rather than from a list.
pub fn is_typed(form: &Form, blank: Blank) -> bool {
    matches!(blank, Blank::Number | Blank::Amount | Blank::Text | Blank::Tag | Blank::Film)
        || (blank == Blank::Objective && form.keyword == "objective")
}

/// The words that may fill a blank. A real region comes before `anywhere`, which only a choice of things may have.
pub fn choices(field: &str, blank: Blank, scenario: &Scenario, rules: &Rules) -> Vec<String> {
    let mut words = [blank.choices(rules), scenario.names(blank)].concat();
    words.retain(|word| field != "place" || word != Place::ANYWHERE);
    words.sort_by_key(|word| word == Place::ANYWHERE);
    words
}

/// Renames a region or an event, with every line that names it. A name that is unfit or taken changes nothing.
pub fn rename(scenario: &mut Scenario, rules: &Rules, blank: Blank, old: &str, new: &str) -> bool {
    let Ok(Action::Camera { place: Place(new) }) = Action::from_words("camera", &[new], rules) else { return false };
    if scenario.names(blank).contains(&new) {
        return new == old;
    }
    let regions = scenario.regions.iter_mut().map(|region| (Blank::Region, &mut region.name.0));
    let events = scenario.events.iter_mut().map(|event| (Blank::Event, &mut event.name.0));
    regions
        .chain(events)
        .filter(|(sort, name)| *sort == blank && *name == old)
        .for_each(|(_, name)| name.clone_from(&new));
    scenario.events.iter_mut().all(|event| {
        Line::all_of(event, rules).iter_mut().all(|line| {
            let naming =
                line.form.blanks.iter().zip(&mut line.words).filter(|((_, sort), word)| *sort == blank && *word == old);
            naming.for_each(|(_, word)| word.clone_from(&new));
            line.store(event, rules).is_ok()
        })
    })
}
