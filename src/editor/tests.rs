//! The tools and the history, without a screen.

use formats::Files;
use library::Library;
use rules::scenario::{Action, Blank};
use rules::{Cell, Dice, Landmark, Map, Rules, Side, Terrain};
use strum::VariantArray;

use crate::bench::meadow;
use crate::clauses::{self, Half, Line};
use crate::document::Document;
use crate::mirror::Mirror;
use crate::toolbox::{LARGEST_BRUSH, Layer, Toolbox};
use crate::{Shelf, brush, shelf};

fn library() -> Library {
    Library { files: Files::new(content::archive()) }
}

fn random_stroke(map: &mut Map, rules: &Rules, dice: &mut Dice) {
    let mut pick = |count: usize| dice.below(count as u32) as usize;
    let layer = Layer::VARIANTS[pick(Layer::VARIANTS.len())];
    let mut toolbox = Toolbox {
        layer,
        chosen: pick(layer.tools(map, rules).len()),
        size: 1 + pick(LARGEST_BRUSH.into()) as u8,
        fills: pick(12) == 0,
        mirror: Mirror::VARIANTS[pick(Mirror::VARIANTS.len())],
        seat: Side(pick(4) as u8),
    };
    let erases = pick(4) == 0;
    let [from, to] = [(); 2].map(|()| Cell::new(pick(72) as i16 - 4, pick(72) as i16 - 4));
    if erases { toolbox.erase(map, rules, from, to) } else { _ = toolbox.apply(map, rules, [from, from, to]) }
}

#[test]
fn any_series_of_edits_is_undone_and_redone_exactly_and_can_be_read_back() {
    let rules = library().rules().unwrap();
    for seed in 0..20 {
        let (mut document, mut dice) = (Document::new(meadow(64, &rules), String::new(), None), Dice::new(seed, 0));
        let mut history = vec![document.map.clone()];
        for _ in 0..60 {
            random_stroke(&mut document.map, &rules, &mut dice);
            document.commit();
            history.push(document.map.clone());
            assert!(
                Map::parse_draft("", &document.map.to_text(&rules), &rules).as_ref() == Ok(&document.map),
                "seed {seed}"
            );
        }
        history.dedup();
        for earlier in history.iter().rev().skip(1) {
            document.undo();
            assert!(document.map == *earlier, "seed {seed}");
        }
        assert!(document.is_saved() && !document.can_undo());
        history.iter().for_each(|_| document.redo());
        assert!(Some(&document.map) == history.last() && !document.is_saved(), "seed {seed}");
    }
}

#[test]
fn opening_and_saving_a_built_in_map_changes_no_byte() {
    let library = library();
    let rules = library.rules().unwrap();
    for name in library.map_names().into_iter().chain(library.mission_names()) {
        let document = shelf::open(&library, &rules, name.as_ref()).unwrap();
        assert!(document.map.to_text(&rules) == library.map_text(name.as_ref()).unwrap().1, "{name}");
        assert_eq!(document.file, None);
    }
}

#[test]
fn water_gets_a_shore_a_road_bridges_it_and_a_start_is_spared() {
    let rules = library().rules().unwrap();
    let mut map = meadow(64, &rules);
    let river: Vec<_> = brush::stroke(Cell::new(30, 20), Cell::new(30, 40)).chain(map.starts()).collect();
    brush::paint(&mut map, &rules, &river, Terrain::Water);
    let road: Vec<_> = brush::stroke(Cell::new(28, 30), Cell::new(32, 30)).collect();
    brush::paint(&mut map, &rules, &road, Terrain::Road);
    let row = |y| (28..=32).map(|x| map.terrain[Cell::new(x, y)].letter()).collect::<String>();
    assert_eq!([row(29), row(30)], [".s~s.", "rrbrr"]);
    assert_eq!(map.lint(&rules), []);
}

#[test]
fn a_mirror_gives_each_image_of_a_start_its_own_seat() {
    let rules = library().rules().unwrap();
    let mut map = Map::new(64, 64);
    let toolbox = Toolbox { layer: Layer::Buildings, mirror: Mirror::FourWays, ..Toolbox::default() };
    toolbox.apply(&mut map, &rules, [Cell::new(10, 20); 3]).unwrap();
    assert_eq!(map.starts().map(|cell| (cell.x, cell.y)).collect::<Vec<_>>(), [(10, 20), (53, 43), (20, 10), (43, 53)]);
}

#[test]
fn a_village_behind_mountains_is_found() {
    let rules = library().rules().unwrap();
    let mut map = meadow(64, &rules);
    map.place(Landmark::Village, Cell::new(30, 30));
    assert_eq!(map.cut_off_sources(), [0; 0]);
    brush::paint(&mut map, &rules, &brush::disc(Cell::new(30, 30), 5).collect::<Vec<_>>(), Terrain::Mountain);
    assert_eq!(map.cut_off_sources(), [map.features.len() - 1]);
}

#[test]
fn every_new_line_is_sound_as_offered_and_follows_a_renaming() {
    let rules = library().rules().unwrap();
    let plot = "[scenario]\nregion = ford 1 1 2 2\nevent = first\ndo = objective hold main \"Hold\"\n[terrain]";
    let mut map = Map::parse("", &meadow(64, &rules).to_text(&rules).replace("[terrain]", plot), &rules).unwrap();
    for half in [Half::Trigger, Half::Action] {
        for form in half.forms() {
            let mut line = Line { half, index: usize::MAX, form: form.clone(), words: Vec::new() };
            line.reform(form, &map.scenario, &rules);
            line.store(&mut map.scenario.events[0], &rules).unwrap();
        }
    }
    assert!(!clauses::rename(&mut map.scenario, &rules, Blank::Region, "ford", "two words"));
    assert!(clauses::rename(&mut map.scenario, &rules, Blank::Region, "ford", "bridge"));
    assert!(clauses::rename(&mut map.scenario, &rules, Blank::Event, "first", "opening"));
    assert_eq!(map.lint_scenario(&rules), []);
    assert!(
        map.scenario.events[0].actions.iter().any(|it| matches!(it, Action::Camera { place } if place.0 == "bridge"))
    );
}

#[test]
fn a_name_never_chooses_a_path() {
    let shelf = Shelf("home".into());
    assert_eq!(shelf.file_for("赤壁 2"), Some("home/maps/赤壁 2.map".into()));
    assert_eq!(["", "..", "../x", "a\\b", "c:x"].map(|name| shelf.file_for(name)), [const { None }; 5]);
}
