//! The list of what is wrong with the map.

use engine::text::Catalog;
use engine::widgets::{Change, Form, Signal};

use super::{Deed, Id, Layouts, Next, Page};
use crate::bench::{Bench, Warning};

pub struct Warnings {
    warnings: Vec<Warning>,
    chosen: usize,
}

impl Warnings {
    pub fn new(bench: &Bench, words: &Catalog) -> Self {
        Self { warnings: bench.warnings(words), chosen: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.warnings.is_empty()
    }
}

impl Page for Warnings {
    fn layout<'a>(&self, layouts: &'a Layouts) -> &'a Form<Id> {
        &layouts.warnings
    }

    fn fill(&self, _: &Bench, words: &Catalog, form: &mut Form<Id>) {
        form.set(Id::List, |list| list.offer(self.warnings.iter().map(|warning| warning.text.clone()), self.chosen));
        form.set(Id::Open, |button| button.enable(self.warnings.get(self.chosen).is_some_and(|it| it.cell.is_some())));
        let verdict = match self.warnings.iter().map(|warning| warning.is_fatal).max() {
            None => "editor.sound",
            Some(false) => "editor.playable",
            Some(true) => "editor.unplayable",
        };
        form.set(Id::Status, |label| label.say(words.get(verdict)));
    }

    fn answer(&mut self, _: &mut Bench, _: &Catalog, signal: Signal<Id>) -> Next {
        if let Change::Chosen(index) = signal.change {
            self.chosen = index;
            return Next::Stay;
        }
        self.warnings
            .get(self.chosen)
            .and_then(|warning| warning.cell)
            .map_or(Next::Stay, |cell| Next::Do(Deed::LookAt(cell)))
    }
}
