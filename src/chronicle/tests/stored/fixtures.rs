//! `tests/stored` keeps one file of each version of each format, and every later release must read them all.

use std::fs;
use std::path::PathBuf;

use chronicle::{Replay, Save};
use rules::{Controller, Opening};

use crate::matches::*;

const REPLAY_TICKS: u32 = 1300;

fn fixture(version: u32, extension: &str) -> PathBuf {
    in_project(&format!("tests/stored/version-{version}.{extension}"))
}

#[test]
fn a_save_of_every_version_loads_and_plays_on() {
    for version in 1..=Save::FORMAT.version {
        let loaded = Save::read(&fixture(version, "save")).unwrap().referee;
        assert!(has_arrows_in_flight(&loaded));
        let later = run(loaded.clone(), 400);
        assert!(later.stats().kills > loaded.stats().kills);
        assert_eq!(later.battle().audit(), Ok(()));
    }
}

#[test]
fn a_replay_of_every_version_plays_through() {
    for version in 1..=Replay::FORMAT.version {
        let playback = play_through(Replay::read(&fixture(version, "replay")).unwrap());
        let referee = playback.referee();
        assert!(referee.battle().tick() == REPLAY_TICKS && referee.commands()[0] > 0 && referee.stats().kills > 0);
    }
}

#[test]
#[ignore = "writes to the source folder; a file that exists is never replaced"]
fn write_the_fixtures_of_a_new_version() {
    let replay = record(begin("changban", Opening::Grand, &[Controller::Human, HARD]), REPLAY_TICKS).0;
    let files = [
        (fixture(Save::FORMAT.version, "save"), save_bytes(&fight())),
        (fixture(Replay::FORMAT.version, "replay"), replay),
    ];
    files.iter().filter(|(path, _)| !path.exists()).for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
}
