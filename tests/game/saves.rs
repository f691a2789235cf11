//! Saving, loading, replays and recovery, as a player at the window meets them.

use std::fs;
use std::path::Path;

use chronicle::{Playback, Replay, Save, Series, Shelf, View};
use engine::{Input, Key, Keyboard, Point};
use screens::{Game, Home, Launch};

use crate::player::{CTRL, Player, library};

const FIELD_MIDDLE: Point = Point::new(240, 300);

fn in_battle(home: &Path) -> Player {
    let mut player = Player::at_title(Some(home));
    player.choose("title.skirmish").choose("skirmish.start").wait(0.4);
    player
}

impl Player {
    fn save_as(&mut self, name: &str) -> &mut Self {
        self.press(Key::F10).choose("saves.save.heading");
        self.send(Input::Keyboard(Keyboard::Text(name.to_owned()))).press(Key::Enter).settle()
    }

    fn march_workers(&mut self) -> &mut Self {
        self.drag(Point::new(10, 100), Point::new(470, 440)).with(CTRL, |it| it.press(Key::Digit3));
        self.right_click(FIELD_MIDDLE)
    }
}

#[test]
fn a_named_save_is_loaded_by_the_next_run_with_its_view() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path().join("玩家 한글 é");
    let mut player = in_battle(&home);
    player.march_workers().hold(Key::Right).wait(0.3).press(Key::Right).wait(2.0).save_as("赤壁 적벽/1");
    assert!(player.sees("saves.saved"));
    let (clock, path) = (player.clock().unwrap(), player.vault().path(Shelf::Saves, "赤壁 적벽/1"));
    assert!(player.send(Input::Close).has_quit, "nothing is unsaved, so nothing is asked");

    let mut player = Player::at_title(Some(&home));
    player.choose("saves.load.heading");
    assert!(player.reads("赤壁 적벽/1") && player.sees("map.changban") && player.reads(&clock));
    player.choose("saves.load").wait(0.4).save_as("again");
    let [first, again] = [path, player.vault().path(Shelf::Saves, "again")].map(|path| Save::read(&path).unwrap());
    assert_eq!((first.referee.hash(), &first.view), (again.referee.hash(), &again.view));
    assert!(!first.view.groups[2].is_empty());
}

#[test]
fn nothing_is_replaced_deleted_or_left_unsaved_without_a_question() {
    let home = tempfile::tempdir().unwrap();
    let mut player = in_battle(home.path());
    let path = player.save_as("mine").vault().path(Shelf::Saves, "mine");
    let before = fs::read(&path).unwrap();
    player.press(Key::P).wait(1.0).save_as("mine").choose("button.no").choose("saves.delete").choose("button.no");
    assert_eq!(fs::read(&path).unwrap(), before);
    player.choose("button.back").press(Key::F10).choose("saves.load.heading").choose("saves.load");
    assert!(player.sees("pause.load.question"));
    player.choose("button.no").choose("button.back").press(Key::F10).choose("pause.leave");
    assert!(player.sees("pause.leave.question"));
    player.choose("button.no").choose("pause.resume").save_as("mine").choose("button.yes").settle();
    assert_ne!(fs::read(&path).unwrap(), before);
    player
        .press(Key::F10)
        .choose("pause.leave")
        .choose("saves.load.heading")
        .choose("saves.delete")
        .choose("button.yes");
    assert!(!path.exists() && player.sees("saves.empty"));
}

#[test]
fn the_quick_keys_go_back_and_autosaves_come_unasked() {
    let home = tempfile::tempdir().unwrap();
    let mut player = in_battle(home.path());
    assert!(player.press(Key::F9).sees("saves.no-quick"));
    let clock = player.wait(1.0).press(Key::P).press(Key::F5).settle().clock().unwrap();
    assert_ne!(player.press(Key::P).wait(2.0).clock().unwrap(), clock);
    assert_eq!(player.press(Key::F9).choose("button.yes").wait(0.4).clock().unwrap(), clock);

    // Just short of the first autosave, to spare drawing two minutes.
    let path = player.vault().newest(Series::Quick).unwrap();
    let mut save = Save::read(&path).unwrap();
    while save.referee.battle().tick() < 2390 {
        save.referee.step();
    }
    player.vault().save_in(Series::Quick, save);
    player.settle().press(Key::F9).wait(0.4).press(Key::P).wait(1.0);
    assert_eq!(Save::read(&player.vault().newest(Series::Auto).unwrap()).unwrap().referee.battle().tick(), 2400);
}

