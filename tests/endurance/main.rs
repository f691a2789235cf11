//! Long use leaves the heap as it was. These have a binary to themselves, since they count all that it allocates.

#[allow(dead_code, reason = "the game's tests use the rest")]
#[path = "../game/player.rs"]
mod player;
mod war;

use std::alloc::System;
use std::sync::{Mutex, MutexGuard, PoisonError};

use cap::Cap;
use chronicle::{Replay, Series};
use engine::{Key, Point};
use player::{Player, library};
use rules::TICKS_A_SECOND;
use screens::{Game, Home, Launch, Route};

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// One test runs at a time. A compressed sheet stays on the heap from its first sight, so all are seen beforehand.
fn have_the_heap() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let (turn, archive) = (TURN.lock().unwrap_or_else(PoisonError::into_inner), content::archive());
    archive.names("").for_each(|name| _ = archive.sheet(name));
    turn
}

fn kilobytes_in_use(player: &Player) -> usize {
    player.vault().wait();
    HEAP.allocated() / 1024
}

/// Fails if the mean of the later half of some readings is above that of the earlier by more than so many kilobytes.
#[track_caller]
fn assert_flat(readings: &[usize], slack: usize) {
    println!("kilobytes on the heap: {readings:?}");
    let (early, late) = readings.split_at(readings.len() / 2);
    let mean = |half: &[usize]| half.iter().sum::<usize>() / half.len();
    assert!(mean(late) <= mean(early) + slack, "{readings:?}");
}

/// From the title and back to it. Loading counts as a screen.
const CHANGES_A_TOUR: usize = 30;

fn tour(player: &mut Player) {
    let back = |player: &mut Player| _ = player.press(Key::Escape);
    for menu in ["title.network", "saves.load.heading", "help.heading", "options.heading"] {
        back(player.choose(menu));
    }
    back(player.choose("title.campaign"));
    player.choose("extras.heading");
    for film in ["extras.opening", "extras.credits"] {
        back(player.choose(film).wait(0.5));
    }
    back(player.choose("editor.heading").drag(Point::new(420, 60), Point::new(440, 120)));
    player.choose("editor.quit").choose("button.yes");
    player.choose("title.skirmish").choose("skirmish.start").wait(0.5);
    back(player.press(Key::F1));
    player.press(Key::P).press(Key::F5).settle().press(Key::F9).wait(0.3).press(Key::P);
    player.press(Key::F10).choose("pause.resign").choose("button.yes").wait(5.0).settle();
    player.choose("pause.leave");
    player.choose("saves.watch.heading").choose("saves.watch").wait(0.5).press(Key::F10).choose("pause.leave");
    assert!(player.sees("title.subtitle"));
}

fn change_screens(changes: usize) {
    let (_turn, home) = (have_the_heap(), tempfile::tempdir().unwrap());
    std::fs::write(Home::at(home.path()).settings_file(), "offer_lessons = false").unwrap();
    let mut player = Player::at_title(Some(home.path()));
    let mut readings = Vec::with_capacity(changes);
    for _ in 0..changes.div_ceil(CHANGES_A_TOUR) {
        tour(&mut player);
        readings.push(kilobytes_in_use(&player));
    }
    assert_flat(&readings, 4);
}

/// Plays at the greatest speed, with the recording and the autosaves, and reads the heap a dozen times.
fn play(minutes: u32) {
    let (_turn, home) = (have_the_heap(), tempfile::tempdir().unwrap());
    let (library, home) = (library(), Home::at(home.path()));
    std::fs::write(home.settings_file(), "game_speed = 300\nframe_rate = 15").unwrap();
    let rules = library.rules().unwrap();
    let war = war::endless_war(&library.map("red-cliffs".as_ref(), &rules).unwrap(), &rules, "");
    let game = Game::new(library, Launch { home: Some(home), ..Launch::default() }).unwrap();
    let mut player = Player::new(game, Route::Load(war));
    let mut readings = Vec::with_capacity(12);
    for reading in 1..=12 {
        while player.seconds_played() + 6 < minutes * 5 * reading {
            player.wait(1.0);
        }
        readings.push(kilobytes_in_use(&player));
    }
    // Armies and towns come and go.
    assert_flat(&readings, 150);

    player.press(Key::F10).choose("pause.leave").choose("button.yes");
    let replay = Replay::read(&player.vault().newest(Series::Recording).unwrap()).unwrap();
    assert!(replay.last_tick() >= (minutes * 60 - 6) * TICKS_A_SECOND);
    assert!(player.vault().newest(Series::Auto).is_some());
}

#[test]
fn a_hundred_changes_of_screen_leave_the_heap_flat() {
    change_screens(100);
}

#[test]
#[ignore = "takes a minute"]
fn a_thousand_changes_of_screen_leave_the_heap_flat() {
    change_screens(1000);
}

#[test]
fn four_minutes_of_battle_leave_the_heap_flat() {
    play(4);
}

#[test]
#[ignore = "takes some minutes"]
fn two_hours_of_battle_leave_the_heap_flat() {
    play(120);
}
