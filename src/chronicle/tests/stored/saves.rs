//! A loaded match is the match that was saved.

use chronicle::{Format, Save, View};
use referee::Match;
use rules::{Cell, Command, Eyes, Opening, Verb};

use crate::matches::*;

fn reloaded(referee: &Match) -> Match {
    Save::decode(&save_bytes(referee)).unwrap_or_else(|it| panic!("at tick {}: {it}", referee.battle().tick())).referee
}

fn reload_every(period: u32, mut kept: Match, ticks: u32) -> Match {
    let mut loaded = kept.clone();
    for _ in 0..ticks / period {
        (kept, loaded) = (run(kept, period), run(reloaded(&loaded), period));
        assert_eq!(kept.hash(), loaded.hash(), "at tick {}", kept.battle().tick());
    }
    // The hash leaves out the computer players' memory, and the stored form does not.
    let [one, other] = [&kept, &loaded].map(|it| cbor4ii::serde::to_vec(Vec::new(), it).unwrap());
    assert!(one == other);
    kept
}

#[test]
fn saving_and_loading_on_every_tick_of_a_fight_changes_nothing() {
    let fight = fight();
    assert!(reload_every(1, fight.clone(), 150).stats().kills > fight.stats().kills);
}

#[test]
#[ignore = "takes a minute or two"]
fn saving_and_loading_on_every_tick_of_a_whole_match_changes_nothing() {
    let start = begin("changban", Opening::Grand, &[HARD, rules::Controller::Human]);
    let length = run_until(start.clone(), |it| it.battle().outcome().is_some()).battle().tick();
    assert!(reload_every(1, start, length).battle().outcome().is_some());
}

#[test]
#[ignore = "takes a minute or two"]
fn no_moment_of_play_on_any_map_is_taken_for_impossible() {
    let maps = [("changban", 2), ("bowang", 2), ("red-cliffs", 4), ("huarong", 4), ("dongting", 4), ("jingzhou", 8)];
    for ((map, seats), opening) in maps.into_iter().flat_map(|map| [(map, Opening::Normal), (map, Opening::Grand)]) {
        let mut referee = begin(map, opening, &vec![HARD; seats]);
        while referee.battle().outcome().is_none() && referee.battle().tick() < 24_000 {
            referee = reloaded(&run(referee, 149));
        }
    }
}

#[test]
fn a_save_keeps_the_view_and_the_orders_given_while_paused() {
    let mut referee = opening();
    let workers: Vec<_> = referee.battle().eyes(PLAYER).own_units().map(|unit| unit.id).collect();
    referee.submit(PLAYER, Command::new(workers.clone(), Verb::Move, Cell::new(30, 30)));
    let view = View { groups: vec![Vec::new(), workers.clone()], selection: workers, ..View::at_home(&referee) };
    let bytes = Save { referee: referee.clone(), view: view.clone() }.encode(&label(&referee)).unwrap();
    let loaded = Save::decode(&bytes).unwrap();
    assert_eq!(loaded.view, view);
    let loaded = run(loaded.referee, 40);
    assert_eq!((loaded.hash(), loaded.commands()[0]), (run(referee, 40).hash(), 1));
}

#[test]
fn a_battle_of_800_units_is_saved_within_256_kb() {
    let more = "[scenario]\nregion = north 10 10 60 60\nevent = muster\ndo = reinforce 0 24 spearmen north -";
    let referee = run(with_scenario("jingzhou", more, Opening::Grand, &[HARD; 8]), 200);
    assert!(referee.battle().unit_count() >= 800);
    assert!(save_bytes(&referee).len() <= 256 << 10);
}

#[test]
fn a_small_file_is_read_by_a_later_version_that_has_more_fields() {
    #[derive(serde::Serialize)]
    struct Before {
        won: u8,
    }
    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct After {
        won: u8,
        #[serde(default)]
        medals: u8,
    }
    let (home, first) = (tempfile::tempdir().unwrap(), Format { tag: *b"TEST", version: 1, largest: 100 });
    let path = home.path().join("new folder/progress");
    first.write(&path, &Before { won: 3 }).unwrap();
    assert!(Format { largest: 8, ..first }.write(&path, &Before { won: 4 }).is_err());
    assert_eq!(Format { version: 2, ..first }.read::<After>(&path).unwrap(), After { won: 3, medals: 0 });
}
