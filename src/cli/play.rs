//! Opens the window.

use std::path::PathBuf;
use std::time::SystemTime;

use clap::Args;
use engine::{Program, Stage};
use library::{Fault, Library};
use platform::{OpenError, SdlHost};
use screens::{Game, Home, Launch, Route};

use super::{Failure, built_in};

#[derive(Args)]
pub struct Play {
    /// The window's size, in multiples of 640x480
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: Option<u8>,
    /// Start a skirmish at once, on a built-in map or a map file
    #[arg(long, value_name = "MAP")]
    skirmish: Option<PathBuf>,
    /// Watch a large battle between computer sides
    #[arg(long, conflicts_with = "skirmish")]
    demo: bool,
    /// Go straight to the title screen, without the opening films
    #[arg(long)]
    no_intro: bool,
}

impl Play {
    /// A player may have no terminal, so a broken mod or map is told in the window, over the title screen.
    pub fn run(self, library: Result<Library, Fault>, language: Option<String>) -> Result<(), Failure> {
        let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let launch = Launch {
            home: Home::find(),
            language,
            system_locale: library::preferred_locale(),
            scale: self.scale,
            seed,
        };
        let (mut game, first) = match library.and_then(|library| Game::new(library, launch.clone())) {
            Ok(mut game) => {
                let first = self.first_route(&mut game);
                (game, first)
            }
            Err(fault) => (Game::new(built_in(), launch)?, Err(fault)),
        };
        let first = first.map_err(|fault| game.report(&fault)).unwrap_or(Route::Title);

        let mut host = SdlHost::open(&game.window()).map_err(|error| match error {
            OpenError::NoDisplay => Failure::NoDisplay,
            OpenError::Failed(error) => error.into(),
        })?;
        if let Some(icon) = game.kit().sprite("icon/stratagem-fire", 0) {
            host.set_icon(icon, game.palette())?;
        }
        host.connect(game.mixer());
        game.set_key_caps(host.key_caps());
        Ok(Stage::new(game, first).run(&mut host)?)
    }

    fn first_route(&self, game: &mut Game) -> Result<Route, Fault> {
        match &self.skirmish {
            Some(map) => game.skirmish(map),
            None if self.demo => game.demo(),
            None if self.no_intro => Ok(Route::Title),
            None => Ok(Route::Title.after_cutscene("opening").after_cutscene("logo")),
        }
    }
}
