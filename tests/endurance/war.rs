//! A battle that goes on, with nobody's help, until the limit of two hours.

use std::fmt::Write;
use std::sync::Arc;

use rules::{Cell, Level, Map, Rules, Setup, Side};

use crate::player::Player;

/// The player and the computers, in two teams with great armies, and no shroud. Nobody can be defeated, and each half
/// minute brings more to fight and burn in the region `home`. `more` is the rest of the scenario.
pub fn endless_war(map: &Map, rules: &Rules, more: &str) -> Setup {
    let (last, start) = (map.terrain.width() - 1, map.start(Side(0)).unwrap());
    let [Cell { x: left, y: top }, Cell { x: right, y: bottom }] =
        [-12, 12].map(|reach| map.terrain.clamp(start + Cell::new(reach, reach)));
    let mut scenario = "[scenario]\n".to_owned();
    for seat in 0..map.seats() {
        let (role, lord) = (if seat == 0 { "player" } else { "computer" }, ["liu", "cao", "sun"][seat % 3]);
        writeln!(scenario, "seat = {seat} {role} {lord} {} {seat} grand endures", seat % 2).unwrap();
    }
    writeln!(
        scenario,
        "region = land 0 0 {last} {last}\nregion = home {left} {top} {right} {bottom}
event = view\ndo = reveal 0 land 7200
event = our-wave\nrepeat = 30\nwhen = at-most 30 0 @wave anywhere
do = reinforce 0 12 spearmen home wave\ndo = reinforce 0 6 archers home wave\ndo = fire 0 home
event = their-wave\nrepeat = 30\nwhen = at-most 30 1 @wave anywhere
do = reinforce 1 12 swordsmen home wave\ndo = reinforce 1 6 cavalry home wave\n{more}"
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
