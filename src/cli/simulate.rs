//! `redcliffs simulate`.

use std::path::{Path, PathBuf};

use chronicle::{Reel, Replay, Save, Shelf, View};
use clap::{ArgGroup, Args};
use library::Library;
use referee::Match;
use rules::{Controller, Level, Opening, Setup};
use screens::Home;

use super::headless::{print_summary, show_progress};
use super::{Failure, refuse_usage};

#[derive(Args)]
#[command(group(ArgGroup::new("start").required(true)))]
pub struct Simulate {
    /// A built-in map or a map file
    #[arg(long, group = "start", requires = "players")]
    map: Option<PathBuf>,
    /// Go on from a save, by its file or its name. A human's side gets no orders
    #[arg(long, group = "start", value_name = "SAVE", conflicts_with_all = ["players", "seed", "grand"])]
    load: Option<PathBuf>,
    /// A mission of the campaigns. The player's side gets no orders
    #[arg(long, group = "start", value_name = "ID", conflicts_with_all = ["players", "grand"])]
    mission: Option<String>,
    /// The mission's difficulty: easy, normal or hard
    #[arg(long, value_name = "LEVEL", conflicts_with_all = ["map", "load"], value_parser = parse_level)]
    difficulty: Option<Level>,
    /// A level for each seat: easy, normal or hard
    #[arg(long, value_delimiter = ',', value_parser = parse_level)]
    players: Vec<Level>,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Give each side a developed base and a large army
    #[arg(long)]
    grand: bool,
    /// Stop at this tick, if the match lasts so long
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Save the match where it stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write a replay of the match
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn parse_level(name: &str) -> Result<Level, &'static str> {
    name.trim().parse().map_err(|_| "the levels are easy, normal and hard")
}

impl Simulate {
    pub fn run(self, library: &Library) -> Result<(), Failure> {
        let Save { mut referee, view } = self.start(library)?;
        let label = |referee: &Match| screens::label(library, referee, &view);
        let mut reel = self.record.as_ref().map(|_| Reel::new(&referee, &label(&referee)));
        while referee.battle().outcome().is_none() && self.ticks.is_none_or(|last| referee.battle().tick() < last) {
            referee.step();
            reel = reel.map(|reel| reel.and_then(|mut reel| reel.follow(&referee).map(|()| reel)));
            show_progress(&referee);
        }
        if let Some(path) = &self.save {
            Save { referee: referee.clone(), view: view.clone() }.write(path, &label(&referee))?;
        }
        if let Some((path, reel)) = self.record.zip(reel) {
            Replay::write(&path, reel.and_then(|reel| reel.finish(&referee, &label(&referee))))?;
        }
        print_summary(&referee)
    }

    fn start(&self, library: &Library) -> Result<Save, Failure> {
        let referee = match (&self.load, &self.map) {
            (Some(save), _) => return Ok(Save::read(&screens::locate(Home::find().as_ref(), Shelf::Saves, save))?),
            (None, Some(map)) => self.skirmish(library, map)?,
            (None, None) if let Some(id) = &self.mission => {
                let rules = library.rules()?;
                let setup = library.mission(id, &rules, self.seed, self.difficulty.unwrap_or_default())?;
                Match::new(rules.clone(), library.doctrine(&rules)?, setup)
            }
            (None, None) => refuse_usage("name a --map, a --mission, or a save to --load"),
        };
        Ok(Save { view: View::at_home(&referee), referee })
    }

    fn skirmish(&self, library: &Library, name: &Path) -> Result<Match, Failure> {
        let rules = library.rules()?;
        let (doctrine, map, players) = (library.doctrine(&rules)?, library.map(name, &rules)?, self.players.len());
        if players < 2 {
            refuse_usage("--players needs two levels or more, as in hard,easy");
        } else if players > map.seats() {
            return Err(Failure::TooManyPlayers { map: name.into(), seats: map.seats(), players });
        }
        let setup = Setup::skirmish(&rules, map, self.seed, self.players.iter().copied().map(Controller::Computer));
        let opening = if self.grand { Opening::Grand } else { Opening::Normal };
        Ok(Match::new(rules, doctrine, Setup { opening, ..setup }))
    }
}
