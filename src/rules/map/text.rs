//! The map file: `key = value` lines, then perhaps `[scenario]` and its lines, then `[terrain]` and one letter for each cell.

use std::str::FromStr;

use crate::scenario::{Reader, Scenario};
use crate::{Cause, Cell, Feature, Grid, Landmark, Map, Problem, Row, Rules, Side, Table, Terrain, tables::Kind};

const LARGEST_FILE: usize = 512 * 1024;
const SCENARIO_HEADING: &str = "[scenario]";
const TERRAIN_HEADING: &str = "[terrain]";

type Fault = (Cause, String);

impl Map {
    /// Reads and lints a map. `file` is only for naming in a problem.
    pub fn parse(file: &str, text: &str, rules: &Rules) -> Result<Self, Problem> {
        Self::read(file, text, rules).and_then(|(map, fault)| fault.map_or(Ok(map), Err))
    }

    /// Reads a map that may not be playable yet.
    pub fn parse_draft(file: &str, text: &str, rules: &Rules) -> Result<Self, Problem> {
        Self::read(file, text, rules).map(|(map, _)| map)
    }

    /// The map, and the first fault that its lints find.
    fn read(file: &str, text: &str, rules: &Rules) -> Result<(Self, Option<Problem>), Problem> {
        if text.len() > LARGEST_FILE {
            return Err(Problem::new(file, 1, Cause::TooLarge, format!("{} > {LARGEST_FILE}", text.len())));
        }
        let at = |line: u32| move |(cause, detail): Fault| Problem::new(file, line, cause, detail);
        let mut map = Self::new(0, 0);
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let (mut feature_lines, mut settings) = (Vec::new(), Vec::new());
        let mut plot: Option<Reader> = None;
        let heading = loop {
            let missing = || at(text.lines().count().max(1) as u32)((Cause::MissingKey, TERRAIN_HEADING.to_owned()));
            let (number, line) = lines.next().ok_or_else(missing)?;
            if line.eq_ignore_ascii_case(TERRAIN_HEADING) {
                break number;
            } else if let Some(note) = line.strip_prefix('#') {
                plot.as_mut().map_or(&mut map.notes, |plot| &mut plot.notes).push(note.trim().to_owned());
            } else if let Some(plot) = &mut plot {
                plot.read(number, line, rules).map_err(at(number))?;
            } else if line.eq_ignore_ascii_case(SCENARIO_HEADING) {
                plot = Some(Reader::default());
            } else {
                map.read_entry(&line.to_ascii_lowercase(), &mut settings, rules).map_err(at(number))?;
                feature_lines.resize(map.features.len(), number);
            }
        };
        let rows: Vec<_> = lines.collect();
        let width = rows.first().map_or(0, |(_, row)| row.chars().count());
        if !Self::SIZES.contains(&width) || !Self::SIZES.contains(&rows.len()) {
            let detail = format!("{width} x {} ({}..{})", rows.len(), Self::SIZES.start(), Self::SIZES.end());
            return Err(at(heading)((Cause::OutOfRange, detail)));
        }
        map.terrain = Grid::new(width as u16, rows.len() as u16, Terrain::Grass);
        for (y, (number, row)) in (0..).zip(rows) {
            map.read_row(y, row).map_err(at(number))?;
        }
        let Reader { scenario, lines: parts, notes } = plot.unwrap_or_default();
        map.scenario = scenario;
        map.notes.extend(notes);
        if let Some((part, cause, word)) = map.lint_scenario(rules).into_iter().next() {
            let line = parts.iter().find(|(known, _)| *known == part).map_or(heading, |&(_, line)| line);
            return Ok((map, Some(at(line)((cause, word)))));
        }
        let fault = map.lint(rules).first().map(|&(index, cause)| match index {
            Some(index) => at(feature_lines[index])((cause, entry(map.features[index], rules))),
            None => at(heading)((cause, "start".to_owned())),
        });
        Ok((map, fault))
    }

