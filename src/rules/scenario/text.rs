//! The `[scenario]` section of a map file.

use super::clause::read_all;
use super::word::{Fault, Word};
use super::{Casting, Clause, Incident, Part, Region, Scenario};
use crate::{Cause, Rules};

/// Builds a scenario line by line.
#[derive(Default)]
pub(crate) struct Reader {
    pub scenario: Scenario,
    /// The line on which each part stands.
    pub lines: Vec<(Part, u32)>,
    /// Comments that wait for the next event.
    pub notes: Vec<String>,
}

impl Reader {
    pub fn read(&mut self, number: u32, line: &str, rules: &Rules) -> Result<(), Fault> {
        let (key, value) = line.split_once('=').ok_or_else(|| (Cause::Syntax, line.to_owned()))?;
        let (key, words) = (key.trim().to_ascii_lowercase(), split(value));
        let Scenario { cast, regions, events } = &mut self.scenario;
        let (keyword, rest) = words.split_first().map_or(("", &[][..]), |(keyword, rest)| (keyword, rest));
        let latest = events.len().wrapping_sub(1);
        let part = match (key.as_str(), events.last_mut()) {
            ("seat", _) => Part::Casting(push(cast, Casting::read(&words, rules)?)?),
            ("region", _) => Part::Region(push(regions, Region::read(&words, rules)?)?),
            ("event", _) => {
                let (notes, name) = (std::mem::take(&mut self.notes), read_all(&words, |it| Word::read(it, rules))?);
                Part::Event(push(
                    events,
                    Incident { notes, name, repeat: None, triggers: Vec::new(), actions: Vec::new() },
                )?)
            }
            ("repeat", Some(event)) => {
                let earlier = event.repeat.replace(read_all(&words, |it| Word::read(it, rules))?);
                return earlier.map_or(Ok(()), |_| Err((Cause::Duplicate, key)));
            }
            ("when", Some(event)) => {
                Part::Trigger(latest, push(&mut event.triggers, Clause::from_words(keyword, rest, rules)?)?)
            }
            ("do", Some(event)) => {
                Part::Action(latest, push(&mut event.actions, Clause::from_words(keyword, rest, rules)?)?)
            }
            ("repeat" | "when" | "do", None) => return Err((Cause::MissingKey, "event".to_owned())),
            _ => return Err((Cause::UnknownKey, key)),
        };
        self.lines.push((part, number));
        Ok(())
    }
}

impl Scenario {
    pub(crate) fn write(&self, lines: &mut Vec<String>, rules: &Rules) {
        lines.extend(self.cast.iter().map(|casting| format!("seat = {}", casting.write(rules))));
        lines.extend(self.regions.iter().map(|region| format!("region = {}", region.write(rules))));
        for event in &self.events {
            lines.push(String::new());
            lines.extend(event.notes.iter().map(|note| crate::map::comment(note)));
            lines.push(format!("event = {}", event.name.0));
            let mut repeat = Vec::new();
            event.repeat.iter().for_each(|seconds| seconds.write(&mut repeat, rules));
            lines.extend(repeat.iter().map(|seconds| format!("repeat = {seconds}")));
            lines.extend(event.triggers.iter().map(|trigger| line("when", trigger, rules)));
            lines.extend(event.actions.iter().map(|action| line("do", action, rules)));
        }
    }
}

fn line(key: &str, clause: &impl Clause, rules: &Rules) -> String {
    format!("{key} = {} {}", clause.form().keyword, clause.words(rules).join(" "))
}

/// A quotation runs to the end of the line, and is one word.
fn split(value: &str) -> Vec<&str> {
    let (plain, quoted) = value.split_at(value.find('"').unwrap_or(value.len()));
    plain.split_whitespace().chain(Some(quoted).filter(|it| !it.is_empty())).collect()
}

/// Returns its index.
fn push<T>(list: &mut Vec<T>, item: T) -> Result<usize, Fault> {
    if list.len() == Scenario::LIMIT {
        return Err((Cause::OutOfRange, format!("> {}", Scenario::LIMIT)));
    }
    list.push(item);
    Ok(list.len() - 1)
}
