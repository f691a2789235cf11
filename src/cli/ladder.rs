//! `redcliffs ladder`.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use library::Library;
use rayon::prelude::*;
use referee::{Doctrine, Match};
use rules::Level::{Easy, Hard, Normal};
use rules::{Controller, Level, Map, Rules, Setup, Side, TICKS_A_SECOND};

use super::Failure;

const PAIRINGS: [[Level; 2]; 6] =
    [[Hard, Easy], [Normal, Easy], [Hard, Normal], [Easy, Easy], [Normal, Normal], [Hard, Hard]];
const TICKS_A_MINUTE: u32 = 60 * TICKS_A_SECOND;
/// A match that lasts longer counts as not ended.
const LONGEST_MINUTES: u32 = 40;

#[derive(Args)]
pub struct Ladder {
    /// Built-in maps or map files. The first two seats of each are used
    #[arg(long, value_delimiter = ',', default_value = "changban,red-cliffs")]
    maps: Vec<PathBuf>,
    /// The seeds to play, each twice with the seats swapped
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u16).range(1..))]
    seeds: u16,
}

/// A match that ended in time.
struct Win {
    seat: Side,
    by_first: bool,
    ticks: u32,
}

impl Ladder {
    pub fn run(self, library: &Library) -> Result<(), Failure> {
        let rules = library.rules()?;
        let doctrine = library.doctrine(&rules)?;
        let maps = self.maps.iter().map(|name| library.map(name, &rules)).collect::<Result<Vec<_>, _>>()?;
        writeln!(stdout(), "map           first   second  games  first wins  seat 0 wins  ended  median minutes")?;
        for (name, map) in self.maps.iter().zip(&maps) {
            for levels in PAIRINGS {
                let games = 2 * usize::from(self.seeds);
                let play = |game: usize| play(&rules, &doctrine, map, levels, game / 2, game % 2 == 1);
                let mut wins: Vec<Win> = (0..games).into_par_iter().filter_map(play).collect();
                wins.sort_by_key(|win| win.ticks);
                let percent = |counts: fn(&&Win) -> bool| 100 * wins.iter().filter(counts).count() / games;
                let [first, second] = levels.map(<&str>::from);
                writeln!(
                    stdout(),
                    "{:<14}{first:<8}{second:<8}{games:>5}{:>11}%{:>12}%{:>6}%{:>16}",
                    name.display(),
                    percent(|win| win.by_first),
                    percent(|win| win.seat == Side(0)),
                    percent(|_| true),
                    wins.get(games / 2).map_or(LONGEST_MINUTES, |win| win.ticks / TICKS_A_MINUTE),
                )?;
            }
        }
        Ok(())
    }
}

/// The seed also picks the two lords, so that a run of seeds goes through every pair.
fn play(
    rules: &Arc<Rules>,
    doctrine: &Arc<Doctrine>,
    map: &Arc<Map>,
    levels: [Level; 2],
    seed: usize,
    swapped: bool,
) -> Option<Win> {
    let mut setup = Setup::skirmish(rules, map.clone(), seed as u64, levels.map(Controller::Computer));
    let lords: Vec<_> = rules.lords.kinds().collect();
    for (seat, pick) in setup.seats.iter_mut().flatten().zip([seed, seed / lords.len()]) {
        seat.lord = lords[pick % lords.len()];
    }
    if swapped {
        setup.seats.reverse();
    }
    let mut referee = Match::new(rules.clone(), doctrine.clone(), setup);
    while referee.battle().outcome().is_none() && referee.battle().tick() < LONGEST_MINUTES * TICKS_A_MINUTE {
        referee.step();
    }
    let seat = referee.battle().outcome()?.winner?;
    Some(Win { seat, by_first: (seat == Side(0)) != swapped, ticks: referee.battle().tick() })
}
