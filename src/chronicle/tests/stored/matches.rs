//! Matches to store.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chronicle::{Label, Replay, Save, Series, Thumbnail, Vault, View};
use referee::{Doctrine, Match};
use rules::*;

pub const HARD: Controller = Controller::Computer(Level::Hard);
pub const PLAYER: Side = Side(0);

pub fn in_project(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file)
}

fn text(file: &str) -> Option<String> {
    std::fs::read_to_string(in_project(file)).ok()
}

pub fn begin(map: &str, opening: Opening, players: &[Controller]) -> Match {
    with_scenario(map, "", opening, players)
}

pub fn with_scenario(map: &str, scenario: &str, opening: Opening, players: &[Controller]) -> Match {
    let rules = Rules::parse(text).unwrap();
    let doctrine = Doctrine::parse(&text(Doctrine::FILE).unwrap(), &rules).unwrap();
    let source = text(&format!("data/maps/{map}.map")).unwrap();
    let map = Map::parse(map, &source.replace("[terrain]", &format!("{scenario}\n[terrain]")), &rules).unwrap();
    let setup = Setup { opening, ..Setup::skirmish(&rules, Arc::new(map), 7, players.iter().copied()) };
    Match::new(Arc::new(rules), Arc::new(doctrine), setup)
}

/// A human's few workers against the computer's.
pub fn opening() -> Match {
    begin("changban", Opening::Normal, &[Controller::Human, HARD])
}

#[track_caller]
pub fn run_until(mut referee: Match, has_come: impl Fn(&Match) -> bool) -> Match {
    while !has_come(&referee) {
        assert!(referee.battle().outcome().is_none() && referee.battle().tick() < 20_000, "it never came");
        referee.step();
    }
    referee
}

pub fn run(mut referee: Match, ticks: u32) -> Match {
    (0..ticks).for_each(|_| referee.step());
    referee
}

/// Two armies, with arrows in flight.
pub fn fight() -> Match {
    run_until(begin("changban", Opening::Grand, &[HARD; 2]), has_arrows_in_flight)
}

pub fn has_arrows_in_flight(referee: &Match) -> bool {
    referee.stats().kills > 0 && referee.battle().missiles().count() >= 3
}

/// What the player does at some ticks, which depends on the tick alone.
pub fn whim(referee: &Match) -> Option<Command> {
    let battle = referee.battle();
    let (eyes, mut dice) = (battle.eyes(PLAYER), Dice::new(battle.tick().into(), 0));
    let cell = Cell::new(dice.below(60) as i16, dice.below(60) as i16);
    battle.tick().is_multiple_of(37).then(|| Command::new(eyes.own_units().map(|it| it.id), Verb::Attack, cell))
}

pub fn label(referee: &Match) -> Label {
    Label::new(referee, Some("changban".to_owned()), Thumbnail(vec![7; Thumbnail::WIDTH * Thumbnail::HEIGHT]))
}

pub fn save(referee: &Match) -> Save {
    Save { referee: referee.clone(), view: View::at_home(referee) }
}

pub fn save_bytes(referee: &Match) -> Vec<u8> {
    save(referee).encode(&label(referee)).unwrap()
}

pub fn vault(home: &Path) -> Vault {
    Vault::new(home.into(), |referee, _| label(referee))
}

/// Plays on with the player's whims, as the battle screen does.
pub fn play(referee: &mut Match, recorder: &mut chronicle::Recorder, ticks: u32) {
    for _ in 0..ticks {
        if let Some(command) = whim(referee) {
            recorder.note(PLAYER, &command);
            referee.submit(PLAYER, command);
        }
        referee.step();
        recorder.follow(referee);
    }
}

/// The same with no recorder.
pub fn play_to(mut referee: Match, tick: u32) -> Match {
    while referee.battle().tick() < tick {
        whim(&referee).into_iter().for_each(|command| referee.submit(PLAYER, command));
        referee.step();
    }
    referee
}

/// The replay's file, and the match as it ended.
pub fn record(mut referee: Match, ticks: u32) -> (Vec<u8>, Match) {
    let home = tempfile::tempdir().unwrap();
    let vault = vault(home.path());
    let mut recorder = vault.record(save(&referee));
    play(&mut referee, &mut recorder, ticks);
    recorder.finish(referee.clone(), View::default());
    (std::fs::read(vault.newest(Series::Recording).unwrap()).unwrap(), referee)
}

pub fn play_through(replay: Replay) -> chronicle::Playback {
    let mut playback = chronicle::Playback::new(replay);
    while !playback.is_over() {
        playback.step();
    }
    playback
}
