//! Opening, saving and starting maps.

use std::path::PathBuf;

use engine::text::Catalog;
use engine::widgets::{Change, Form, Signal};
use library::map_name;

use super::{Deed, Id, Layouts, Next, Page};
use crate::bench::{Bench, meadow};
use crate::document::Document;
use crate::{Exit, Shelf, shelf};

const SIZES: [u16; 6] = [64, 80, 96, 128, 192, 256];

pub struct Files {
    /// The player's own by path, then the library's by name.
    maps: Vec<PathBuf>,
    chosen: usize,
    name: String,
    size: usize,
}

impl Files {
    pub fn new(bench: &Bench) -> Self {
        let mut maps: Vec<_> = bench.shelf.iter().flat_map(Shelf::maps).collect();
        maps.extend(bench.library.map_names().into_iter().map(PathBuf::from));
        Self { maps, chosen: 0, name: bench.document.name.clone(), size: 0 }
    }

    /// The document's own file, unless it is being given another name.
    fn destination(&self, bench: &Bench) -> Option<PathBuf> {
        let name = self.name.trim();
        bench
            .document
            .file
            .clone()
            .filter(|file| map_name(file) == name)
            .or_else(|| bench.shelf.as_ref()?.file_for(name))
    }
}

impl Page for Files {
    fn layout<'a>(&self, layouts: &'a Layouts) -> &'a Form<Id> {
        &layouts.files
    }

    fn fill(&self, bench: &Bench, words: &Catalog, form: &mut Form<Id>) {
        let name =
            |map: &PathBuf| words.find(&format!("map.{}", map.display())).map_or_else(|| map_name(map), str::to_owned);
        form.set(Id::List, |list| list.offer(self.maps.iter().map(name), self.chosen));
        form.set(Id::Name, |field| field.say(self.name.clone()));
        form.set(Id::Save, |button| button.enable(self.destination(bench).is_some()));
        form.set(Id::Size, |menu| menu.offer(SIZES.map(|size| format!("{size}×{size}")), self.size));
    }

    fn answer(&mut self, bench: &mut Bench, words: &Catalog, signal: Signal<Id>) -> Next {
        let replace = |document| Next::Do(Deed::Replace(Box::new(document)));
        match (signal.id, signal.change) {
            (Id::Name, Change::Typed(name)) => self.name = name,
            (Id::Size, Change::Chosen(index)) => self.size = index,
            (Id::List, Change::Chosen(index)) => self.chosen = index,
            (Id::List | Id::Open, _) => {
                let opened = shelf::open(&bench.library, &bench.rules, &self.maps[self.chosen]);
                return opened.map_or_else(|fault| Next::Tell(fault.told(words)), replace);
            }
            (Id::New, _) => {
                return replace(Document::new(
                    meadow(SIZES[self.size], &bench.rules),
                    words.get("editor.untitled"),
                    None,
                ));
            }
            (Id::Save, _) => return self.destination(bench).map_or(Next::Stay, |file| Next::Do(Deed::Save(file))),
            (Id::Quit, _) => return Next::Do(Deed::Quit(Exit::Leave)),
            _ => {}
        }
        Next::Stay
    }
}
