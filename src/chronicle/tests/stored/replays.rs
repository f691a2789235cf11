//! Recording, playing back, seeking and recovering.

use std::fs;

use cbor4ii::core::Value;
use chronicle::{Playback, Replay, Report, Save, Series, Shelf, View};
use rules::{Command, Controller, Object, Opening, Verb};

use crate::matches::*;
use crate::parts::{Parts, at};

#[test]
fn a_replay_plays_out_as_the_match_did_and_seeks_to_any_tick() {
    let (bytes, ended) = record(opening(), 2500);
    let mut playback = play_through(Replay::decode(bytes).unwrap());
    assert_eq!((playback.drift(), playback.referee().hash()), (None, ended.hash()));
    assert!(playback.referee().commands()[0] > 60);
    let mut straight = opening();
    let hashes = [0, 1, 1199, 1200, 1237, 2500].map(|tick| {
        straight = play_to(straight.clone(), tick);
        (tick, straight.hash())
    });
    for (tick, hash) in [4, 0, 1, 3, 5, 2].map(|index| hashes[index]) {
        playback.seek(tick);
        assert_eq!((playback.tick(), playback.referee().hash()), (tick, hash));
    }
}

#[test]
fn a_surrender_ends_the_replay_as_it_ended_the_match() {
    let home = tempfile::tempdir().unwrap();
    let (vault, mut referee) = (vault(home.path()), opening());
    let mut recorder = vault.record(save(&referee));
    play(&mut referee, &mut recorder, 40);
    let surrender = Command::new([], Verb::Resign, Object::None);
    recorder.note(PLAYER, &surrender);
    referee.submit(PLAYER, surrender);
    play(&mut referee, &mut recorder, 80);
    recorder.finish(referee.clone(), View::default());
    let replayed = play_through(Replay::read(&vault.newest(Series::Recording).unwrap()).unwrap());
    assert!(referee.battle().outcome().is_some());
    assert_eq!((replayed.drift(), replayed.referee().hash()), (None, referee.hash()));
}

#[test]
fn restarting_three_times_with_arrows_in_flight_gives_the_same_hash() {
    let start = begin("changban", Opening::Grand, &[Controller::Human, HARD]);
    let mut playback = Playback::new(Replay::decode(record(start.clone(), 1150).0).unwrap());
    for _ in 0..3 {
        while playback.referee().battle().missiles().next().is_none() {
            assert!(!playback.is_over());
            playback.step();
        }
        playback.seek(0);
    }
    playback.seek(1149);
    assert_eq!((playback.drift(), playback.referee().hash()), (None, play_to(start, 1149).hash()));
}

#[test]
fn a_simulation_that_plays_differently_is_picked_up_at_each_snapshot() {
    // To this build, commands that it does not get are as other rules would be.
    let (bytes, ended) = record(opening(), 2500);
    let replay = Replay::decode(Parts::of(&bytes).edited(b'T', |commands| *commands = Value::Array(Vec::new())));
    let mut playback = Playback::new(replay.unwrap());
    let leaps: Vec<_> = (1..=2500).filter(|_| playback.step()).collect();
    assert_eq!((leaps, playback.drift()), (vec![1200, 2400, 2500], Some(1200)));
    assert_eq!(playback.referee().hash(), ended.hash());
}

#[test]
fn winding_shows_the_match_where_it_was_until_it_arrives() {
    let mut playback = Playback::new(Replay::decode(record(opening(), 1500).0).unwrap());
    assert!((0..3).all(|_| !playback.wind(900, 100)), "the player may think again on the way");
    let parts = std::iter::from_fn(|| (!playback.wind(1450, 100)).then(|| playback.tick()));
    assert_eq!(parts.collect::<Vec<_>>(), [0; 3]);
    assert_eq!(playback.referee().hash(), play_to(opening(), 1450).hash());
}

#[test]
fn a_replay_that_would_run_for_ever_is_refused() {
    let mut endless = Parts::of(&record(opening(), 50).0);
    endless.chunks.last_mut().unwrap().tick = u32::MAX;
    assert!(Replay::decode(endless.join()).err().unwrap().to_string().contains("out of its time"));
}

#[test]
fn a_replay_ends_where_it_would_change_its_map() {
    let mut spliced = Parts::of(&record(opening(), 1300).0);
    let second = spliced.chunks.iter_mut().filter(|chunk| chunk.kind == b'S').nth(1).unwrap();
    let mut snapshot = second.value();
    *at(&mut snapshot, "battle.setup.map.light") = Value::Text("Night".into());
    second.set(&snapshot);
    let [played, sought] = [(); 2].map(|()| Replay::decode(spliced.join()).unwrap());
    let mut sought = Playback::new(sought);
    sought.seek(1250);
    for playback in [play_through(played), sought] {
        assert!(playback.is_over() && playback.damage().unwrap().to_string().contains("two matches"));
        assert_eq!(playback.referee().hash(), play_to(opening(), 1200).hash());
    }
}

#[test]
fn a_journal_torn_anywhere_gives_back_all_that_came_before_the_tear() {
    let home = tempfile::tempdir().unwrap();
    let (vault, mut referee) = (vault(home.path()), opening());
    let mut recorder = vault.record(save(&referee));
    play(&mut referee, &mut recorder, 1339);
    assert!(vault.abandoned().is_none(), "a running game's journal is its own");
    drop(recorder);
    let journal = fs::read_dir(home.path().join("recovery")).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read(&journal).unwrap();
    // A power cut may leave a short file, or one that ends in zeros.
    let zeroed = [&whole[..whole.len() - 3], &[0; 4096]].concat();
    for (bytes, tick) in [(&whole[..], 1320), (&whole[..whole.len() - 1000], 1200), (&zeroed, 1280)] {
        fs::write(&journal, bytes).unwrap();
        assert_eq!(vault.abandoned().unwrap().save.referee.hash(), play_to(opening(), tick).hash(), "{tick}");
    }

    vault.retire(vault.abandoned().unwrap());
    assert!(vault.abandoned().is_none() && vault.take_reports().is_empty());
    let kept = Save::read(&vault.newest(Series::Recovered).unwrap()).unwrap().referee;
    let replayed = play_through(Replay::read(&vault.newest(Series::Recording).unwrap()).unwrap());
    assert_eq!((replayed.tick(), replayed.drift(), replayed.referee().hash()), (1280, None, kept.hash()));
}

#[test]
fn a_recording_that_cannot_be_written_is_reported_once_and_catches_up() {
    let home = tempfile::tempdir().unwrap();
    let (vault, mut referee, obstacle) = (vault(home.path()), opening(), home.path().join("recovery"));
    fs::write(&obstacle, "").unwrap();
    let mut recorder = vault.record(save(&referee));
    play(&mut referee, &mut recorder, 200);
    vault.wait();
    assert!(matches!(vault.take_reports()[..], [Report::NotKept(_)]));
    fs::remove_file(obstacle).unwrap();
    play(&mut referee, &mut recorder, 50);
    recorder.finish(referee, View::default());
    let replayed = play_through(Replay::read(&vault.list(Shelf::Replays)[0].path).unwrap());
    assert_eq!((replayed.replay().first_tick(), replayed.tick(), replayed.drift()), (0, 250, None));
}
