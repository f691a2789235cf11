//! Whole matches, turn by turn.

#[path = "../../../battle/tests/play/chance.rs"]
mod chance;
mod endurance;
mod opponent;
mod watch;

use std::sync::Arc;

use referee::{Doctrine, Match};
use rules::*;

fn text(file: &str) -> Option<String> {
    std::fs::read_to_string(format!("{}/../../{file}", env!("CARGO_MANIFEST_DIR"))).ok()
}

fn tables() -> (Arc<Rules>, Arc<Doctrine>) {
    let rules = Rules::parse(text).unwrap();
    let doctrine = Doctrine::parse(&text(Doctrine::FILE).unwrap(), &rules).unwrap();
    (Arc::new(rules), Arc::new(doctrine))
}

fn begin(map: &str, seed: u64, opening: Opening, players: &[Controller]) -> Match {
    let (rules, doctrine) = tables();
    let map = Map::parse(map, &text(&format!("data/maps/{map}.map")).unwrap(), &rules).unwrap();
    let setup = Setup { opening, ..Setup::skirmish(&rules, Arc::new(map), seed, players.iter().copied()) };
    Match::new(rules, doctrine, setup)
}

const HARD: Controller = Controller::Computer(Level::Hard);

#[test]
fn a_match_that_is_saved_and_loaded_plays_on_the_same() {
    let mut kept = begin("red-cliffs", 3, Opening::Grand, &[HARD; 4]);
    let mut loaded = kept.clone();
    for _ in 0..25 {
        for _ in 0..251 {
            kept.step();
            loaded.step();
        }
        loaded = postcard::from_bytes(&postcard::to_allocvec(&loaded).unwrap()).unwrap();
        assert_eq!(kept.hash(), loaded.hash(), "at tick {}", kept.battle().tick());
        assert_eq!(kept.battle().audit(), Ok(()));
    }
    assert!(kept.stats().kills > 0 && kept.stats() == loaded.stats());
}

#[test]
fn the_hash_follows_the_state_and_not_the_order_in_which_seats_are_heard() {
    let [first, second, idle] = [&[0, 1][..], &[1, 0], &[]].map(|seats| {
        let mut referee = begin("changban", 1, Opening::Normal, &[Controller::Human; 2]);
        for side in seats.iter().map(|&seat| Side(seat)) {
            let workers: Vec<Id> = referee.battle().eyes(side).own_units().map(|unit| unit.id).collect();
            referee.submit(side, Command::new(workers, Verb::Move, Cell::new(32, 32)));
        }
        referee.step();
        referee.hash()
    });
    assert!(first == second && first != idle);
}

#[test]
fn commands_are_counted_and_refusals_returned() {
    let mut referee = begin("changban", 1, Opening::Normal, &[Controller::Human; 2]);
    let theirs: Vec<Id> = referee.battle().eyes(Side(1)).own_units().map(|unit| unit.id).collect();
    for seat in [0, 1, 200] {
        referee.submit(Side(seat), Command::new(theirs.clone(), Verb::Hold, Object::None));
    }
    referee.step();
    assert_eq!(referee.refusals(), [(Side(0), Refusal::NoSubject), (Side(200), Refusal::Over)]);
    assert_eq!(referee.commands()[..2], [0, 1]);
    referee.step();
    assert!(referee.refusals().is_empty());
}

#[test]
fn empty_seats_are_left_out_and_allies_share_sight_and_victory() {
    let seated = begin("huarong", 1, Opening::Normal, &[Controller::Human; 4]);
    let mut setup = seated.battle().setup().clone();
    setup.seats[0] = None;
    setup.seats[3].as_mut().unwrap().team = 2;
    let (rules, doctrine) = tables();
    let mut referee = Match::new(rules, doctrine, setup);
    let sees = |side, seat| referee.battle().sight(Side(side), referee.battle().setup().map.start(Side(seat)).unwrap());
    assert_eq!([sees(3, 2), sees(3, 1)], [Sight::Seen, Sight::Unexplored]);
    for (seat, outcome) in [(2, None), (1, Some(Outcome { winner: Some(Side(2)), on_points: false }))] {
        referee.submit(Side(seat), Command::new([], Verb::Resign, Object::None));
        referee.step();
        assert_eq!(referee.battle().outcome(), outcome);
    }
}
