//! `redcliffs simulate`.

use std::io::{IsTerminal, Write, stderr, stdout};
use std::path::PathBuf;

use clap::Args;
use library::Library;
use referee::{Match, Stats};
use rules::{Controller, Level, Opening, Setup, TICKS_A_SECOND};
use serde::Serialize;

use super::{Failure, refuse_usage};

const TICKS_A_MINUTE: u32 = 60 * TICKS_A_SECOND;

#[derive(Args)]
pub struct Simulate {
    /// A built-in map or a map file
    #[arg(long)]
    map: PathBuf,
    /// A level for each seat: easy, normal or hard
    #[arg(long, required = true, value_delimiter = ',', value_parser = parse_level)]
    players: Vec<Level>,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop at this tick, if the match lasts so long
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Give each side a developed base and a large army
    #[arg(long)]
    grand: bool,
}

fn parse_level(name: &str) -> Result<Level, &'static str> {
    name.trim().parse().map_err(|_| "the levels are easy, normal and hard")
}

#[derive(Serialize)]
struct Summary<'a> {
    tick: u32,
    winner: Option<u8>,
    hash: String,
    units_peak: u32,
    commands: &'a [u32],
    stats: Stats,
}

impl Simulate {
    pub fn run(self, library: &Library) -> Result<(), Failure> {
        let rules = library.rules()?;
        let (doctrine, map, players) = (library.doctrine(&rules)?, library.map(&self.map, &rules)?, self.players.len());
        if players < 2 {
            refuse_usage("--players needs two levels or more, as in hard,easy");
        } else if players > map.seats() {
            return Err(Failure::TooManyPlayers { map: self.map, seats: map.seats(), players });
        }
        let setup = Setup::skirmish(&rules, map, self.seed, self.players.into_iter().map(Controller::Computer));
        let opening = if self.grand { Opening::Grand } else { Opening::Normal };
        let mut referee = Match::new(rules, doctrine, Setup { opening, ..setup });

        let shows_progress = stderr().is_terminal();
        while referee.battle().outcome().is_none() && self.ticks.is_none_or(|last| referee.battle().tick() < last) {
            referee.step();
            if shows_progress && referee.battle().tick().is_multiple_of(TICKS_A_MINUTE) {
                eprint!("minute {}\r", referee.battle().tick() / TICKS_A_MINUTE);
            }
        }
        let summary = Summary {
            tick: referee.battle().tick(),
            winner: referee.battle().outcome().and_then(|outcome| outcome.winner).map(|side| side.0),
            hash: format!("{:016x}", referee.hash()),
            units_peak: referee.units_peak(),
            commands: &referee.commands()[..players],
            stats: referee.stats(),
        };
        Ok(writeln!(stdout(), "{}", serde_json::to_string(&summary).map_err(std::io::Error::from)?)?)
    }
}
