//! A battle that goes on, with nobody's help, until the limit of two hours.

use std::fmt::Write;
use std::sync::Arc;

use rules::{Level, Map, Rules, Setup};

use crate::player::Player;

/// The player and the computers, in two teams with great armies. Nobody can be defeated, and each half minute brings
/// more to fight in the middle of the map. `more` is the rest of the scenario, which may name the region `home`.
pub fn endless_war(map: &Map, rules: &Rules, more: &str) -> Setup {
    let (x, y) = (map.terrain.width() / 2, map.terrain.height() / 2);
    let home = map.start(rules::Side(0)).unwrap();
    let mut scenario = "[scenario]\n".to_owned();
    for seat in 0..map.seats() {
        let (role, lord) = (if seat == 0 { "player" } else { "computer" }, ["liu", "cao", "sun"][seat % 3]);
        writeln!(scenario, "seat = {seat} {role} {lord} {} {seat} grand endures", seat % 2).unwrap();
    }
    let (left, top, right, bottom) = (x - 8, y - 8, x + 8, y + 8);
    writeln!(
        scenario,
        "region = home {0} {1} {0} {1}\nregion = middle {left} {top} {right} {bottom}
event = view\ndo = camera middle\ndo = attack 0 army anywhere middle
event = our-wave\nrepeat = 30\nwhen = at-most 30 0 @wave anywhere
do = reinforce 0 12 spearmen middle wave\ndo = reinforce 0 6 archers middle wave\ndo = fire 0 middle
event = their-wave\nrepeat = 30\nwhen = at-most 30 1 @wave anywhere
do = reinforce 1 12 swordsmen middle wave\ndo = reinforce 1 6 cavalry middle wave\n{more}",
        home.x, home.y
    )
    .unwrap();
    let text = map.to_text(rules).replace("[terrain]", &(scenario + "[terrain]"));
    let map = Arc::new(Map::parse("war", &text, rules).unwrap());
    Setup { duels_halt: false, ..Setup::scenario(rules, map, 1, Level::Hard) }
}

impl Player {
    #[track_caller]
    pub fn seconds_played(&self) -> u32 {
        let Some(clock) = self.clock() else { panic!("there is no battle, but {:?}", self.texts()) };
        clock.split(':').fold(0, |sum, part| sum * 60 + part.parse::<u32>().unwrap())
    }
}
