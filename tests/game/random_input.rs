//! Random clicks and keys on every screen, in the editor and in setup. Nothing panics, and what the dirty regions
//! present equals a full redraw.

use std::ops::Range;
use std::time::Duration;

use engine::{Button, Input, Key, Keyboard, Mouse, MouseAction, Point, Program, Rect, SCREEN, Stage, Surface};
use platform::Headless;
use rules::Dice;
use screens::{Game, Home, Launch, Sight};
use strum::VariantArray;

use crate::player::{CTRL, Player, SHIFT, library};

/// Half of the places are those of words on the screen, since few would otherwise hit a button.
fn random_place<P: Program>(stage: &Stage<P>, dice: &mut Dice) -> Point {
    let words: Vec<_> = stage.screen().drawing().texts().map(|(_, area)| area.centre()).collect();
    let anywhere = Point::new(dice.below(640) as i32, dice.below(480) as i32);
    dice.pick(&words).filter(|_| dice.below(2) == 0).unwrap_or(anywhere)
}

fn random_gesture(at: Point, dice: &mut Dice) -> Vec<Input> {
    let modifiers = dice.pick(&[Default::default(), Default::default(), SHIFT, CTRL]).unwrap();
    let button = dice.pick(&[Button::Left, Button::Left, Button::Left, Button::Right, Button::Middle]).unwrap();
    let (key, text) = (dice.pick(Key::VARIANTS).unwrap(), "赤{a}".repeat(dice.below(2) as usize));
    let mouse = |action| Input::Mouse(Mouse { at, action, modifiers });
    let press = mouse(MouseAction::Press { button, double: dice.below(4) == 0 });
    let strike = |key| Input::Keyboard(Keyboard::Press { key, modifiers, repeat: false });
    match dice.below(17) {
        0..5 => vec![press, mouse(MouseAction::Release(button))],
        5 => vec![press],
        6 => vec![mouse(MouseAction::Release(button))],
        7 => vec![mouse(MouseAction::Wheel(dice.below(5) as i32 - 2))],
        8 => vec![mouse(MouseAction::Move)],
        9 => vec![Input::Keyboard(Keyboard::Release(key))],
        10 => vec![Input::Keyboard([Keyboard::Text, Keyboard::Composing][dice.below(2) as usize](text))],
        11 => dice.pick(&[Input::Focus, Input::Visible]).map(|change| vec![change(false), change(true)]).unwrap(),
        12 => vec![strike(Key::Enter)],
        _ => vec![strike(key)],
    }
}

fn difference(one: &Surface, other: &Surface) -> Option<Rect> {
    let pairs = (0..).zip(one.pixels().iter().zip(other.pixels())).filter(|(_, (one, other))| one != other);
    pairs.map(|(index, _)| Rect::new(index % SCREEN.w, index / SCREEN.w, 1, 1)).reduce(Rect::union)
}

/// Stops early if the program ends, or may not go on.
fn meddle<P: Program>(stage: &mut Stage<P>, host: &mut Headless, seed: u64, may_go_on: impl Fn(&P) -> bool) {
    let dice = &mut Dice::new(seed, 0);
    for round in 0..40 {
        let wakings = host.wakings;
        for _ in 0..8 {
            for input in random_gesture(random_place(stage, dice), dice) {
                host.inputs.push_back(input);
                if host.run(stage, Duration::from_millis(20)).unwrap().is_break() || !may_go_on(stage.program()) {
                    return;
                }
            }
        }
        // What the pointer is on is found in the frame before, so in a moving picture a redraw may find another.
        if host.wakings > wakings {
            let (at, modifiers) = Default::default();
            host.inputs.push_back(Input::Mouse(Mouse { at, action: MouseAction::Leave, modifiers }));
            if host.run(stage, Duration::from_millis(20)).unwrap().is_break() {
                return;
            }
        }
        // The overlay is presented, but is no part of the screen.
        let drawn = stage.screen().surface().clone();
        assert!(stage.gauges().is_some() || host.shown == drawn, "round {round}: something was not presented");
        stage.repaint();
        assert_eq!(difference(&drawn, stage.screen().surface()), None, "round {round}: something was not redrawn");
    }
}

fn meddle_with_every_screen(seeds: Range<u64>) {
    let languages = library().languages();
    for (index, &sight) in (0..).zip(Sight::VARIANTS) {
        let seeds = seeds.clone().map(|seed| seed * 1000 + index);
        let homes: Vec<_> = seeds.clone().map(|_| tempfile::tempdir().unwrap()).collect();
        let game = |(seed, home): (u64, &tempfile::TempDir)| {
            let language = Some(languages[seed as usize % languages.len()].clone());
            Game::new(library(), Launch { home: Some(Home::at(home.path())), language, ..Launch::default() }).unwrap()
        };
        let mut games: Vec<_> = seeds.clone().zip(&homes).map(game).collect();
        let staged = sight.stage_each(&mut games).unwrap();
        for ((seed, game), (route, inputs)) in seeds.zip(games).zip(staged) {
            println!("{sight:?}, seed {seed}");
            let mut player = Player::new(game, route);
            inputs.into_iter().for_each(|input| _ = player.send(input));
            meddle(&mut player.stage, &mut player.host, seed, |_| true);
        }
    }
}

/// Each run finds the folder as the last one left it. On Windows, setup would write to the real registry.
#[cfg(unix)]
fn meddle_with_setup(seeds: Range<u64>) {
    use setup::{Bundle, Edition, Wizard};

    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap();
    for name in ["redcliffs", "redcliffs-editor", "redcliffs-setup"] {
        std::fs::write(root.join(name), name).unwrap();
    }
    let (prefix, mut installed) = (root.join("home/of/a/player"), Vec::new());
    std::fs::create_dir_all(&prefix).unwrap();
    for seed in seeds {
        println!("setup, seed {seed}");
        let bundle = if installed.last() == Some(&true) && seed % 3 > 0 { prefix.join("bin") } else { root.clone() };
        let wizard = Wizard::new(Bundle(bundle), &prefix, root.join("menu"), vec![], Edition::following(None));
        let first = wizard.first_page();
        // Typing and browsing can lead anywhere, and nothing may be installed outside the test's folder.
        let is_within = |wizard: &Wizard| wizard.site().is_ok_and(|site| site.prefix().starts_with(&root));
        meddle(&mut Stage::new(wizard, first), &mut Headless::default(), seed, is_within);
        installed.push(prefix.join("bin/redcliffs").exists());
    }
    assert!(installed.windows(2).any(|pair| pair == [true, false]), "it never got as far as removing the game");
}

#[test]
fn every_screen_bears_it() {
    meddle_with_every_screen(0..1);
}

#[test]
#[ignore = "takes some minutes"]
fn every_screen_bears_it_at_length() {
    meddle_with_every_screen(1..9);
}

#[test]
#[cfg(unix)]
fn setup_bears_it() {
    meddle_with_setup(0..150);
}

#[test]
#[cfg(unix)]
#[ignore = "takes a minute"]
fn setup_bears_it_at_length() {
    meddle_with_setup(150..3000);
}
