//! Whole games over the network in memory, at full speed.

mod admission;
mod bad_input;
mod matches;

use std::sync::Arc;
use std::time::Duration;

use referee::{Doctrine, Match, Terms};
use rules::*;

use crate::{Ending, *};

const FRAME: Duration = Duration::from_millis(10);
const HOST: u8 = 100;
const PASSWORD: &str = "east wind";
const LAN: Faults = Faults { loss_percent: 0, duplicate_percent: 0, delay_ms: 1, jitter_ms: 0 };
const STORM: Faults = Faults { loss_percent: 20, duplicate_percent: 10, delay_ms: 200, jitter_ms: 80 };

fn text(file: &str) -> Option<String> {
    std::fs::read_to_string(format!("{}/../../{file}", env!("CARGO_MANIFEST_DIR"))).ok()
}

fn charter(map_name: &str, players: usize) -> Charter {
    let rules = Arc::new(Rules::parse(text).unwrap());
    let doctrine = Arc::new(Doctrine::parse(&text(Doctrine::FILE).unwrap(), &rules).unwrap());
    let map = Map::parse(map_name, &text(&format!("data/maps/{map_name}.map")).unwrap(), &rules).unwrap();
    let setup = Setup::skirmish(&rules, Arc::new(map), 8, vec![Controller::Human; players]);
    Charter {
        build: Build::of(&rules),
        terms: Terms { rules, doctrine, setup },
        resumed: None,
        map_name: map_name.into(),
        password: PASSWORD.into(),
        owner: Some(Secret::of("0")),
        last_tick: None,
        secret: Secret::of("host"),
    }
}

struct Table {
    ether: Ether,
    host: Option<Host>,
    build: Build,
    /// They keep to the clock, as people do.
    players: Vec<Bot>,
    level: Level,
    now: Duration,
}

impl Table {
    fn new(charter: Charter, faults: Faults) -> Self {
        let (ether, build) = (Ether::new(faults, 1), charter.build);
        let host = Host::new(ether.link(HOST), charter).ok();
        Self { ether, host, build, players: Vec::new(), level: Level::Hard, now: Duration::ZERO }
    }

    fn playing(charter: Charter, faults: Faults) -> Self {
        Self::playing_at(Level::Hard, charter, faults)
    }

    /// With every seat taken in order, and the match begun.
    fn playing_at(level: Level, charter: Charter, faults: Faults) -> Self {
        let seats = charter.terms.setup.sides().count();
        let mut table = Self { level, ..Self::new(charter, faults) };
        for station in 0..seats {
            table.players.push(table.bot(station as u8, table.introduction(station)));
            table.until(|table| table.players[station].guest.seat().is_some());
        }
        table.until(|table| table.players.iter().all(|player| player.referee.is_some()));
        table
    }

    fn introduction(&self, identity: usize) -> Introduction {
        Introduction {
            name: format!("玩家 {identity}"),
            password: PASSWORD.into(),
            build: self.build,
            identity: Secret::of(&identity.to_string()),
            chance: Secret::of(&format!("{identity} {:?}", self.now)),
            is_bot: false,
        }
    }

    fn guest(&self, station: u8, introduction: Introduction) -> Guest {
        Guest::new(self.ether.link(station), Ether::address(HOST), introduction)
    }

    fn bot(&self, station: u8, introduction: Introduction) -> Bot {
        Bot::new(self.guest(station, introduction), self.level)
    }

    fn frame(&mut self) {
        self.now += FRAME;
        self.ether.pass(FRAME);
        self.host.iter_mut().for_each(|host| host.poll(FRAME));
        self.players.iter_mut().for_each(|player| player.poll(FRAME));
    }

    fn wait(&mut self, seconds: u32) {
        (0..seconds * 100).for_each(|_| self.frame());
    }

    /// Returns how long it took.
    #[track_caller]
    fn until(&mut self, has_come: impl Fn(&Self) -> bool) -> Duration {
        let began = self.now;
        while !has_come(self) {
            assert!(self.now - began < Duration::from_secs(20), "it never came");
            self.frame();
        }
        self.now - began
    }

    fn hosts(&self) -> &Match {
        self.host.as_ref().unwrap().referee().unwrap()
    }

    fn of(&self, player: usize) -> &Match {
        self.players[player].referee.as_ref().unwrap()
    }

    /// Pauses, and holds every player's whole match to the host's.
    #[track_caller]
    fn assert_agreed(&mut self) {
        self.players[0].guest.wish(Wish::Pause(true));
        self.wait(4);
        for player in 0..self.players.len() {
            assert!(chronicle::snapshot(self.of(player)) == chronicle::snapshot(self.hosts()), "player {player}");
        }
        assert_eq!(self.host.as_ref().unwrap().desync(), None);
    }
}

fn workers(referee: &Match, side: Side) -> Vec<Id> {
    referee.battle().eyes(side).own_units().map(|unit| unit.id).collect()
}
