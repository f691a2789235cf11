//! Rules and maps load, and broken ones are named by file, line and cause.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rules::*;

fn text(file: &str) -> Option<String> {
    std::fs::read_to_string(format!("{}/../../{file}", env!("CARGO_MANIFEST_DIR"))).ok()
}

fn built_in() -> Rules {
    Rules::parse(text).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(208), failure_persistence: None, ..Config::default() }
}

/// Spoils one line of a text: drops it, doubles it, or changes one of its characters.
fn mutate(text: &str, line: prop::sample::Index, column: prop::sample::Index, letter: char) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let line = line.get_mut(&mut lines);
    match letter {
        'd' => line.clear(),
        'r' => *line = format!("{line}\n{line}"),
        _ => {
            let at = column.index(line.len() + 1);
            line.replace_range(at..(at + 1).min(line.len()), &letter.to_string());
        }
    }
    lines.join("\n")
}

fn spoilers() -> impl Strategy<Value = char> {
    prop::sample::select("dr09-\"[]{= ~赤".chars().collect::<Vec<_>>())
}

#[test]
fn each_lord_has_twelve_generals_and_a_unit_of_his_own() {
    let rules = built_in();
    for lord in rules.lords.kinds() {
        assert_eq!(rules.generals_of(lord).count(), 12);
        assert_eq!(rules.units.iter().filter(|(_, unit)| unit.lord == Some(lord)).count(), 1);
    }
}

#[test]
fn formations_differ_and_keep_their_places_apart_at_every_turn() {
    let rules = built_in();
    for facing in Facing::ALL {
        let turned =
            |formation: &Formation| formation.shape.places().iter().map(|&it| Shape::turned(it, facing)).collect();
        let shapes: BTreeSet<BTreeSet<Cell>> =
            rules.formations.iter().map(|(_, formation)| turned(formation)).collect();
        assert_eq!(shapes.len(), 10);
        assert!(shapes.iter().all(|shape| shape.len() == TROOP_SIZE && !shape.contains(&Cell::default())));
        assert_eq!(Shape::turned(Cell::new(0, 3), facing), facing.step().times(3));
        assert_eq!(Shape::turned(Cell::new(2, 0), facing), facing.turned(2).step().times(2));
    }
}

#[test]
fn every_formation_has_a_strength_and_a_weakness() {
    for (_, formation) in built_in().formations.iter() {
        let signs: BTreeSet<i32> = formation.bonus.terms().map(|(_, value)| value.signum()).collect();
        assert_eq!(signs.len(), 2, "{}", formation.id);
    }
}

#[test]
fn line_endings_blank_lines_and_case_change_nothing() {
    let untidy = Rules::parse(|file| Some(text(file)?.to_uppercase().replace('\n', "\r\n\r\n")));
    assert_eq!(untidy, Ok(built_in()));
}

#[test]
fn a_fault_in_the_rules_is_named_by_file_line_and_cause() {
    let cases = [
        ("units", "sight = 5", "sihgt = 5", Cause::UnknownKey),
        ("units", "size = 2", "size = 9", Cause::OutOfRange),
        ("units", "made_at = \"stable\"", "made_at = \"stabel\"", Cause::UnknownName),
        ("units", "made_at = \"stable\"", "made_at = 200", Cause::UnknownName),
        ("units", "class = \"bow\"", "class = \"wizard\"", Cause::BadValue),
        ("units", "id = \"spearmen\"", "id = \"swordsmen\"", Cause::Duplicate),
        ("buildings", "vital = true", "vital = \"yes\"", Cause::BadValue),
        ("buildings", "health = 250", "health = = 250", Cause::Syntax),
        ("buildings", "[[buildings]]\nid = \"farm\"\nsize = 2", "[[buildings]]\nid = \"farm\"", Cause::MissingKey),
        ("generals", "might = 97", "might = -1", Cause::OutOfRange),
        ("formations", "shape = [\n  \"*\"", "shape = [\n  \"x\"", Cause::BadValue),
        ("match", "trickle_seconds = 5", "trickle_seconds = 0", Cause::OutOfRange),
    ];
    for (name, good, bad, cause) in cases {
        let spoilt = format!("data/rules/{name}.toml");
        let line = text(&spoilt).unwrap().split(good).next().unwrap().matches('\n').count() as u32 + 1;
        let read = |file: &str| text(file).map(|text| if file == spoilt { text.replacen(good, bad, 1) } else { text });
        let problem = Rules::parse(read).unwrap_err();
        assert_eq!((&problem.file, problem.line, problem.cause), (&spoilt, line, cause), "{problem}");
    }
    assert_eq!(Rules::parse(|_| None::<&str>).unwrap_err().cause, Cause::MissingFile);
    assert_eq!(Rules::parse(|_| Some("#".repeat(1 << 20))).unwrap_err().cause, Cause::TooLarge);
}

