//! A battle on one map: loading it, orders, saves, minutes of play, and its replay.

use std::time::Duration;

use chronicle::Series;
use engine::{Button, Key, Point, Rect};
use panel::places::{MINIMAP, STATUS_BAR};
use rules::Dice;
use screens::{Game, Home, Launch, Route};

use crate::Waits;
use crate::player::{Player, library};
use crate::stopwatch::{click, key, time};
use crate::war::endless_war;

/// A side has 200 units and buildings at most, so all else makes way.
const ARMY: &str = "event = army\ndo = remove 0 all anywhere
do = reinforce 0 200 spearmen home -\n";
const MINUTES: u32 = 10;
/// On the replay's slider.
const SEEKS: [i32; 5] = [250, 150, 222, 180, 135];

fn is_in_battle(player: &Player) -> bool {
    player.clock().is_some()
}

pub fn waits(map: &str) -> Waits {
    let (home, library) = (tempfile::tempdir().unwrap(), library());
    let rules = library.rules().unwrap();
    let (map, making) = time(|| library.map(map.as_ref(), &rules).unwrap());
    let game = Game::new(library, Launch { home: Some(Home::at(home.path())), ..Launch::default() }).unwrap();
    let mut player = Player::before(game, Route::Load(endless_war(&map, &rules, ARMY)));
    let loading = player.time_until(vec![], is_in_battle).whole;

    let across = Point::new(MINIMAP.centre().x, MINIMAP.bottom() - 8);
    let orders = [key(Key::R), click(Button::Right, across)].concat();
    let is_army =
        |&(text, area): &(&str, Rect)| area.y >= STATUS_BAR.y && text.parse::<u32>().is_ok_and(|it| it >= 200);
    assert!(player.wait(0.5).texts().iter().any(is_army), "the army is too small: {:?}", player.texts());
    let ordering = player.time_for(orders, 3000).longest;
    let playing = play(&mut player);

    player.press(Key::P).settle();
    let (_, saving) = time(|| player.hold(Key::F5).vault().wait());
    player.wait(0.5).time_until(vec![], |player| player.vault().newest(Series::Quick).is_some());
    let restoring = player.time_until(key(Key::F9), |player| !is_in_battle(player)).whole
        + player.time_until(vec![], is_in_battle).whole;

    player.press(Key::F10).choose("pause.leave").settle();
    let listing = player.time_until(player.choice("saves.watch.heading"), |it| !it.sees("title.subtitle")).whole;
    let opening = player.time_until(player.choice("saves.watch"), is_in_battle).whole;
    player.choose("viewer.pause");
    let seeks = SEEKS.map(|x| player.time_for(click(Button::Left, Point::new(x, 468)), 1500));
    vec![
        ("read or make the map", making),
        ("load the battle", loading),
        ("longest frame of a 200-unit order", ordering),
        ("longest frame of play", playing),
        ("save to the disk", saving),
        ("load the save", restoring),
        ("list the replays", listing),
        ("open the replay", opening),
        ("seek in the replay", seeks.iter().map(|seek| seek.whole).max().unwrap()),
        ("longest frame of a seek", seeks.iter().map(|seek| seek.longest).max().unwrap()),
    ]
}

/// The view leaps each second, by turns to the fighting and to anywhere, and so meets new sights and sounds.
fn play(player: &mut Player) -> Duration {
    let (mut longest, mut dice) = (Duration::ZERO, Dice::new(1, 0));
    while player.seconds_played() < MINUTES * 60 {
        let anywhere = Point::new(dice.below(MINIMAP.w as u32) as i32, dice.below(MINIMAP.h as u32) as i32);
        for leap in [key(Key::Space), click(Button::Left, MINIMAP.corner() + anywhere)] {
            longest = longest.max(player.time_for(leap, 1000).longest);
        }
    }
    longest
}
