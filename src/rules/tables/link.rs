//! Joins the rules files into one document, turning names into kinds and checking every number on the way.

use std::ops::RangeInclusive;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::problem::{Fault, explain_toml, line_at};
use crate::{Cause, Problem, Rules};

const LARGEST_FILE: usize = 256 * 1024;
pub(crate) const MOST_ROWS: usize = 250;
pub(crate) const MOST_LEVELS: usize = 3;
const TABLES: [&str; 6] = ["units", "buildings", "research", "lords", "generals", "formations"];

/// The table whose rows a key names.
fn table_named_by(key: &str) -> Option<&'static str> {
    match key {
        "made_at" | "needs" | "headquarters" | "base" => Some("buildings"),
        "unit" | "worker" => Some("units"),
        "advancement" => Some("research"),
        "lord" => Some("lords"),
        _ => None,
    }
}

/// The numbers that a key may hold. These bounds keep the battle's arithmetic from overflowing or dividing by zero.
pub(crate) fn range_of(key: &str) -> RangeInclusive<i64> {
    match key {
        "size" => 1..=3,
        "level" => 0..=3,
        "reach" => -2..=2,
        "unlock" | "growth" => 0..=9,
        "sight" | "range" | "crew" | "rounds" | "command_radius" => 1..=15,
        "radius" | "heartens" | "berths" | "staff" | "count" => 0..=16,
        "speed" | "might" | "intellect" | "morale" | "tree_loads" | "load" | "wound" => 1..=100,
        "distance" | "workers" | "splash" | "renown" | "shipwrights" | "shame" | "glory" => 0..=100,
        "melee" | "volley" | "brace" | "siege" | "armour" | "cover" | "pace" | "resolve" | "wit" => -75..=200,
        "road" | "sand" | "marsh" | "ford" => 25..=200,
        "reload" | "ticks" => 10..=1000,
        "men" | "health" | "experience" | "lot" => 1..=20_000,
        "force" | "price" | "time" | "haul" | "masonry" => 10..=1000,
        "gold" | "food" | "wood" | "iron" => 0..=20_000,
        _ if key.ends_with("_percent") => 0..=100,
        _ if key.ends_with("_seconds") || key.ends_with("_minutes") => 1..=1000,
        _ => 0..=1000,
    }
}

pub(super) fn parse<Text: AsRef<str>>(mut read: impl FnMut(&str) -> Option<Text>) -> Result<Rules, Problem> {
    let mut joined = String::new();
    let mut starts = Vec::new();
    for file in Rules::FILES {
        let text = read(file).ok_or_else(|| Problem::new(file, 1, Cause::MissingFile, file))?;
        let text = text.as_ref();
        if text.len() > LARGEST_FILE {
            return Err(Problem::new(file, 1, Cause::TooLarge, format!("{} > {LARGEST_FILE}", text.len())));
        }
        let text = &text.to_ascii_lowercase();
        // Alone first, so that an unclosed bracket is not blamed on the next file.
        DeTable::parse(text).map_err(|error| Problem::from_toml(file, text, &error))?;
        starts.push(joined.len());
        joined.push_str(text);
        joined.push('\n');
    }
    link(&joined).map_err(|(span, cause, detail)| {
        let file = starts.partition_point(|&start| start <= span.start) - 1;
        Problem::new(Rules::FILES[file], line_at(&joined[starts[file]..], span.start - starts[file]), cause, detail)
    })
}

fn link(text: &str) -> Result<Rules, Fault> {
    let numerals: Vec<String> = (0..MOST_ROWS).map(|index| index.to_string()).collect();
    let explain = |error| explain_toml(text, &error);
    let mut document = DeTable::parse(text).map_err(explain)?;
    let ids = TABLES.iter().map(|&table| Ok((table, ids_of(document.get_ref(), table)?))).collect::<Result<_, _>>()?;
    let linker = Linker { ids, numerals: &numerals };
    for (key, value) in document.get_mut().iter_mut() {
        linker.visit(key.get_ref(), value)?;
    }
    Rules::deserialize(Deserializer::from(document)).map_err(explain)
}

fn ids_of(document: &DeTable, table: &str) -> Result<Vec<String>, Fault> {
    let mut ids = Vec::new();
    for row in document.get(table).and_then(|rows| rows.get_ref().as_array()).into_iter().flatten() {
        let value = row.get_ref().get("id").ok_or_else(|| (row.span(), Cause::MissingKey, "id".to_owned()))?;
        let id = value.get_ref().as_str().unwrap_or("").to_owned();
        if id.is_empty() || !id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
            return Err((value.span(), Cause::BadValue, id));
        } else if ids.contains(&id) {
            return Err((value.span(), Cause::Duplicate, id));
        } else if ids.len() == MOST_ROWS {
            return Err((value.span(), Cause::OutOfRange, format!("{table} > {MOST_ROWS}")));
        }
        ids.push(id);
    }
    Ok(ids)
}

struct Linker<'a> {
    ids: Vec<(&'static str, Vec<String>)>,
    /// The text of each index, for the document to borrow.
    numerals: &'a [String],
}

impl<'a> Linker<'a> {
    fn visit(&self, key: &str, value: &mut Spanned<DeValue<'a>>) -> Result<(), Fault> {
        let span = value.span();
        let named = self.ids.iter().find(|(table, _)| Some(*table) == table_named_by(key));
        match (value.get_mut(), named) {
            (DeValue::Array(items), _) if key == "levels" && items.len() > MOST_LEVELS => {
                Err((span, Cause::OutOfRange, format!("{key} > {MOST_LEVELS}")))
            }
            (DeValue::Array(items), _) => items.iter_mut().try_for_each(|item| self.visit(key, item)),
            // Classes share their names with roles, but hold percentages.
            (DeValue::Table(table), _) => table
                .iter_mut()
                .try_for_each(|(inner, item)| self.visit(if key == "against" { key } else { inner.get_ref() }, item)),
            (name, Some((_, ids))) => {
                let id = name.as_str().unwrap_or(key);
                let index = ids.iter().position(|known| known == id).filter(|_| name.is_str());
                let index = index.ok_or_else(|| (span, Cause::UnknownName, id.to_owned()))?;
                *name = DeValue::parse(&self.numerals[index]).expect("a numeral is a value").into_inner();
                Ok(())
            }
            (DeValue::Integer(number), None) => {
                let range = range_of(key);
                match i64::from_str_radix(number.as_str(), number.radix()) {
                    Ok(number) if range.contains(&number) => Ok(()),
                    _ => {
                        Err((span, Cause::OutOfRange, format!("{key} = {number} ({}..{})", range.start(), range.end())))
                    }
                }
            }
            _ => Ok(()),
        }
    }
}
