//! What is waited for outside a battle: the start, the menus, the editor and setup.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use engine::{Button, Key, MouseAction, Point};
use formats::Shelf;
use screens::{Game, Home, Launch, Route};
use setup::{Bundle, Edition, Job, Purpose, Site};

use crate::Waits;
use crate::player::{CTRL, Player, library};
use crate::stopwatch::{key, mouse, stroke, time};

fn game(home: &Path) -> Game {
    Game::new(library(), Launch { home: Some(Home::at(home)), ..Launch::default() }).unwrap()
}

pub fn start_and_screens() -> Waits {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(Home::at(home.path()).settings_file(), "offer_lessons = false").unwrap();
    let (game, reading) = time(|| game(home.path()));
    let mut player = Player::before(game, Route::Title);
    let is_at_title = |player: &Player| player.sees("title.subtitle");
    let mut waits = vec![("start to the title", reading + player.time_until(vec![], is_at_title).whole)];
    for (name, button) in [
        ("open the campaigns", "title.campaign"),
        ("open the skirmish", "title.skirmish"),
        ("open the network", "title.network"),
        ("open the saves", "saves.load.heading"),
        ("open the help", "help.heading"),
        ("open the options", "options.heading"),
        ("open the extras", "extras.heading"),
    ] {
        let choice = player.wait(0.3).choice(button);
        waits.push((name, player.time_until(choice, |player| !is_at_title(player)).whole));
        player.press(Key::Escape);
    }
    let film = player.choose("extras.heading").choice("extras.opening");
    waits.push(("longest frame of the film", player.time_for(film, 10_000).longest));
    waits
}

/// The worst folder of each kind, with all its sheets inflated in one frame.
pub fn first_sights() -> Waits {
    let shelf = Shelf::new();
    let (archive, mut folders) = (content::archive().with_shelf(&shelf), BTreeMap::<_, Duration>::new());
    for name in archive.names("") {
        let is_alone = name.starts_with("picture/");
        let folder = name.rsplit_once('/').filter(|_| !is_alone).map_or(name, |(folder, _)| folder);
        *folders.entry(folder).or_default() += time(|| archive.sheet(name)).1;
    }
    let worst = |kind| folders.iter().filter(|(folder, _)| folder.starts_with(kind)).map(|(_, &time)| time).max();
    let kinds = [
        ("first sight of a unit", "unit/"),
        ("first sight of a building", "building/"),
        ("first sight of a duellist", "duel/"),
        ("first sight of a picture", "picture/"),
    ];
    kinds.map(|(name, kind)| (name, worst(kind).unwrap())).into()
}

pub fn editor(map: &str) -> Waits {
    let (home, library) = (tempfile::tempdir().unwrap(), library());
    let (file, rules) = (home.path().join("bench.map"), library.rules().unwrap());
    std::fs::write(&file, library.map(map.as_ref(), &rules).unwrap().to_text(&rules)).unwrap();
    let mut game = game(home.path());
    let (route, reading) = time(|| game.edit(Some(&file)).unwrap());
    let mut player = Player::before(game, route);
    let opening = reading + player.time_until(vec![], |player| player.sees("editor.undo")).whole;

    let at = |step| Point::new(400, 60 + 12 * step);
    let mut gesture = vec![mouse(MouseAction::Press { button: Button::Left, double: false }, at(0))];
    gesture.extend((1..10).map(|step| mouse(MouseAction::Move, at(step))));
    gesture.push(mouse(MouseAction::Release(Button::Left), at(9)));
    player.wait(0.3).point(at(0));
    let brush = gesture.into_iter().map(|input| player.time_for(vec![input], 20).whole).max().unwrap();
    assert!(player.reads("*bench"));
    let undoing = player.time_for(stroke(Key::Z, CTRL), 20).whole;
    let testing = player.time_until(key(Key::F12), |player| player.clock().is_some()).whole;
    player.press(Key::F12).with(CTRL, |player| player.press(Key::Y));
    let saving = player.time_until(stroke(Key::S, CTRL), |player| !player.reads("*bench")).whole;
    vec![
        ("open the editor", opening),
        ("a step of the brush", brush),
        ("undo", undoing),
        ("test the map", testing),
        ("save the map", saving),
    ]
}

/// With the real programs. On Windows, setup would write to the real registry.
pub fn setup() -> Waits {
    if cfg!(windows) {
        return Vec::new();
    }
    let (home, edition) = (tempfile::tempdir().unwrap(), Edition::following(None));
    let bundle = Bundle(Path::new(env!("CARGO_BIN_EXE_redcliffs")).parent().unwrap().into());
    let site = Site::new(&home.path().join("games"), &home.path().join("menu")).unwrap();
    let job = || Job::new(Purpose::Install, &bundle, &site, &edition).unwrap();
    vec![
        ("install", time(|| job().run(|_| {}).unwrap()).1),
        ("verify", time(|| assert!(site.verify().unwrap().is_empty())).1),
        ("uninstall", time(|| assert!(setup::uninstall(&site).unwrap().is_empty())).1),
    ]
}
