//! A mission, read from the project's files and played to its end.

use std::sync::Arc;

use referee::{Doctrine, Match};
use rules::scenario::{Action, Name};
use rules::{Eyes, Level, Map, Rules, Setup, TICKS_A_SECOND};

use crate::plan::{Plan, Reader};
use crate::player::{Player, SEAT};

/// Every mission ends by itself before this.
const LONGEST_SECONDS: u32 = 31 * 60;
/// How often the log tells how things stand, besides at each event.
const LOG_SECONDS: u32 = 30;

pub fn text(file: &str) -> Option<String> {
    std::fs::read_to_string(format!("{}/../../{file}", env!("CARGO_MANIFEST_DIR"))).ok()
}

pub struct Mission {
    pub rules: Arc<Rules>,
    pub source: String,
    pub map: Map,
    /// The one that wins comes first.
    pub plans: Vec<Plan>,
}

impl Mission {
    pub fn read(id: &str) -> Self {
        let rules = Rules::parse(text).unwrap();
        let source = text(&format!("data/missions/{id}.map")).unwrap();
        let map = Map::parse(id, &source, &rules).unwrap();
        let plans = text(&format!("src/referee/tests/missions/plans/{id}.plan")).unwrap();
        let plans = Reader { rules: &rules, map: &map }.plans(&plans);
        Self { rules: Arc::new(rules), source, map, plans }
    }

    pub fn begin(&self, plan: &Plan, difficulty: Level, seed: u64) -> Trial {
        let doctrine = Doctrine::parse(&text(Doctrine::FILE).unwrap(), &self.rules).unwrap();
        let mut map = self.map.clone();
        map.scenario.events.extend(plan.mishaps.iter().cloned());
        let setup = Setup::scenario(&self.rules, Arc::new(map), seed, difficulty);
        Trial { game: Match::new(self.rules.clone(), Arc::new(doctrine), setup), player: Player::new(&plan.goals) }
    }

    /// The events that defeat the player.
    pub fn defeats(&self) -> impl Iterator<Item = &Name> {
        let events = self.map.scenario.events.iter();
        events.filter(|event| event.actions.contains(&Action::Defeat { seat: SEAT })).map(|event| &event.name)
    }
}

#[derive(Clone)]
pub struct Trial {
    pub game: Match,
    pub player: Player,
}

impl Trial {
    pub fn seconds(&self) -> u32 {
        self.game.battle().tick() / TICKS_A_SECOND
    }

    pub fn is_over(&self) -> bool {
        self.game.battle().outcome().is_some()
    }

    pub fn is_won(&self) -> bool {
        self.game.battle().outcome().is_some_and(|outcome| outcome.winner == Some(SEAT))
    }

    pub fn last_event(&self) -> &Name {
        self.player.witnessed.last().unwrap()
    }

    /// Plays for a while, and prints the log that explains a failure.
    pub fn play_on(&mut self) {
        let until = self.seconds() + LOG_SECONDS;
        assert!(until <= LONGEST_SECONDS, "the mission does not end");
        while !self.is_over() && self.seconds() < until {
            let known = self.player.witnessed.len();
            self.player.step(&mut self.game);
            self.player.witnessed[known..].iter().for_each(|event| println!("{:4} {}", self.seconds(), event.0));
        }
        println!("{:4}   {}", self.seconds(), self.forces());
    }

    pub fn finish(mut self) -> Self {
        while !self.is_over() {
            self.play_on();
        }
        self
    }

    /// Each seat's units, men and buildings, and where its generals and its first unit are.
    fn forces(&self) -> String {
        let battle = self.game.battle();
        let seats = battle.setup().sides().map(|(side, _)| {
            let eyes = battle.eyes(side);
            let (units, men) = (eyes.own_units().count(), eyes.own_units().map(|unit| unit.men).sum::<u32>());
            let notable = eyes.own_units().enumerate().filter(|(index, unit)| *index == 0 || unit.general.is_some());
            let notable = notable.map(|(_, unit)| {
                let name = unit.general.map_or(&battle.rules()[unit.kind].id, |general| &battle.rules()[general].id);
                format!(" {name}:{}@{},{}", unit.men, unit.cell.x, unit.cell.y)
            });
            format!("[{units}u {men}m {}b{}]", eyes.own_buildings().count(), notable.collect::<String>())
        });
        seats.collect()
    }
}
