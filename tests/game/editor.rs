//! The editor, used as its manual says.

use std::fs;
use std::path::Path;

use engine::{Input, Key, Keyboard, Point};
use screens::{Game, Home, Launch};
use tempfile::tempdir;

use crate::player::{CTRL, Player, library};
use crate::program::output_of;

fn in_editor(home: &Path) -> Player {
    let mut game =
        Game::new(library(), Launch { home: Some(Home::at(home)), is_editor: true, ..Launch::default() }).unwrap();
    let route = game.edit(None).unwrap();
    Player::new(game, route)
}

fn draw_river(player: &mut Player) -> &mut Player {
    player.drag(Point::new(420, 60), Point::new(440, 420))
}

#[test]
fn a_scenario_is_made_saved_checked_and_played_and_the_editor_comes_back() {
    let home = tempdir().unwrap();
    let mut player = in_editor(home.path());
    draw_river(&mut player).choose("layer.regions").drag(Point::new(240, 100), Point::new(240, 400));
    assert!(player.drag(Point::new(400, 100), Point::new(400, 200)).reads("region-2"));
    player.choose("editor.events").choose("editor.add-event").choose("editor.add-trigger");
    player.choose("when.time").choose("when.enter").choose("button.ok");
    player
        .choose("editor.add-action")
        .choose("do.say")
        .press(Key::End)
        .press(Key::Enter)
        .choose("button.ok")
        .press(Key::Escape);
    player
        .with(CTRL, |player| player.press(Key::S))
        .click_text("New map")
        .send(Input::Keyboard(Keyboard::Text("赤".into())));
    player.press(Key::Enter);
    let saved = fs::read_dir(home.path().join("maps")).unwrap().next().unwrap().unwrap().path();
    let text = fs::read_to_string(&saved).unwrap();
    assert!(
        text.contains("when = enter 0 all region-1") && text.contains("do = defeat 0") && text.contains("s~~"),
        "{text}"
    );
    fs::rename(&saved, home.path().join("made.map")).unwrap();
    assert!(output_of(home.path(), "check made.map").contains("no faults"));
    assert!(player.press(Key::F12).wait(1.5).sees("verdict.defeat"));
    assert!(player.press(Key::F12).wait(0.3).reads("region-1"));
}

#[test]
fn unsaved_work_is_asked_about_and_outlasts_a_crash() {
    let home = tempdir().unwrap();
    let mut player = in_editor(home.path());
    let river = draw_river(&mut player).wait(3.0).point(Point::new(630, 470)).pixels(panel::places::FIELD);
    assert!(!player.send(Input::Close).choose("button.no").has_quit);
    drop(player);

    let mut player = in_editor(home.path());
    assert!(player.sees("editor.recovered"));
    assert!(player.choose("button.ok").point(Point::new(630, 470)).pixels(panel::places::FIELD) == river);
    assert!(player.send(Input::Close).choose("button.yes").has_quit);
    assert!(!in_editor(home.path()).sees("editor.recovered"));
}

#[test]
fn a_map_with_one_start_is_not_played_but_explained() {
    let home = tempdir().unwrap();
    let mut player = in_editor(home.path());
    player.choose("layer.buildings").right_click(panel::places::FIELD.centre()).press(Key::F12);
    assert!(player.sees("editor.too-few-starts"));
    assert!(player.press(Key::Escape).choose("editor.undo").choose("editor.check").sees("editor.sound"));
}

#[test]
fn soldiers_placed_near_a_general_begin_as_his_troop() {
    let home = tempdir().unwrap();
    let mut player = in_editor(home.path());
    player.choose("layer.generals").click(Point::new(380, 200));
    player.choose("layer.units").choose("unit.spearmen").drag(Point::new(380, 250), Point::new(430, 275));
    player.press(Key::F12).wait(0.5).press(Key::Tab);
    assert!(player.sees("general.cao-cao") && !player.sees("panel.alone"));
}
