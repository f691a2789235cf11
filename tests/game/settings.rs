//! Options that persist, and settings files that are broken or cannot be written.

use std::fs;

use engine::{Input, Key, MouseAction, Point, Rect, SCREEN};
use formats::Ramp;
use screens::{Game, Launch, Route};
use tempfile::tempdir;

use crate::player::{Player, library};

#[test]
fn options_keys_and_the_set_up_outlast_the_program_in_a_new_home_with_an_odd_name() {
    let folder = tempdir().unwrap();
    let home = folder.path().join("玩家 한글 é").join("new");
    let mut player = Player::at_title(Some(&home));
    player.choose("options.heading").click_text("English").click_text("한국어").choose("options.full-screen");
    player.choose("keys.heading").choose("keys.rebind").press(Key::K).press(Key::Escape).press(Key::Escape);
    player.choose("title.skirmish").choose("map.jingzhou").send(Input::Close);
    assert!(player.has_quit);

    let mut player = Player::at_title(Some(&home));
    assert!(player.host.wish.full_screen && player.host.wish.title == "적벽");
    assert!(player.choose("title.skirmish").sees("map.jingzhou.about"));
    assert!(player.press(Key::Escape).choose("options.heading").choose("keys.heading").find("K").is_some());
}

#[test]
fn a_broken_settings_file_is_told_of_and_set_aside_whole() {
    let home = tempdir().unwrap();
    for (number, (broken, named)) in
        (1..).zip([("\nscale = 99", "99"), ("\nful_screen = true", "ful_screen"), ("\n[keys", "keys")])
    {
        fs::write(home.path().join("settings.toml"), broken).unwrap();
        let mut player = Player::at_title(Some(home.path()));
        assert!(player.reads("settings.toml, line 2") && player.reads(named), "{:?}", player.texts());
        assert!(player.choose("button.ok").choose("title.skirmish").sees("skirmish.start"));
        assert_eq!(fs::read_to_string(home.path().join(format!("settings.broken-{number}.toml"))).unwrap(), broken);
    }
}

#[test]
fn a_home_that_cannot_be_written_costs_only_a_notice() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let mut player = Player::at_title(Some(&folder.path().join("file/home")));
    player.choose("options.heading").choose("options.advice").choose("button.back");
    assert!(player.reads("could not be saved") && player.choose("button.ok").sees("title.skirmish"));
}

#[test]
fn a_players_broken_map_is_told_in_his_language_and_cannot_be_started() {
    let home = tempdir().unwrap();
    fs::create_dir(home.path().join("maps")).unwrap();
    fs::write(home.path().join("maps/mine.MAP"), "\n\nlihgt = night").unwrap();
    fs::write(home.path().join("settings.toml"), "language = 'JA'").unwrap();
    let mut player = Player::at_title(Some(home.path()));
    player.choose("title.skirmish").choose("map.changban").press(Key::End);
    assert!(player.reads("mine.MAP の3行目") && player.sees("cause.unknown-key"));
    assert!(player.choose("button.ok").choose("skirmish.start").sees("skirmish.start"));
}

#[test]
fn the_first_start_follows_the_systems_language() {
    for (locale, name) in [
        ("zh_HK.UTF-8", "繁體中文"),
        ("zh-Hans-HK", "简体中文"),
        ("ko_KR", "한국어"),
        ("ja", "日本語"),
        ("fr-FR", "English"),
    ] {
        let game = Game::new(library(), Launch { system_locale: Some(locale.into()), ..Launch::default() }).unwrap();
        assert_eq!(Player::new(game, Route::Title).word("language.name"), name);
    }
}

#[test]
fn the_overlay_outlines_what_is_redrawn_and_leaves_no_trace() {
    let mut player = Player::in_battle();
    player.press(Key::P);
    let at = Point::new(200, 300);
    player.press(Key::F3).wait(1.0).point(at);
    let figures: Vec<_> = player.stage.gauges().unwrap().texts().map(|(line, _)| line.to_owned()).collect();
    assert!(figures[0].starts_with("Frame 0.0 ms") && figures[2].starts_with("Redrawn"), "{figures:?}");
    let outlined = |player: &Player, area| player.pixels(area).iter().filter(|&&it| it == Ramp::Jade.shade(10)).count();
    let around = |at: Point| Rect::new(at.x, at.y, 1, 1).inset(-24);
    assert!(outlined(&player, around(at)) > 40);
    player.point(Point::new(400, 300)).point(Point::new(401, 300));
    assert!(outlined(&player, around(at)) < 10);
    player.mouse(MouseAction::Leave, at).press(Key::F3);
    assert!(player.stage.gauges().is_none() && player.pixels(SCREEN) == player.stage.screen().surface().pixels());
}
