//! The commands, and how they refuse.

use std::fs;

use serde_json::Value;
use tempfile::tempdir;

use crate::player::library;
use crate::program::{output_of, refusal_of};

#[test]
fn a_simulation_ends_with_a_winner_and_repeats_exactly() {
    let home = tempdir().unwrap();
    let simulate =
        |seed: u32| output_of(home.path(), &format!("simulate --map Changban --players hard,EASY --seed {seed}"));
    let [first, again, other] = [7, 7, 8].map(simulate);
    assert_eq!(first, again);
    let [first, other] = [first, other].map(|line| serde_json::from_str::<Value>(&line).unwrap());
    assert!(first["winner"].is_u64() && other["winner"].is_u64() && first["hash"] != other["hash"]);
    assert!(first["stats"]["kills"].as_u64() > Some(0) && first["commands"].as_array().unwrap().len() == 2);
}

#[test]
fn a_simulation_stops_at_the_tick_asked_for() {
    let line = output_of(tempdir().unwrap().path(), "simulate --map jingzhou --players easy,normal,hard --ticks 90");
    let summary: Value = serde_json::from_str(&line).unwrap();
    assert_eq!((summary["tick"].as_u64(), &summary["winner"]), (Some(90), &Value::Null));
}

#[test]
fn lists_put_the_name_first() {
    let home = tempdir().unwrap();
    for (what, wanted) in
        [("maps", ["changban", "red-cliffs", "jingzhou"]), ("screens", ["title", "options", "battle"])]
    {
        let listing = output_of(home.path(), &format!("list {what} --lang ko"));
        assert!(
            wanted.iter().all(|name| listing.lines().any(|line| line.split(' ').next() == Some(name))),
            "{listing}"
        );
    }
}

#[test]
fn a_shot_is_an_indexed_picture_and_the_same_each_time() {
    let home = tempdir().unwrap();
    let shoot = |language: &str| {
        output_of(home.path(), &format!("shot battle --out 赤壁.png --lang {language}"));
        fs::read(home.path().join("赤壁.png")).unwrap()
    };
    let [first, again, other] = ["ja", "ja", "en"].map(shoot);
    assert!(first == again && first != other);
    let reader = png::Decoder::new(std::io::Cursor::new(first)).read_info().unwrap();
    assert_eq!((reader.info().size(), reader.info().color_type), ((640, 480), png::ColorType::Indexed));
}

#[test]
fn the_built_in_data_passes_its_check() {
    assert!(output_of(tempdir().unwrap().path(), "check").contains("no faults"));
}

#[test]
fn a_broken_file_is_named_with_its_line_and_cause() {
    let home = tempdir().unwrap();
    let cases = [
        ("data/maps/changban.map", "river.map", "light", "lihgt"),
        ("data/rules/units.toml", "units.toml", "speed", "sped"),
        ("data/layouts/title.toml", "title.toml", "\"options\"", "\"opshuns\""),
    ];
    for (entry, file, good, bad) in cases {
        let text = library().files.text(entry).unwrap();
        let line = text.lines().position(|line| !line.starts_with('#') && line.contains(good)).unwrap();
        let spoil =
            |(index, text): (usize, &str)| if index == line { text.replacen(good, bad, 1) } else { text.to_owned() };
        fs::write(home.path().join(file), text.lines().enumerate().map(spoil).collect::<Vec<_>>().join("\r\n"))
            .unwrap();
        let complaint = refusal_of(home.path(), &format!("check {file}"), 1);
        assert!(
            complaint.contains(&format!("{file}:{}: ", line + 1)) && complaint.contains(bad.trim_matches('"')),
            "{complaint}"
        );
    }
}

#[test]
fn a_map_saved_by_notepad_plays_the_same() {
    let home = tempdir().unwrap();
    let text = format!("\u{feff}{}", library().files.text("data/maps/changban.map").unwrap().replace('\n', "\r\n"));
    fs::write(home.path().join("bom.map"), &text).unwrap();
    fs::write(home.path().join("wide.map"), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    let simulate = |map: &str| output_of(home.path(), &format!("simulate --map {map} --players easy,easy --ticks 200"));
    assert_eq!([simulate("bom.map"), simulate("wide.map")], [simulate("changban"), simulate("changban")]);
}

#[test]
fn mistakes_of_usage_exit_with_two_and_refusals_with_one() {
    let home = tempdir().unwrap();
    for (line, code, named) in [
        ("--lang klingon list maps", 2, "klingon"),
        ("--scale 0", 2, "--scale"),
        ("shot attic --out x.png", 2, "attic"),
        ("simulate --map changban --players hard,brutal", 2, "brutal"),
        ("simulate --map changban --players hard", 2, "--players"),
        ("simulate --map changban --players hard,easy,easy", 1, "2 seats"),
        ("simulate --map atlantis --players hard,easy", 1, "atlantis"),
        ("shot title --out no/such/folder.png", 1, "folder.png"),
        ("--mod nowhere list maps", 1, "nowhere"),
    ] {
        assert!(refusal_of(home.path(), line, code).contains(named), "{line}");
    }
}

/// Elsewhere a display cannot be taken away by the environment.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_game_names_what_works_without_one() {
    let home = tempdir().unwrap();
    let ran = crate::program::redcliffs_in(home.path()).env("SDL_VIDEODRIVER", "x11").output().unwrap();
    let complaint = String::from_utf8_lossy(&ran.stderr);
    assert!(
        ran.status.code() == Some(1) && complaint.contains("no display") && complaint.contains("simulate"),
        "{complaint}"
    );
}
