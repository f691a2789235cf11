//! `redcliffs join`.

use std::io;
use std::time::{Duration, Instant};

use chronicle::{Name, Save, Shelf, View};
use clap::Args;
use library::Library;
use network::{Bot, Build, Ending, Guest, Identity, Introduction, Secret, Udp};
use referee::Match;
use rules::{Level, Side};
use screens::Home;

use super::Failure;
use super::headless::{print_summary, report_desync};

/// Turns that come faster than the clock are looked for more often.
const NAPS: std::ops::Range<Duration> = Duration::from_micros(200)..Duration::from_millis(8);

#[derive(Args)]
pub struct Join {
    #[arg(value_name = "ADDR:PORT")]
    pub address: String,
    #[arg(long, value_name = "P", default_value = "", hide_default_value = true)]
    pub password: String,
    /// Have the computer play, with no display: easy, normal or hard
    #[arg(long, value_name = "LEVEL", value_parser = super::simulate::parse_level)]
    pub bot: Option<Level>,
}

impl Join {
    pub fn run_bot(&self, level: Level, library: &Library) -> Result<(), Failure> {
        let (home, build) = (Home::find(), Build::of(&*library.rules()?));
        let failed = |cause: io::Error| Failure::network(&self.address, cause);
        let identity = Identity::claim(home.as_ref().map(Home::network_folder).as_deref()).map_err(failed)?;
        let mut bot = Bot::new(self.guest(level, build, identity.secret).map_err(failed)?, level);
        let cause = match (play(&mut bot), &bot.referee, home) {
            (Ending::Over, Some(referee), _) => return print_summary(referee),
            (Ending::Desync(desync), Some(referee), _) => report_desync(&desync, referee),
            (ending, Some(referee), Some(home)) => {
                format!("{ending}; the match is saved in {}", save(referee, bot.guest.seat(), &home, library)?)
            }
            (ending, ..) => ending.to_string(),
        };
        Err(Failure::network(&self.address, cause))
    }

    fn guest(&self, level: Level, build: Build, identity: Secret) -> io::Result<Guest> {
        let (host, name) = (network::resolve(&self.address)?, format!("bot ({})", <&str>::from(level)));
        let (password, chance) = (self.password.clone(), Secret::random()?);
        let own = Introduction { name, password, build, identity, chance, is_bot: true };
        Ok(Guest::new(Box::new(Udp::toward(host)?), host, own))
    }
}

fn play(bot: &mut Bot) -> Ending {
    let tick = |bot: &Bot| bot.referee.as_ref().map(|referee| referee.battle().tick());
    let (mut last, mut nap) = (Instant::now(), NAPS.start);
    loop {
        let (before, then) = (tick(bot), std::mem::replace(&mut last, Instant::now()));
        bot.poll(last - then);
        if let Some(ending) = bot.guest.ending() {
            return ending.clone();
        }
        nap = if tick(bot) == before { NAPS.end.min(nap * 2) } else { NAPS.start };
        std::thread::sleep(nap);
    }
}

fn save(referee: &Match, player: Option<Side>, home: &Home, library: &Library) -> Result<String, Failure> {
    let view = View { player, ..View::at_home(referee) };
    let path = Shelf::Saves.path(home.data_folder(), &Name::Given(format!("network-{:016x}", referee.hash())));
    Save { referee: referee.clone(), view: view.clone() }.write(&path, &screens::label(library, referee, &view))?;
    Ok(path.display().to_string())
}
