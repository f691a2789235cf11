//! No screen lacks a string, a glyph or a picture, or has text that overflows, in any language.

use std::collections::BTreeSet;

use engine::Flaw;
use screens::{Game, Launch, Sight};
use strum::VariantArray;

use crate::player::{Player, library};
use crate::program::refusal_of;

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
}

#[test]
fn every_screen_lays_out() {
    let mut flaws = Flaws::default();
    for sight in Sight::VARIANTS {
        let mut games: Vec<_> = library().languages().iter().map(|language| game_in(language)).collect();
        let staged = sight.stage_each(&mut games).unwrap();
        for (game, (route, inputs)) in games.into_iter().zip(staged) {
            let (tour, mut player) = (sight.tour(&game), Player::new(game, route));
            for step in [Vec::from(inputs)].into_iter().chain(tour) {
                step.into_iter().for_each(|input| _ = player.send(input));
                flaws.note(&player);
            }
        }
    }
    assert_eq!(flaws.0, BTreeSet::new());
}

#[test]
fn check_finds_text_that_overflows_on_a_later_page() {
    let folder = tempfile::tempdir().unwrap();
    let keys = ["help.duels.text", "map.red-cliffs.about", "boon.firecraft", "action.quick-load", "player.hard"];
    let entry = |key| format!("msgctxt \"{key}\"\nmsgid \"-\"\nmsgstr \"{key}{}\"\n\n", " long".repeat(400));
    std::fs::write(folder.path().join("en.po"), keys.map(entry).concat()).unwrap();
    let complaint = refusal_of(folder.path(), "check en.po", 1);
    for key in keys {
        assert!(complaint.lines().any(|line| line.contains("overflows") && line.contains(key)), "{key}");
    }
}
