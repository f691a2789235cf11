//! The window: focus, sleep, and dirty regions.

use engine::{Button, Input, Key, Keyboard, Mouse, MouseAction, Point, SCREEN};
use panel::places::MINIMAP;
use rules::Dice;
use strum::VariantArray;

use crate::player::{ALT, CTRL, Player, SHIFT};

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

fn random_input(dice: &mut Dice) -> Input {
    let at = Point::new(dice.below(640) as i32, dice.below(480) as i32);
    let modifiers = [Default::default(), Default::default(), SHIFT, CTRL][dice.below(4) as usize];
    let button = [Button::Left, Button::Left, Button::Right, Button::Middle][dice.below(4) as usize];
    let key = Key::VARIANTS[dice.below(Key::VARIANTS.len() as u32) as usize];
    let mouse = |action| Input::Mouse(Mouse { at, action, modifiers });
    match dice.below(12) {
        0..3 => mouse(MouseAction::Press { button, double: dice.below(4) == 0 }),
        3..6 => mouse(MouseAction::Release(button)),
        6 => mouse(MouseAction::Wheel(dice.below(5) as i32 - 2)),
        7 => mouse(MouseAction::Move),
        8 => Input::Keyboard(Keyboard::Release(key)),
        9 => Input::Keyboard([Keyboard::Text, Keyboard::Composing][dice.below(2) as usize](
            "赤{a}".repeat(dice.below(2) as usize),
        )),
        _ => Input::Keyboard(Keyboard::Press { key, modifiers, repeat: false }),
    }
}

/// Random input on every screen, with the presented picture compared to a full redraw as it goes.
#[test]
fn what_dirty_regions_present_equals_a_full_redraw() {
    for (seed, &sight) in (0..).zip(screens::Sight::VARIANTS) {
        let mut game = screens::Game::new(crate::player::library(), Default::default()).unwrap();
        let (route, _) = sight.stage(&mut game).unwrap();
        let (mut player, mut dice) = (Player::new(game, route), Dice::new(seed, 0));
        for round in 0..40 {
            for _ in 0..8 {
                let input = random_input(&mut dice);
                let twin = if let Input::Mouse(mouse @ Mouse { action: MouseAction::Press { button, .. }, .. }) = input
                {
                    Some(Input::Mouse(Mouse { action: MouseAction::Release(button), ..mouse }))
                        .filter(|_| dice.below(2) == 0)
                } else {
                    None
                };
                twin.into_iter().fold(player.send(input), Player::send);
            }
            if player.has_quit {
                break;
            }
            assert!(
                player.host.shown == *player.stage.screen().surface(),
                "{sight:?} {round}: something was not presented"
            );
            let presented = player.pixels(SCREEN);
            player.stage.repaint();
            assert!(
                player.stage.screen().surface().pixels() == presented,
                "{sight:?} {round}: something was not redrawn"
            );
        }
    }
}
