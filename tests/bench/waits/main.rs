//! Times what a player waits for, on the game's own screens and the headless host.
//!
//! The random maps are new in each run, unless a seed is given.

mod battle;
mod menus;
#[allow(dead_code, reason = "the game's tests use the rest")]
#[path = "../../game/player.rs"]
mod player;
mod stopwatch;
#[path = "../../endurance/war.rs"]
mod war;

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

/// What was waited for, and how long.
type Waits = Vec<(&'static str, Duration)>;

fn main() {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let seed = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(now % 100_000);
    let milliseconds = |time: Duration| (time.as_secs_f64() * 1e4).round() / 10.0;
    let mut longest = BTreeMap::new();
    let mut print_row = |name: &str, times: &[Duration]| {
        println!("{name:32}{}", times.iter().map(|&time| format!("{:28.1}", milliseconds(time))).collect::<String>());
        longest.insert(name.replace([' ', '-'], "_") + "_ms", times.iter().copied().max().map(milliseconds));
    };

    println!("Milliseconds");
    for (name, time) in [menus::start_and_screens(), menus::first_sights(), menus::setup()].concat() {
        print_row(name, &[time]);
    }
    let maps = [format!("random-plains-2-64-{seed}"), "jingzhou".into(), format!("random-river-8-256-{seed}")];
    println!("\n{:32}{}", "", maps.iter().map(|map| format!("{map:>28}")).collect::<String>());
    let columns = maps.map(|map| [battle::waits(&map), menus::editor(&map)].concat());
    for (row, (name, _)) in columns[0].iter().enumerate() {
        print_row(name, &columns.each_ref().map(|column| column[row].1));
    }
    println!("{}", serde_json::json!(longest));
}
