//! What a player hears in the menus and in battle.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use ::sound::{Cue, Ear, Effect, Effects, Shelf};
use display::Battlefield;
use engine::{Input, Key};
use formats::Files;
use library::Library;
use panel::places::FIELD;
use referee::Match;
use rules::{Cell, Controller, Event, Happening, Setup, Side};
use screens::{Game, Home, Launch, Route};
use strum::VariantArray;

use super::{Frame, STEPS, Tape, cents_from, level, peak, record, sine, wave_file};
use crate::player::{Player, library};

fn listen(player: &mut Player, act: impl FnOnce(&mut Player) -> &mut Player) -> Vec<Frame> {
    player.host.tape.recording = Some(Vec::new());
    act(player).host.tape.recording.take().unwrap()
}

fn write(path: &Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// With a folder that is both its home and its mod.
fn started_in(folder: &Path, settings: &str) -> Player {
    write(&folder.join("settings.toml"), format!("[sound]\n{settings}").as_bytes());
    let library = Library { files: Files::with_mod(content::archive(), folder).unwrap() };
    Player::new(Game::new(library, Launch { home: Some(Home::at(folder)), ..Launch::default() }).unwrap(), Route::Title)
}

fn is_a_tone_of(frames: &[Frame], hertz: f64) -> bool {
    super::strength(frames, hertz) > 1e3 * super::strength(frames, hertz * 1.5) && cents_from(frames, hertz).abs() <= 3
}

#[test]
fn with_no_device_or_a_lost_one_play_goes_on_after_one_notice() {
    let mut player = Player::at_title(None);
    assert!(!player.sees("sound.lost") && player.send(Input::SoundLost).sees("sound.lost"));
    assert!(!player.choose("title.skirmish").send(Input::SoundLost).sees("sound.lost"));
    assert!(!player.choose("skirmish.start").wait(1.5).sees("sound.lost") && player.reads("0:01"));

    let mut player = Player::in_battle();
    assert!(player.send(Input::SoundLost).wait(0.3).sees("sound.lost"));
    assert!(listen(&mut player, |player| player.press(Key::H).wait(8.0)).is_empty());
    assert!(!player.sees("sound.lost") && player.reads("0:09"));
}

#[test]
fn a_minimised_game_is_silent_and_goes_on_where_it_was() {
    let [mut left, mut stayed] = [(); 2].map(|()| Player::at_title(None));
    left.wait(20.0);
    stayed.wait(20.02);
    assert!(
        listen(&mut left, |player| player.send(Input::Visible(false)).wait(30.0).send(Input::Visible(true))).len()
            <= 882
    );
    let [left, stayed] = [&mut left, &mut stayed].map(|player| level(&listen(player, |player| player.wait(3.0)), 0));
    assert!(left > -40.0 && (left - stayed).abs() < 1.0, "{left} {stayed}");
}

#[test]
fn buttons_and_orders_are_heard_at_their_own_volume() {
    let home = tempfile::tempdir().unwrap();
    let mut player = started_in(home.path(), "music = 0");
    assert_eq!(peak(&listen(&mut player, |player| player.wait(1.0))), 0);
    assert!(peak(&listen(&mut player, |player| player.choose("title.skirmish"))) > 2000);
    player.choose("skirmish.start").wait(0.4).press(Key::P).wait(3.0);
    assert_eq!(peak(&listen(&mut player, |player| player.wait(0.5)).split_off(100)), 0);
    assert!(peak(&listen(&mut player, |player| player.press(Key::H))) > 1000);

    let mut player = started_in(home.path(), "music = 0\neffects = 0");
    assert_eq!(peak(&listen(&mut player, |player| player.choose("title.skirmish"))), 0);
}

#[test]
fn tracks_are_chosen_in_the_options_and_the_choice_is_kept() {
    let home = tempfile::tempdir().unwrap();
    write(&home.path().join("tracks/Track 01.WAV"), &wave_file(&sine(1000.0, 8000, 1.0), 8000));
    write(&home.path().join("tracks/2.ogg"), STEPS);
    let mut player = started_in(home.path(), "");
    player.choose("options.heading").choose("sound.heading").choose("sound.synthesiser").choose("sound.tracks");
    assert!(is_a_tone_of(&listen(player.wait(2.0), |player| player.wait(0.3)), 1000.0));
    player.click_text("01  The River Runs East").click_text("02  The Host from the North");
    assert!(is_a_tone_of(&listen(player.wait(2.1), |player| player.wait(0.3)), 400.0));
    player.choose("button.back");
    assert!(fs::read_to_string(home.path().join("settings.toml")).unwrap().contains("source = \"tracks\""));
}

#[test]
fn a_mod_replaces_sounds_and_music_and_a_broken_one_is_told_of_once() {
    let home = tempfile::tempdir().unwrap();
    write(&home.path().join("Music/Title.ogg"), STEPS);
    write(&home.path().join("sounds/click.wav"), &wave_file(&sine(2000.0, 8000, 1.0), 8000));
    let mut player = started_in(home.path(), "");
    assert!(is_a_tone_of(&listen(&mut player, |player| player.wait(0.3)), 300.0));
    assert!(is_a_tone_of(&listen(player.choose("options.heading"), |player| player.wait(0.3)), 2000.0));

    write(&home.path().join("Music/Title.ogg"), b"words");
    let mut player = started_in(home.path(), "");
    assert!(player.reads("This sound cannot be played"));
    assert!(level(&listen(&mut player, |player| player.wait(2.0)), 0) > -40.0, "the built-in piece plays instead");
    assert!(!player.choose("button.ok").choose("options.heading").sees("fault.heading"));
}

#[test]
fn a_happening_is_heard_from_its_side_fainter_far_off_and_not_under_the_shroud() {
    let library = library();
    let rules = library.rules().unwrap();
    let map = library.map("changban".as_ref(), &rules).unwrap();
    let [home, abroad] = [Side(0), Side(1)].map(|side| map.start(side).unwrap());
    let setup = Setup::skirmish(&rules, map, 1, [Controller::Human; 2]);
    let referee = Match::new(rules.clone(), library.doctrine(&rules).unwrap(), setup);
    let hear = |listener, view: Cell, across: i16| {
        let mut field = Battlefield::new(&library.files, referee.battle(), FIELD, listener).unwrap();
        field.centre_on(view.centre());
        let middle = field.focus().cell();
        let event = Event { side: None, cell: Cell::new(middle.x + across, middle.y - across), what: Happening::Burst };
        let mut ear = Ear::default();
        ear.observe(referee.battle(), &[event], &field, listener);
        ear.take_cues().first().map(|cue| (cue.loudness, cue.pan))
    };
    let [near, left, right] = [0, -4, 7].map(|across| hear(None, abroad, across).unwrap());
    assert!(near.0 == 1.0 && near.1.abs() < 0.1 && left.1 < -0.4 && right.1 > 0.6 && right.0 < left.0 && left.0 < 1.0);
    assert_eq!(hear(None, abroad, 12), None);
    assert_eq!(hear(Some(Side(0)), abroad, 0), None);
    assert!(hear(Some(Side(0)), home, 0).is_some());
}

#[test]
fn everything_at_once_is_thinned_out_and_does_not_clip() {
    let tape = &mut Tape::default();
    let effects = Effects::new(tape.mixer.clone(), Rc::new(Shelf::new(&library().files).unwrap()));
    tape.mixer.set_volume(media::Bus::Effects, 1.5);
    assert!(effects.play(Effect::Sword) && !effects.play(Effect::Sword));
    for _ in 0..60 {
        Effect::VARIANTS.iter().for_each(|&effect| _ = effects.play(Cue { effect, loudness: 1.0, pan: -0.8 }));
        assert!(tape.mixer.playing().len() <= 16 && peak(&record(tape, 0.05)) < 29_000);
    }
}

#[test]
fn a_blow_never_sounds_the_same_twice_running() {
    let tape = &mut Tape::default();
    let effects = Effects::new(tape.mixer.clone(), Rc::new(Shelf::new(&library().files).unwrap()));
    let blows: Vec<_> = (0..8).map(|_| (effects.play(Effect::Sword), record(tape, 1.0))).collect();
    assert!(blows.windows(2).all(|pair| pair[0].0 && pair[0].1 != pair[1].1));
}

#[test]
fn a_large_battle_is_loud_without_clipping_or_gaps() {
    let mut game = Game::new(library(), Launch::default()).unwrap();
    let (route, _) = screens::Sight::Battle.stage(&mut game).unwrap();
    let heard = listen(Player::new(game, route).wait(1.0), |player| player.wait(6.0));
    assert!(peak(&heard) < 29_000 && heard.chunks_exact(4410).all(|tenth| level(tenth, 0) > -50.0));
    assert!((-28.0..-12.0).contains(&level(&heard, 1)), "{}", level(&heard, 1));
}