    /// The text that [`Map::parse`] reads back as this map.
    pub fn to_text(&self, rules: &Rules) -> String {
        let mut lines: Vec<String> = self.notes.iter().map(|note| comment(note)).collect();
        lines.push(format!("light = {}", <&str>::from(self.light)));
        lines.push(format!("wind = {}", self.winds.iter().map(<&str>::from).collect::<Vec<_>>().join(" ")));
        lines.extend(self.features.iter().map(|&feature| entry(feature, rules)));
        if self.scenario != Scenario::default() {
            lines.extend([String::new(), SCENARIO_HEADING.to_owned()]);
            self.scenario.write(&mut lines, rules);
        }
        lines.extend([String::new(), TERRAIN_HEADING.to_owned()]);
        let rows = self.terrain.values().chunks(usize::from(self.terrain.width()));
        lines.extend(rows.map(|row| row.iter().map(|terrain| terrain.letter()).collect()));
        lines.join("\n") + "\n"
    }

    /// `settings` lists the keys met so far that may be given only once.
    fn read_entry(&mut self, line: &str, settings: &mut Vec<String>, rules: &Rules) -> Result<(), Fault> {
        let (key, value) = line.split_once('=').ok_or_else(|| (Cause::Syntax, line.to_owned()))?;
        let (key, words) = (key.trim(), value.split_whitespace().collect::<Vec<_>>());
        if matches!(key, "light" | "wind") {
            if settings.iter().any(|setting| setting == key) {
                return Err((Cause::Duplicate, key.to_owned()));
            }
            settings.push(key.to_owned());
        }
        let cell = |x, y| Ok(Cell::new(word::<u8>(x)?.into(), word::<u8>(y)?.into()));
        match (key, words.as_slice()) {
            ("light", [light]) => self.light = word(light)?,
            ("wind", [_, ..]) => self.winds = words.iter().map(|way| word(way)).collect::<Result<_, _>>()?,
            ("start", [x, y]) => self.place(Landmark::Start, cell(x, y)?),
            ("village", [x, y]) => self.place(Landmark::Village, cell(x, y)?),
            ("mine", [x, y]) => self.place(Landmark::Mine, cell(x, y)?),
            ("unit", [x, y, seat, id]) => {
                self.place(Landmark::Unit(Side(word(seat)?), named(&rules.units, id)?), cell(x, y)?);
            }
            ("building", [x, y, seat, id]) => {
                self.place(Landmark::Building(Side(word(seat)?), named(&rules.buildings, id)?), cell(x, y)?);
            }
            ("general", [x, y, seat, id]) => {
                self.place(Landmark::General(Side(word(seat)?), named(&rules.generals, id)?), cell(x, y)?);
            }
            ("light" | "wind" | "start" | "village" | "mine" | "unit" | "building" | "general", _) => {
                return Err((Cause::BadValue, line.to_owned()));
            }
            _ => return Err((Cause::UnknownKey, key.to_owned())),
        }
        Ok(())
    }

    fn read_row(&mut self, y: i16, row: &str) -> Result<(), Fault> {
        let (length, width) = (row.chars().count(), usize::from(self.terrain.width()));
        if length != width {
            return Err((Cause::RaggedRow, format!("{length} / {width}")));
        }
        for (x, letter) in (0..).zip(row.chars()) {
            let terrain = Terrain::from_letter(letter).ok_or_else(|| (Cause::UnknownTerrain, letter.to_string()))?;
            self.terrain[Cell::new(x, y)] = terrain;
        }
        Ok(())
    }
}

pub(crate) fn comment(note: &str) -> String {
    format!("# {note}").trim_end().to_owned()
}

fn word<T: FromStr>(text: &str) -> Result<T, Fault> {
    text.parse().map_err(|_| (Cause::BadValue, text.to_owned()))
}

fn named<R: Row>(table: &Table<R>, id: &str) -> Result<Kind<R>, Fault> {
    table.find(id).ok_or_else(|| (Cause::UnknownName, id.to_owned()))
}

fn entry(Feature { cell: Cell { x, y }, what }: Feature, rules: &Rules) -> String {
    match what {
        Landmark::Start => format!("start = {x} {y}"),
        Landmark::Village => format!("village = {x} {y}"),
        Landmark::Mine => format!("mine = {x} {y}"),
        Landmark::Unit(Side(seat), kind) => format!("unit = {x} {y} {seat} {}", rules[kind].id),
        Landmark::Building(Side(seat), kind) => format!("building = {x} {y} {seat} {}", rules[kind].id),
        Landmark::General(Side(seat), kind) => format!("general = {x} {y} {seat} {}", rules[kind].id),
    }
}
