//! Films and story scenes, watched, skipped, replaced and converted.

use std::fs;
use std::path::Path;

use engine::{Key, Point, Rect};
use formats::Files;
use library::Library;
use screens::{Game, Launch, Route};
use tempfile::tempdir;

use crate::player::{Player, library};
use crate::program::{output_of, refusal_of};

fn watching(library: Library, name: &str) -> Player {
    Player::new(Game::new(library, Launch::default()).unwrap(), Route::Title.after_cutscene(name))
}

fn logo() -> Vec<u8> {
    content::archive().bytes("films/logo.avi").unwrap().into_owned()
}

fn with_file(folder: &Path, name: &str, bytes: &[u8]) -> Library {
    fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    fs::write(folder.join(name), bytes).unwrap();
    Library { files: Files::with_mod(content::archive(), folder).unwrap() }
}

#[test]
fn a_film_plays_to_its_end_unless_a_key_or_click_skips_it() {
    let (mut player, middle) = (watching(library(), "logo"), Rect::new(280, 200, 80, 60));
    let early = player.pixels(middle);
    assert!(player.wait(2.5).sees("story.logo") && player.pixels(middle) != early);
    assert!(player.wait(1.0).sees("title.skirmish"));
    assert!(watching(library(), "opening").press(Key::A).wait(0.1).sees("title.skirmish"));
    assert!(watching(library(), "opening").click(Point::new(9, 9)).wait(0.1).sees("title.skirmish"));
}

#[test]
fn a_story_goes_on_by_time_or_by_a_click() {
    let folder = tempdir().unwrap();
    let script = "[[beats]]\nwords = 'One'\nseconds = 1\n[[beats]]\nwords = 'Two'\n[[beats]]\nwords = 'Three'\n";
    let mut player = watching(with_file(folder.path(), "data/stories/tale.toml", script.as_bytes()), "tale");
    assert!(player.reads("One") && player.wait(1.0).reads("Two") && player.wait(20.0).reads("Two"));
    assert!(player.click(Point::new(9, 9)).reads("Three"));
    assert!(player.press(Key::Escape).wait(0.1).sees("title.skirmish"));
}

#[test]
fn a_mods_film_replaces_a_story_even_if_it_is_cut_short() {
    let (folder, logo) = (tempdir().unwrap(), logo());
    let mut player = watching(with_file(folder.path(), "Films/CREDITS.AVI", &logo[..logo.len() * 2 / 3]), "credits");
    assert!(player.texts().is_empty());
    assert!(player.wait(2.6).sees("title.skirmish") && !player.sees("fault.heading"));
}

#[test]
fn a_film_that_cannot_be_played_is_told_of_after_the_story() {
    let folder = tempdir().unwrap();
    let mut player = watching(with_file(folder.path(), "films/credits.avi", b"no film at all"), "credits");
    assert!(player.sees("story.hint") && player.press(Key::Escape).wait(0.1).sees("fault.heading"));
}

#[test]
fn a_broken_script_is_refused_with_its_line() {
    let folder = tempdir().unwrap();
    let library = with_file(folder.path(), "data/stories/tale.toml", b"[[beats]]\r\nwords = 'x'\r\nspeaker = 'lu-bu'");
    let fault = library.story("tale", &library.rules().unwrap()).unwrap_err().to_string();
    assert!(fault.contains("tale.toml:3") && fault.contains("lu-bu"), "{fault}");
}

#[test]
fn convert_writes_every_picture_and_names_a_file_that_is_no_film() {
    let folder = tempdir().unwrap();
    with_file(folder.path(), "logo.avi", &logo());
    output_of(folder.path(), "convert logo.avi --out logo.rgb");
    assert_eq!(folder.path().join("logo.rgb").metadata().unwrap().len(), 35 * 320 * 180 * 3);
    with_file(folder.path(), "text.avi", b"no film at all");
    assert!(refusal_of(folder.path(), "convert text.avi --out text.rgb", 1).contains("text.avi"));
    assert!(!folder.path().join("text.rgb").exists());
}
