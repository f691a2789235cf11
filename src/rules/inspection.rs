//! Refuses stored state that no match could have come to, before anything is indexed or multiplied by it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Serialize;
use thiserror::Error;

use crate::tables::{MOST_LEVELS, MOST_ROWS, range_of};
use crate::walk::{Path, Visitor, walk};
use crate::{Command, FINE, Map, Rules, SIDES, SLOTS, Setup};

/// No count, amount or time comes near it, and it leaves room to take a percentage.
const LARGEST: i64 = 1 << 24;
/// How far off the map a rank may be drawn up, or a log be aimed, in cells.
const MARGIN: i64 = 128;
pub const ANY_NUMBER: Bounds = i64::MIN..=i64::MAX;

pub type Bounds = RangeInclusive<i64>;

#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{0}")]
pub struct Impossible(pub String);

impl Impossible {
    pub fn unless(truth: bool, fault: &str) -> Result<(), Self> {
        if truth { Ok(()) } else { Err(Self(fault.to_owned())) }
    }
}

impl serde::ser::Error for Impossible {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

struct Inspector<'a> {
    path: Vec<&'static str>,
    bounds: &'a dyn Fn(Path) -> Bounds,
}

impl Visitor for Inspector<'_> {
    type Error = Impossible;

    #[inline(never)]
    fn number(&mut self, number: i64) -> Result<(), Impossible> {
        let bounds = (self.bounds)(&self.path);
        if bounds.contains(&number) {
            return Ok(());
        }
        let names: Vec<_> = self.path.iter().copied().filter(|it| it.starts_with(char::is_lowercase)).collect();
        Err(Impossible(format!("{} = {number} ({}..{})", names.join("."), bounds.start(), bounds.end())))
    }

    #[inline(never)]
    fn enter(&mut self, names: Path) {
        self.path.extend(names);
    }

    #[inline(never)]
    fn leave(&mut self, names: usize) {
        self.path.truncate(self.path.len() - names);
    }
}

/// Fails at the first number that is outside the bounds for its path.
fn check(value: &impl Serialize, bounds: &dyn Fn(Path) -> Bounds) -> Result<(), Impossible> {
    walk(value, Inspector { path: Vec::new(), bounds }).map(drop)
}

/// Checks every number in a part of a match. `own` gives the bounds that only the caller knows, and is asked first.
pub fn inspect(
    value: &impl Serialize,
    rules: &Rules,
    setup: &Setup,
    own: impl Fn(Path) -> Option<Bounds>,
) -> Result<(), Impossible> {
    let (width, height) = (i64::from(setup.map.terrain.width()), i64::from(setup.map.terrain.height()));
    let fine = i64::from(FINE);
    let usual = |path: Path| match path {
        [.., "Cell", "x"] => -MARGIN..=width + MARGIN,
        [.., "Cell", "y"] => -MARGIN..=height + MARGIN,
        [.., "Point", "x"] => -MARGIN * fine..=(width + MARGIN) * fine,
        [.., "Point", "y"] => -MARGIN * fine..=(height + MARGIN) * fine,
        [.., "Side"] | [.., "Seat", "colour"] => below(SIDES),
        [.., "Id", "slot"] => below(SLOTS),
        _ => kinds(path, rules).unwrap_or(-LARGEST..=LARGEST),
    };
    check(value, &|path| own(path).unwrap_or_else(|| usual(path)))
}

/// A command may name any thing or cell and be refused for it, but its kinds must be in the rules.
pub fn inspect_commands<'a>(mut commands: impl Iterator<Item = &'a Command>, rules: &Rules) -> Result<(), Impossible> {
    commands.try_for_each(|command| check(&command.verb, &|path| kinds(path, rules).unwrap_or(ANY_NUMBER)))
}

impl Rules {
    /// Holds stored rules to the limits of their files.
    pub fn inspect(&self) -> Result<(), Impossible> {
        Impossible::unless(self.table_sizes().iter().all(|&(_, rows)| rows <= MOST_ROWS), "a table is too long")?;
        Impossible::unless(self.research.iter().all(|(_, it)| it.levels.len() <= MOST_LEVELS), "too many levels")?;
        check(self, &|path| kinds(path, self).unwrap_or_else(|| range_of(path[path.len() - 1])))
    }
}

impl Setup {
    /// Holds a stored map to all that is asked of its file.
    pub fn inspect(&self, rules: &Rules) -> Result<(), Impossible> {
        inspect(self, rules, self, |path| matches!(path, [.., "veterans"]).then_some(0..=9))?;
        Impossible::unless(Map::SIZES.contains(&self.map.terrain.width().into()), "the map's width")?;
        Map::parse("map", &self.map.to_text(rules), rules).map_err(|problem| Impossible(problem.to_string()))?;
        Impossible::unless(self.sides().next().is_some(), "nobody is seated")
    }
}

fn kinds(path: Path, rules: &Rules) -> Option<Bounds> {
    let table = path.last()?;
    rules.table_sizes().into_iter().find(|(name, _)| name == table).map(|(_, rows)| below(rows))
}

fn below(count: usize) -> Bounds {
    0..=count as i64 - 1
}
