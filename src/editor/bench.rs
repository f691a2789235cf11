//! What every page of the editor works on, and the map that a new one starts from.

use std::sync::Arc;

use engine::text::Catalog;
use library::Library;
use rules::scenario::Part;
use rules::{Area, Cause, Cell, Controller, Landmark, Level, Map, Rules, Setup, Terrain};

use crate::document::Document;
use crate::mirror::Mirror;
use crate::wording::landmark_name;
use crate::{Shelf, brush};

pub struct Bench {
    pub document: Document,
    pub rules: Arc<Rules>,
    pub library: Library,
    pub shelf: Option<Shelf>,
}

pub struct Warning {
    pub text: String,
    pub cell: Option<Cell>,
    /// Whether the map cannot be played until it is mended.
    pub is_fatal: bool,
}

impl Bench {
    pub fn warnings(&self, words: &Catalog) -> Vec<Warning> {
        let (map, rules) = (&self.document.map, &*self.rules);
        let told = |what: String, cause: String| words.fill("editor.warning", &[("what", &what), ("cause", &cause)]);
        let about = |index: usize, cause: String, is_fatal| {
            let feature = map.features[index];
            Warning { text: told(landmark_name(words, rules, feature.what), cause), cell: Some(feature.cell), is_fatal }
        };
        let cause_of = |cause: Cause| words.name("cause", cause.into());
        let features = map.lint(rules).into_iter().map(|(index, cause)| match index {
            Some(index) => about(index, cause_of(cause), true),
            None => Warning { text: words.get("editor.too-few-starts"), cell: None, is_fatal: true },
        });
        let lines = map.lint_scenario(rules).into_iter().map(|(part, cause, word)| {
            let what = match part {
                Part::Casting(_) => words.get("editor.cast"),
                Part::Region(index) => map.scenario.regions[index].name.0.clone(),
                Part::Event(index) | Part::Trigger(index, _) | Part::Action(index, _) => {
                    map.scenario.events[index].name.0.clone()
                }
            };
            Warning { text: told(what, format!("{} ({word})", cause_of(cause))), cell: None, is_fatal: true }
        });
        let sources = map.cut_off_sources().into_iter().map(|index| about(index, words.get("editor.cut-off"), false));
        features.chain(lines).chain(sources).collect()
    }

    /// A scenario is played as it is cast. On a skirmish map the player has the first seat, against easy opponents.
    pub fn trial(&self) -> Setup {
        let map = Arc::new(self.document.map.clone());
        if map.scenario.cast.is_empty() {
            let opponents = std::iter::repeat_n(Controller::Computer(Level::Easy), map.seats() - 1);
            Setup::skirmish(&self.rules, map, 1, [Controller::Human].into_iter().chain(opponents))
        } else {
            Setup::scenario(&self.rules, map, 1, Level::Normal)
        }
    }
}

/// Grass, and two camps with all that they need: it can be played at once.
pub fn meadow(size: u16, rules: &Rules) -> Map {
    let mut map = Map::new(size, size);
    let start = Cell::new(14, size as i16 - 15);
    let turned = |map: &Map, offset: (i16, i16), size| {
        Mirror::Turned.images(Area::new(start + Cell::new(offset.0, offset.1), size), map)
    };
    let things = [
        (Landmark::Start, (0, 0), 1),
        (Landmark::Village, (2, 5), 2),
        (Landmark::Village, (-7, -3), 2),
        (Landmark::Mine, (-4, 7), 2),
    ];
    for (what, offset, size) in things {
        turned(&map, offset, size).into_iter().for_each(|area| map.place(what, area.origin));
    }
    for (terrain, offset, size) in
        [(Terrain::Dirt, (0, 0), 4), (Terrain::Forest, (-2, -8), 4), (Terrain::Forest, (-9, 4), 4)]
    {
        let cells: Vec<_> =
            turned(&map, offset, 1).into_iter().flat_map(|area| brush::disc(area.origin, size)).collect();
        brush::paint(&mut map, rules, &cells, terrain);
    }
    map
}
