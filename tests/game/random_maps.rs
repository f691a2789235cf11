//! Random maps, from the command line and from the skirmish screen.

use engine::Rect;
use tempfile::tempdir;

use crate::player::Player;
use crate::program::{output_of, refusal_of};

#[test]
fn a_generated_file_passes_its_check_and_plays_as_its_name_does() {
    let home = tempdir().unwrap();
    output_of(home.path(), "mapgen --seed 7 --seats 3 --size 72 --style Lakes --out lakes.map");
    assert!(output_of(home.path(), "check lakes.map").contains("no faults"));
    let play = |map: &str| output_of(home.path(), &format!("simulate --map {map} --players hard,easy --ticks 400"));
    assert_eq!(play("lakes.map"), play("random-lakes-3-72-7"));
}

#[test]
fn an_impossible_recipe_is_refused_with_its_limits() {
    let home = tempdir().unwrap();
    assert!(refusal_of(home.path(), "mapgen --seats 9 --out x.map", 2).contains("2 to 8"));
    assert!(refusal_of(home.path(), "mapgen --size 300 --out x.map", 2).contains("64 to 256"));
    assert!(refusal_of(home.path(), "mapgen --out nowhere/x.map", 1).contains("nowhere"));
}

#[test]
fn the_skirmish_screen_rolls_another_map_and_starts_on_it() {
    let preview = Rect::new(184, 38, 224, 112);
    let mut player = Player::at_title(None);
    player.choose("title.skirmish").choose("map.random");
    let first = player.pixels(preview);
    assert!(player.choose("recipe.reroll").pixels(preview) != first);
    player.choose("skirmish.start").wait(2.0);
    assert!(player.stock()[0] > 0);
}
