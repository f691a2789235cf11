//! The player's words for tools and for the lines of an event.

use engine::text::Catalog;
use rules::scenario::{Blank, Place, Tag};
use rules::{Facing, Landmark, Map, Rules};

use crate::clauses::Line;
use crate::toolbox::Tool;

pub fn seat_name(words: &Catalog, seat: usize) -> String {
    words.fill("editor.seat", &[("number", &(seat + 1))])
}

pub fn landmark_name(words: &Catalog, rules: &Rules, what: Landmark) -> String {
    match what {
        Landmark::Start => words.get("landmark.start"),
        Landmark::Village => words.get("landmark.village"),
        Landmark::Mine => words.get("landmark.mine"),
        Landmark::Unit(_, kind) => words.name("unit", &rules[kind].id),
        Landmark::Building(_, kind) => words.name("building", &rules[kind].id),
        Landmark::General(_, kind) => words.name("general", &rules[kind].id),
    }
}

pub fn tool_name(words: &Catalog, rules: &Rules, map: &Map, tool: Tool) -> String {
    match tool {
        Tool::Paint(terrain) => words.name("terrain", terrain.into()),
        Tool::Stamp(what) => landmark_name(words, rules, what),
        Tool::Region(Some(index)) => map.scenario.regions[index].name.0.clone(),
        Tool::Region(None) => words.get("editor.new-region"),
    }
}

/// A wind is named for where it comes from, but stored as the way it blows.
pub fn wind_name(words: &Catalog, toward: Facing) -> String {
    words.name("wind", toward.turned(4).into())
}

/// What a word of a line is shown as. The scenario's own names and numbers stand for themselves.
pub fn word_name(words: &Catalog, blank: Blank, word: &str) -> String {
    let families: &[&str] = match blank {
        Blank::Seat => return seat_name(words, word.parse().unwrap_or(0)),
        Blank::Wind => return wind_name(words, word.parse().unwrap_or_default()),
        Blank::Text => return words.find(word).unwrap_or(word).to_owned(),
        Blank::Region if word == Place::ANYWHERE => &["word"],
        Blank::Tag if word == Tag::NONE => return String::new(),
        Blank::Number | Blank::Amount | Blank::Region | Blank::Event | Blank::Objective | Blank::Tag | Blank::Film => {
            &[]
        }
        Blank::Sort | Blank::Speaker => &["word", "unit", "building", "general"],
        Blank::Counter => &["word", "resource"],
        _ => &[blank.into(), "word"],
    };
    families.iter().find_map(|family| words.find(&format!("{family}.{word}"))).unwrap_or(word).to_owned()
}

pub fn line_text(words: &Catalog, line: &Line) -> String {
    let shown = line.form.blanks.iter().zip(&line.words).map(|(&(_, blank), word)| word_name(words, blank, word));
    let blanks: Vec<_> = shown.filter(|word| !word.is_empty()).collect();
    let (family, blanks) = (line.half.family(), blanks.join(", "));
    words.fill(&format!("editor.{family}"), &[("keyword", &words.name(family, line.form.keyword)), ("blanks", &blanks)])
}