fn sample_map() -> String {
    let header = "# A test.\nlight = dusk\nwind = east north\nstart = 10 10\nstart = 50 50\nvillage = 14 10\n\
        mine = 10 14\nunit = 20 20 0 archers\nbuilding = 40 40 1 tower\ngeneral = 21 20 0 cao-cao\n\n[terrain]\n";
    let first = format!("{:.<64}\n", "drsmfb~t^c");
    header.to_owned() + &first + &format!("{:.<64}\n", "").repeat(63)
}

#[test]
fn a_map_is_written_as_it_was_read() {
    let rules = built_in();
    let map = Map::parse("test", &sample_map(), &rules).unwrap();
    assert_eq!((map.seats(), map.light, map.terrain[Cell::new(6, 0)]), (2, Light::Dusk, Terrain::Water));
    assert_eq!(map.to_text(&rules), sample_map());
    let untidy = sample_map().to_uppercase().replace('\n', " \r\n\r\n").replace("A TEST", "A test");
    assert_eq!(Map::parse("test", &untidy, &rules), Ok(map));
}

#[test]
fn a_fault_in_a_map_is_named_by_line_and_cause() {
    let (rules, grass) = (built_in(), format!("{:.<64}\n", ""));
    let ridge = format!("{}{:^<64}\n", grass.repeat(30), "");
    let cases = [
        ("light = dusk", "light dusk", 2, Cause::Syntax),
        ("light = dusk", "lihgt = dusk", 2, Cause::UnknownKey),
        ("wind = east north", "light = day", 3, Cause::Duplicate),
        ("east north", "east up", 3, Cause::BadValue),
        ("start = 10 10", "start = 10", 4, Cause::BadValue),
        ("start = 50 50", "start = 63 50", 5, Cause::OffMap),
        ("start = 50 50", "start = 8 2", 5, Cause::Blocked),
        (&grass.repeat(31), &ridge, 5, Cause::Unreachable),
        ("village = 14 10", "village = 11 11", 6, Cause::Blocked),
        ("0 archers", "0 warship", 8, Cause::Blocked),
        ("0 archers", "0 wizards", 8, Cause::UnknownName),
        ("1 tower", "2 tower", 9, Cause::OutOfRange),
        ("drsm", "drs?", 13, Cause::UnknownTerrain),
        (&grass, "...\n", 14, Cause::RaggedRow),
        (&grass, "", 12, Cause::OutOfRange),
    ];
    for (good, bad, line, cause) in cases {
        let problem = Map::parse("test", &sample_map().replacen(good, bad, 1), &rules).unwrap_err();
        assert_eq!((problem.line, problem.cause), (line, cause), "{problem}");
    }
    assert_eq!(Map::parse("test", "", &rules).unwrap_err().cause, Cause::MissingKey);
    assert_eq!(Map::parse("test", &".".repeat(1 << 20), &rules).unwrap_err().cause, Cause::TooLarge);
}

#[test]
fn spoilt_rules_load_or_point_at_a_real_line() {
    proptest!(seeded(300), |(spoilt in prop::sample::select(&Rules::FILES[..]), line: prop::sample::Index, column: prop::sample::Index, letter in spoilers())| {
        let read = |file: &str| text(file).map(|text| if file == spoilt { mutate(&text, line, column, letter) } else { text });
        if let Err(problem) = Rules::parse(read) {
            prop_assert!((1..=read(&problem.file).unwrap().lines().count() + 1).contains(&(problem.line as usize)));
        }
    });
}

#[test]
fn a_spoilt_map_is_refused_or_survives_being_written() {
    let rules = built_in();
    let (header, rows) =
        sample_map().split_once("drsm").map(|(header, rows)| (header.to_owned(), rows.to_owned())).unwrap();
    proptest!(seeded(500), |(line: prop::sample::Index, column: prop::sample::Index, letter in spoilers())| {
        let text = format!("{}\ndrsm{rows}", mutate(&header, line, column, letter));
        match Map::parse("test", &text, &rules) {
            Ok(map) => prop_assert_eq!(Map::parse("test", &map.to_text(&rules), &rules), Ok(map)),
            Err(problem) => prop_assert!((1..=text.lines().count()).contains(&(problem.line as usize))),
        }
    });
}
