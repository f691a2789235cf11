//! Real processes that are killed, or panic. Each is this test program, running one of the ignored tests below.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use chronicle::{Replay, Report, Save, Shelf};
use rules::Dice;

use crate::matches::*;

const HOME: &str = "CHRONICLE_TEST_HOME";
const SAVED: &str = "saved at ";
const PANIC_TICK: u32 = 111;

fn child(test: &str, home: &Path) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--ignored", "--nocapture", "--exact", &format!("kills::{test}")]).env(HOME, home);
    command
}

#[test]
#[ignore = "a child of the test of kills"]
fn saves_until_it_is_killed() {
    let Some(home) = env::var_os(HOME).map(PathBuf::from) else { return };
    let vault = vault(&home);
    let mut referee = Save::read(&vault.path(Shelf::Saves, "only")).unwrap().referee;
    let mut recorder = vault.record(save(&referee));
    loop {
        vault.save_as("only", save(&referee));
        vault.wait();
        assert!(matches!(vault.take_reports()[..], [Report::Saved]));
        println!("\n{SAVED}{}", referee.battle().tick());
        play(&mut referee, &mut recorder, 10);
    }
}

#[test]
fn two_hundred_kills_while_saving_lose_nothing() {
    let home = tempfile::tempdir().unwrap();
    let (vault, mut dice, mut straight) = (vault(home.path()), Dice::new(1, 0), opening());
    vault.save_as("only", save(&straight));
    vault.wait();
    for _ in 0..200 {
        let mut saver = child("saves_until_it_is_killed", home.path()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(saver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut saved = lines.filter_map(|line| line.strip_prefix(SAVED)?.parse::<u32>().ok());
        let first = saved.next().unwrap();
        thread::sleep(Duration::from_micros(dice.below(15_000).into()));
        saver.kill().and_then(|()| saver.wait()).unwrap();

        let loaded = Save::read(&vault.path(Shelf::Saves, "only")).unwrap().referee;
        let recovered = vault.abandoned().unwrap().save.referee;
        let (tick, recovered_tick) = (loaded.battle().tick(), recovered.battle().tick());
        assert!(tick >= saved.last().unwrap_or(first) && recovered_tick + 40 > tick);
        assert_eq!(recovered.hash(), play_to(straight.clone(), recovered_tick).hash());
        straight = play_to(straight, tick);
        assert_eq!(loaded.hash(), straight.hash());
        std::fs::remove_dir_all(home.path().join("recovery")).unwrap();
    }
    assert!(straight.battle().tick() > 0 && vault.list(Shelf::Saves).len() == 1);
}

#[test]
#[ignore = "a child of the test of panics"]
fn panics_in_the_middle_of_a_turn() {
    let Some(home) = env::var_os(HOME).map(PathBuf::from) else { return };
    let (vault, mut referee) = (vault(&home), opening());
    vault.catch_panics();
    let mut recorder = vault.record(save(&referee));
    play(&mut referee, &mut recorder, PANIC_TICK);
    recorder.note(PLAYER, &whim(&referee).unwrap());
    panic!("a planted fault");
}

#[test]
fn a_panic_leaves_a_replay_that_runs_into_it_and_a_game_that_stops_short() {
    let home = tempfile::tempdir().unwrap();
    let ended = child("panics_in_the_middle_of_a_turn", home.path()).output().unwrap();
    let abandoned = vault(home.path()).abandoned().unwrap();
    assert_eq!(abandoned.save.referee.hash(), play_to(opening(), PANIC_TICK).hash());

    let crash = abandoned.crash.unwrap();
    assert!(!ended.status.success() && String::from_utf8_lossy(&ended.stderr).contains(crash.to_str().unwrap()));
    assert_eq!(crash.parent().unwrap().read_dir().unwrap().count(), 1);
    let playback = play_through(Replay::read(&crash).unwrap());
    assert!(playback.replay().label.panic.as_ref().unwrap().contains("a planted fault"));
    assert_eq!(playback.referee().hash(), play_to(opening(), PANIC_TICK + 1).hash());
}
