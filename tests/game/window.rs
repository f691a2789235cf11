//! The window: focus and sleep.

use engine::{Input, Key, Point};
use panel::places::MINIMAP;

use crate::player::{ALT, Player};

#[test]
fn losing_focus_with_keys_held_leaves_the_view_still_and_the_keys_working() {
    let mut player = Player::in_battle();
    player.press(Key::P).hold(Key::Right).point(Point::new(639, 300)).with(ALT, |player| player.hold(Key::Tab));
    let moving = player.pixels(MINIMAP);
    assert_ne!(player.wait(0.2).pixels(MINIMAP), moving);
    let still = player.send(Input::Focus(false)).send(Input::Focus(true)).pixels(MINIMAP);
    assert_eq!(player.wait(1.0).pixels(MINIMAP), still);
    assert!(player.press(Key::H).sees("building.headquarters"));
}

#[test]
fn the_pointer_is_confined_only_while_the_battle_runs_in_front() {
    let mut player = Player::in_battle();
    assert!(player.host.wish.confines_pointer && player.host.wish.typing_in.is_none());
    assert!(!player.send(Input::Focus(false)).host.wish.confines_pointer);
    assert!(!player.send(Input::Focus(true)).press(Key::Escape).host.wish.confines_pointer);
}

#[test]
fn it_sleeps_in_a_menu_paused_or_minimised() {
    let wakings = |player: &mut Player| {
        let before = player.wait(2.0).host.wakings;
        player.wait(60.0).host.wakings - before
    };
    assert_eq!(wakings(Player::at_title(None).choose("options.heading")), 0);
    assert_eq!(wakings(Player::at_title(None).send(Input::Focus(false))), 0);
    assert_eq!(wakings(Player::in_battle().press(Key::P)), 0);
    assert_eq!(wakings(Player::in_battle().press(Key::Escape)), 0);
    let mut player = Player::in_battle();
    assert_eq!(wakings(player.send(Input::Visible(false))), 0);
    assert!(player.send(Input::Visible(true)).reads("0:00"), "no game time passes while it is minimised");
}

#[test]
fn closing_the_window_in_battle_asks_first() {
    let mut player = Player::in_battle();
    assert!(!player.send(Input::Close).choose("button.no").has_quit);
    assert!(player.send(Input::Close).choose("button.yes").has_quit);
}
