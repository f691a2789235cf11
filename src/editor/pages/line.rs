//! One trigger or action, as a form with a row for each of its blanks.

use engine::text::Catalog;
use engine::widgets::{Change, Form, Signal};
use rules::scenario::{Blank, Tag};

use super::{Events, Id, Layouts, Next, Page};
use crate::bench::Bench;
use crate::clauses::{Half, Line, choices, is_typed};
use crate::wording::word_name;

pub struct LinePage {
    from: Events,
    line: Line,
}

impl LinePage {
    pub fn of(from: Events, line: Line) -> Self {
        Self { from, line }
    }

    pub fn blank(from: Events, half: Half, bench: &Bench) -> Self {
        let form = half.forms().swap_remove(0);
        let mut line = Line { half, index: usize::MAX, form: form.clone(), words: Vec::new() };
        line.reform(form, &bench.document.map.scenario, &bench.rules);
        Self { from, line }
    }

    fn choices(&self, row: usize, bench: &Bench) -> Vec<String> {
        let Some(&(field, blank)) = self.line.form.blanks.get(row) else { return Vec::new() };
        let map = &bench.document.map;
        let mut words = choices(field, blank, &map.scenario, &bench.rules);
        if blank == Blank::Seat {
            words.truncate(map.seats());
        }
        words
    }

    fn accept(&self, bench: &mut Bench, words: &Catalog) -> Next {
        if let Some(row) = self.line.words.iter().position(String::is_empty) {
            return Next::Tell(
                words.fill("editor.unfilled", &[("blank", &words.name("blank", self.line.form.blanks[row].1.into()))]),
            );
        }
        let event = &mut bench.document.map.scenario.events[self.from.event];
        if let Err((cause, word)) = self.line.store(event, &bench.rules) {
            return Next::Tell(
                words.fill("editor.warning", &[("what", &word), ("cause", &words.name("cause", cause.into()))]),
            );
        }
        let (before, count) = if self.line.half == Half::Trigger {
            (0, event.triggers.len())
        } else {
            (event.triggers.len(), event.actions.len())
        };
        Next::Open(Box::new(Events { line: before + self.line.index.min(count - 1), ..self.from }))
    }
}

impl Page for LinePage {
    fn layout<'a>(&self, layouts: &'a Layouts) -> &'a Form<Id> {
        &layouts.line
    }

    fn fill(&self, bench: &Bench, words: &Catalog, form: &mut Form<Id>) {
        let (line, forms) = (&self.line, self.line.half.forms());
        let keywords = forms.iter().map(|form| words.name(line.half.family(), form.keyword));
        form.set(Id::Keyword, |menu| {
            menu.offer(keywords.clone(), forms.iter().position(|form| *form == line.form).unwrap_or(0))
        });
        let blank = |row: usize| line.form.blanks.get(row).copied().zip(line.words.get(row));
        form.set_rows(Id::Caption, |row, caption| {
            let name = blank(row).map(|((field, blank), _)| match blank {
                // An amount is named for what it counts.
                Blank::Amount => field,
                Blank::Region if line.narrows_by_region(field) => "within",
                _ => blank.into(),
            });
            caption.show(name.is_some()).say(name.map(|name| words.name("blank", name)).unwrap_or_default())
        });
        form.set_rows(Id::Typed, |row, field| {
            match blank(row).filter(|&((_, blank), _)| is_typed(&line.form, blank)) {
                Some(((_, Blank::Text), word)) => {
                    let literal = word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                    field.show(true).say(literal.map_or_else(|| word_name(words, Blank::Text, word), str::to_owned))
                }
                Some(((_, blank), word)) => field.show(true).say(word_name(words, blank, word)),
                None => field.show(false),
            }
        });
        form.set_rows(Id::Choice, |row, menu| {
            match blank(row).filter(|&((_, blank), _)| !is_typed(&line.form, blank)) {
                Some(((_, blank), word)) => {
                    let choices = self.choices(row, bench);
                    let chosen = choices.iter().position(|choice| choice == word).unwrap_or(0);
                    menu.show(true)
                        .enable(!choices.is_empty())
                        .offer(choices.iter().map(|it| word_name(words, blank, it)), chosen)
                }
                None => menu.show(false),
            }
        });
    }

    fn answer(&mut self, bench: &mut Bench, words: &Catalog, Signal { id, row, change }: Signal<Id>) -> Next {
        match (id, change) {
            (Id::Keyword, Change::Chosen(index)) => {
                self.line.reform(self.line.half.forms().swap_remove(index), &bench.document.map.scenario, &bench.rules);
            }
            (_, Change::Chosen(index)) => self.line.words[row] = self.choices(row, bench).swap_remove(index),
            (_, Change::Typed(text)) => {
                self.line.words[row] = match self.line.form.blanks[row].1 {
                    Blank::Text => format!("\"{text}\""),
                    Blank::Tag if text.is_empty() => Tag::NONE.to_owned(),
                    _ => text,
                };
            }
            (Id::Accept, _) => return self.accept(bench, words),
            _ => return Next::Open(Box::new(self.from)),
        }
        Next::Stay
    }
}
