//! `redcliffs serve`.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::SystemTime;

use clap::Args;
use library::{Library, map_name};
use network::{Build, Charter, Host, Secret, Udp};
use referee::Terms;
use rules::{Controller, Level, Setup};

use super::Failure;
use super::headless::{print_summary, report_desync};

#[derive(Args)]
pub struct Serve {
    /// Where to listen
    #[arg(long, value_name = "ADDR:PORT")]
    bind: SocketAddr,
    /// A built-in map or a map file
    #[arg(long)]
    map: PathBuf,
    /// Start once this many players are ready. One alone plays the computer
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    seats: u8,
    #[arg(long, value_name = "P")]
    password: Option<String>,
    /// Stop at this tick, if the match lasts so long
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// The clock gives one otherwise
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Serve {
    pub fn run(self, library: &Library) -> Result<(), Failure> {
        let failed = |cause: std::io::Error| Failure::network(self.bind, cause);
        let charter = self.charter(library, Secret::random().map_err(failed)?)?;
        let link = Udp::bind(self.bind).map_err(failed)?;
        eprintln!("listening on {}", link.address().map_err(failed)?);
        let mut host = Host::new(Box::new(link), charter).map_err(|damage| damage.in_file(&self.map))?;
        host.run(|_| true);
        match (host.referee(), host.desync()) {
            (Some(referee), Some(desync)) => Err(Failure::network(self.bind, report_desync(desync, referee))),
            (Some(referee), None) if host.has_ended() => print_summary(referee),
            _ => Err(Failure::network(self.bind, "every player has gone")),
        }
    }

    fn charter(&self, library: &Library, secret: Secret) -> Result<Charter, Failure> {
        let rules = library.rules()?;
        let (doctrine, map) = (library.doctrine(&rules)?, library.map(&self.map, &rules)?);
        let mut players = vec![Controller::Human; self.seats.into()];
        players.resize(players.len().max(2), Controller::Computer(Level::Normal));
        if players.len() > map.seats() {
            return Err(Failure::TooManyPlayers { map: self.map.clone(), seats: map.seats(), players: players.len() });
        }
        let seed = self.seed.unwrap_or(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64);
        Ok(Charter {
            build: Build::of(&rules),
            terms: Terms { setup: Setup::skirmish(&rules, map, seed, players), rules, doctrine },
            resumed: None,
            map_name: map_name(&self.map),
            password: self.password.clone().unwrap_or_default(),
            owner: None,
            last_tick: self.ticks,
            secret,
        })
    }
}
