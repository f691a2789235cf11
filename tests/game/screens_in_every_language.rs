//! No screen lacks a string, a glyph or a picture, or has text that overflows, in any language.

use std::collections::BTreeSet;

use engine::{Flaw, Key, Point};
use panel::places::{self, DETAILS, TOP_BAR};
use screens::{Game, Launch, Route, Sight};
use strum::VariantArray;

use crate::player::{Player, library};

fn game_in(language: &str) -> Game {
    Game::new(library(), Launch { language: Some(language.into()), ..Launch::default() }).unwrap()
}

#[derive(Default)]
struct Flaws(BTreeSet<Flaw>);

impl Flaws {
    fn note(&mut self, player: &Player) {
        self.0.extend(player.stage.screen().drawing().flaws().iter().cloned());
        let stranded = player
            .texts()
            .into_iter()
            .find(|(line, _)| line.starts_with(['，', '。', '、', '！', '？', '）', '」', '：', '；']));
        assert_eq!(stranded, None, "a line starts with closing punctuation");
    }

    /// Rests the pointer on every part of the panel.
    fn note_tooltips(&mut self, player: &mut Player) {
        let slots = (0..9).map(|slot| places::slot(slot).centre());
        let details = (0..8)
            .flat_map(|row| (0..3).map(move |column| DETAILS.corner() + Point::new(20 + 48 * column, 28 + 18 * row)));
        for at in slots.chain(details) {
            self.note(player.point(at));
        }
    }
}

#[test]
fn every_screen_lays_out() {
    let mut flaws = Flaws::default();
    for sight in Sight::VARIANTS {
        let mut games: Vec<_> = library().languages().iter().map(|language| game_in(language)).collect();
        let staged = sight.stage_each(&mut games).unwrap();
        for (game, (route, inputs)) in games.into_iter().zip(staged) {
            let mut player = Player::new(game, route);
            inputs.into_iter().for_each(|input| _ = player.send(input));
            flaws.note(&player);
        }
    }
    assert_eq!(flaws.0, BTreeSet::new());
}

#[test]
fn every_page_of_the_lists_lays_out() {
    let mut flaws = Flaws::default();
    for language in library().languages() {
        for (route, first) in [(Route::Help, "help.victory"), (Route::Skirmish, "map.bowang")] {
            let mut player = Player::new(game_in(&language), route);
            flaws.note(player.choose(first));
            (0..12).for_each(|_| flaws.note(player.press(Key::Down)));
        }
        let mut player = Player::new(game_in(&language), Route::Skirmish);
        for (from, to) in [("lord.cao", "lord.liu"), ("lord.liu", "lord.sun")] {
            flaws.note(player.choose(from).choose(to));
        }
    }
    assert_eq!(flaws.0, BTreeSet::new());
}

#[test]
fn every_page_of_the_command_grid_and_its_tooltips_lay_out() {
    use Key::*;
    let mut flaws = Flaws::default();
    for language in library().languages() {
        let mut player = Player::new(game_in(&language), Route::Skirmish);
        player.choose("opening.normal").choose("opening.grand").choose("skirmish.start").wait(0.4).press(P);
        (8..TOP_BAR.w).step_by(30).for_each(|x| flaws.note(player.point(Point::new(x, 12))));
        let pages: [&[Key]; 11] =
            [&[H], &[H, E], &[X], &[H, C], &[F], &[F, Q], &[F, W], &[Tab], &[Tab, Q], &[X], &[Tab, W]];
        for keys in pages.into_iter().chain([&[X][..], &[R]]) {
            flaws.note_tooltips(keys.iter().fold(&mut player, |player, &key| player.press(key)));
        }
    }
    assert_eq!(flaws.0, BTreeSet::new());
}