#[test]
fn a_save_that_fails_is_told_and_leaves_the_play_unsaved() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("saves"), "in the way").unwrap();
    let mut player = in_battle(home.path());
    assert!(player.save_as("mine").sees("saves.not-saved"));
    assert!(!player.choose("button.ok").send(Input::Close).has_quit && player.sees("pause.quit.question"));
}

#[test]
fn an_unreadable_save_is_shown_with_its_reason_and_cannot_be_loaded() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("saves")).unwrap();
    fs::write(home.path().join("saves/later.save"), b"RCLFSAVE\x63\0\0\0").unwrap();
    let mut player = Player::at_title(Some(home.path()));
    player.choose("saves.load.heading").choose("saves.load").press(Key::Enter);
    assert!(player.reads("later") && player.sees("saves.unreadable") && player.sees("damage.newer"));
}

#[test]
fn drawn_play_in_every_language_agrees_with_its_headless_replay() {
    let hashes = library().languages().into_iter().map(|language| {
        let home = tempfile::tempdir().unwrap();
        let launch = Launch { home: Some(Home::at(home.path())), language: Some(language), ..Launch::default() };
        let mut game = Game::new(library(), launch).unwrap();
        let route = game.skirmish("changban".as_ref()).unwrap();
        let mut player = Player::new(game, route);
        player.march_workers().wait(2.0).press(Key::F10).choose("pause.quit").choose("button.yes");
        let mut playback = Playback::new(Replay::read(&player.vault().newest(Series::Recording).unwrap()).unwrap());
        while !playback.is_over() {
            playback.step();
        }
        assert!(playback.drift().is_none() && playback.referee().commands()[0] > 0);
        playback.seek(40);
        playback.referee().hash()
    });
    let hashes: Vec<_> = hashes.collect();
    assert!(hashes.len() >= 5 && hashes.iter().all(|&hash| hash == hashes[0]));
}

#[test]
fn a_replay_is_kept_paused_hurried_wound_and_seen_from_any_side() {
    let home = tempfile::tempdir().unwrap();
    let mut player = in_battle(home.path());
    player.march_workers().wait(7.0).press(Key::F10).choose("pause.leave").choose("button.yes");
    player.choose("saves.watch.heading").click(Point::new(200, 379));
    player.send(Input::Keyboard(Keyboard::Text("best".to_owned()))).choose("saves.keep");
    assert!(player.vault().path(Shelf::Replays, "best").exists());

    player.choose("saves.watch").wait(0.4).choose("viewer.pause");
    assert_eq!(player.wait(2.0).clock().unwrap(), "0:00");
    assert_eq!(player.click(Point::new(200, 468)).clock().unwrap(), "0:04");
    assert_eq!(player.press(Key::Comma).clock().unwrap(), "0:00");

    let (minimap, [own, other]) = (panel::places::MINIMAP, ["lord.liu", "lord.cao"].map(|key| player.word(key)));
    let seen = player.pixels(minimap);
    assert_ne!(player.click_text(&format!("1 {own}")).click_text(&format!("2 {other}")).pixels(minimap), seen);
    player.click_text("×1").click_text("×16").choose("viewer.play").wait(0.6);
    assert!(player.clock().unwrap().as_str() >= "0:07" && player.sees("viewer.play"), "it stops at its end");
}

#[test]
fn a_battle_that_was_cut_short_is_offered_back_once() {
    let [home, after_the_cut] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut player = in_battle(home.path());
    player.march_workers().hold(Key::Right).wait(0.3).press(Key::Right).wait(11.6).settle();
    // What the disk holds at this moment is what a kill would leave.
    let journal = fs::read_dir(home.path().join("recovery")).unwrap().next().unwrap().unwrap();
    fs::create_dir(after_the_cut.path().join("recovery")).unwrap();
    fs::copy(journal.path(), after_the_cut.path().join("recovery").join(journal.file_name())).unwrap();

    let start =
        || Game::new(library(), Launch { home: Some(Home::at(after_the_cut.path())), ..Launch::default() }).unwrap();
    let game = start();
    let offer = game.recovery().unwrap();
    let mut player = Player::new(game, offer);
    assert_eq!(player.choose("pause.resume").wait(0.4).clock().unwrap(), "0:12");
    assert!(player.send(Input::Close).has_quit);
    let Save { referee, view } = Save::read(&player.vault().newest(Series::Recovered).unwrap()).unwrap();
    assert!(!view.groups[2].is_empty() && view.focus != View::at_home(&referee).focus);
    assert!(start().recovery().is_none());
}
