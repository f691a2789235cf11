//! Names, lists and pruning.

use std::fs;

use chronicle::{Name, Report, Series, Shelf, View};

use crate::matches::*;

#[test]
fn any_name_is_one_file_in_the_folder_and_is_listed_as_given() {
    let home = tempfile::tempdir().unwrap();
    let (vault, referee) = (vault(&home.path().join("玩家 한글 é")), opening());
    let names = [
        "赤壁の戦い",
        "적벽 대전",
        "../../out",
        "/etc/x",
        "a\\b:c*?",
        "..",
        ".hidden",
        "CON",
        "com1.x",
        "100%41",
        "automatic",
    ];
    names.iter().for_each(|name| vault.save_as(name, save(&referee)));
    let listed = vault.list(Shelf::Saves);
    for name in names {
        let file = listed.iter().find(|file| file.name == Name::Given(name.into())).expect(name);
        let stem = file.path.file_name().unwrap().to_str().unwrap();
        assert!(file.label.is_ok() && file.path.parent() == Some(&home.path().join("玩家 한글 é/saves")));
        assert!(!stem.contains(['\\', ':', '*', '?']) && !["CON", "com", "."].iter().any(|it| stem.starts_with(it)));
    }
    assert!(vault.take_reports().iter().map(|report| matches!(report, Report::Saved)).eq(names.map(|_| true)));
}

#[test]
fn only_the_oldest_sound_automatic_files_are_pruned() {
    let home = tempfile::tempdir().unwrap();
    let (vault, start) = (vault(home.path()), opening());
    let record = || vault.record(save(&start)).finish(run(start.clone(), 1), View::default());
    record();
    vault.keep_replay(&vault.newest(Series::Recording).unwrap(), "recording-1").unwrap();
    fs::write(home.path().join("replays/automatic/recording-2.replay"), b"RCLFRPLY\x63\0\0\0").unwrap();
    fs::copy(vault.path(Shelf::Replays, "recording-1"), home.path().join("replays/automatic/mine.replay")).unwrap();
    (0..22).for_each(|_| record());
    (0..7).for_each(|_| vault.save_in(Series::Auto, save(&start)));
    vault.save_in(Series::Quick, save(&start));

    let holds = |shelf, wanted: Vec<Name>| {
        let names: Vec<_> = vault.list(shelf).into_iter().map(|file| file.name).collect();
        assert!(names.len() == wanted.len() && wanted.iter().all(|name| names.contains(name)), "{names:?}");
    };
    let recordings = [2].into_iter().chain(5..=24).map(|number| Name::Numbered(Series::Recording, number));
    holds(Shelf::Replays, recordings.chain(["recording-1", "mine"].map(|name| Name::Given(name.into()))).collect());
    let autosaves = (3..=7).map(|number| Name::Numbered(Series::Auto, number));
    holds(Shelf::Saves, autosaves.chain([Name::Numbered(Series::Quick, 1)]).collect());
}

#[test]
fn a_match_in_which_no_time_passed_leaves_nothing() {
    let home = tempfile::tempdir().unwrap();
    let vault = vault(home.path());
    vault.record(save(&opening())).finish(opening(), View::default());
    assert!(vault.list(Shelf::Replays).is_empty() && vault.abandoned().is_none());
}
