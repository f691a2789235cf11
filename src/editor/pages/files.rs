//! Opening, saving and starting maps.

use std::path::PathBuf;

use engine::text::Catalog;
use engine::widgets::{Change, Form, Signal};
use library::map_name;
use mapgen::{Recipe, Style};
use rules::Map;
use strum::VariantArray;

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
    /// None is a meadow.
    style: Option<Style>,
    seats: u8,
    seed: String,
}

impl Files {
    pub fn new(bench: &Bench) -> Self {
        let mut maps: Vec<_> = bench.shelf.iter().flat_map(Shelf::maps).collect();
        maps.extend(bench.library.map_names().into_iter().chain(bench.library.mission_names()).map(PathBuf::from));
        Self {
            maps,
            chosen: 0,
            name: bench.document.name.clone(),
            size: 0,
            style: None,
            seats: 2,
            seed: "1".to_owned(),
        }
    }

    /// None while what is typed for the seed is not a number.
    fn recipe(&self, style: Style) -> Option<Recipe> {
        Recipe::new(style, self.seats, SIZES[self.size], self.seed.trim().parse().ok()?).ok()
    }

    fn new_map(&self, bench: &Bench) -> Option<Map> {
        self.style.map_or_else(
            || Some(meadow(SIZES[self.size], &bench.rules)),
            |style| self.recipe(style).map(Recipe::generate),
        )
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

    fn first_focus(&self) -> Option<Id> {
        Some(Id::Name)
    }

    fn fill(&self, bench: &Bench, words: &Catalog, form: &mut Form<Id>) {
        let name = |map: &PathBuf| {
            let known = ["map", "mission"].iter().find_map(|family| words.find(&format!("{family}.{}", map.display())));
            known.map_or_else(|| map_name(map), str::to_owned)
        };
        form.set(Id::List, |list| list.offer(self.maps.iter().map(name), self.chosen));
        form.set(Id::Name, |field| field.say(self.name.clone()));
        form.set(Id::Save, |button| button.enable(self.destination(bench).is_some()));
        form.set(Id::Size, |menu| menu.offer(SIZES.map(|size| format!("{size}×{size}")), self.size));
        let styles = [words.get("editor.meadow")]
            .into_iter()
            .chain(Style::VARIANTS.iter().map(|it| words.name("style", it.into())));
        form.set(Id::Style, |menu| menu.offer(styles.clone(), self.style.map_or(0, |style| style as usize + 1)));
        let seats = Recipe::SEATS.map(|seats| words.fill("recipe.seats", &[("seats", &seats)]));
        let is_random = self.style.is_some();
        form.set(Id::Seats, |menu| {
            menu.show(is_random).offer(seats.clone(), (self.seats - Recipe::SEATS.start()).into())
        });
        form.set(Id::Caption, |caption| caption.show(is_random));
        form.set(Id::Seed, |field| field.show(is_random).say(self.seed.clone()));
        form.set(Id::New, |button| button.enable(self.style.is_none_or(|style| self.recipe(style).is_some())));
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
            (Id::Style, Change::Chosen(index)) => self.style = index.checked_sub(1).map(|index| Style::VARIANTS[index]),
            (Id::Seats, Change::Chosen(index)) => self.seats = Recipe::SEATS.start() + index as u8,
            (Id::Seed, Change::Typed(seed)) => self.seed = seed,
            (Id::New, _) => {
                return self
                    .new_map(bench)
                    .map_or(Next::Stay, |map| replace(Document::new(map, words.get("editor.untitled"), None)));
            }
            (Id::Save, _) => return self.destination(bench).map_or(Next::Stay, |file| Next::Do(Deed::Save(file))),
            (Id::Quit, _) => return Next::Do(Deed::Quit(Exit::Leave)),
            _ => {}
        }
        Next::Stay
    }
}
