//! Opens the window.

use std::path::PathBuf;
use std::time::SystemTime;

use chronicle::Shelf;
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
    /// Start a mission of the campaigns, from its briefing
    #[arg(long, value_name = "ID", conflicts_with_all = ["skirmish", "load", "demo"])]
    mission: Option<String>,
    /// The mission's difficulty: easy, normal or hard
    #[arg(long, value_name = "LEVEL", requires = "mission", value_parser = super::simulate::parse_level)]
    difficulty: Option<rules::Level>,
    /// Go on from a save, by its file or its name
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["skirmish", "demo"])]
    load: Option<PathBuf>,
    /// Watch a large battle between computer sides
    #[arg(long, conflicts_with = "skirmish")]
    demo: bool,
    /// Go straight to the title screen, without the opening films
    #[arg(long)]
    no_intro: bool,
    /// The editor, and the map that it opens
    #[arg(skip)]
    pub edit: Option<Option<PathBuf>>,
    #[arg(skip)]
    pub has_mod: bool,
    #[arg(skip)]
    pub join: Option<super::join::Join>,
}

impl Play {
    /// A player may have no terminal, so a broken mod or map is told in the window, over the title screen.
    pub fn run(
        self,
        library: Result<Library, Fault>,
        language: Option<String>,
        replay: Option<Route>,
    ) -> Result<(), Failure> {
        let save = self.load.as_ref().map(|save| screens::locate(Home::find().as_ref(), Shelf::Saves, save));
        let stored = replay.or(save.as_deref().map(Route::of_save).transpose()?);
        let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let launch = Launch {
            home: Home::find(),
            language,
            system_locale: library::preferred_locale(),
            scale: self.scale,
            seed,
            has_mod: self.has_mod,
            has_network: true,
            is_editor: self.edit.is_some(),
        };
        let (mut game, first) = match library.and_then(|library| Game::new(library, launch.clone())) {
            Ok(mut game) => {
                let first = stored.map_or_else(|| self.first_route(&mut game), Ok);
                (game, first)
            }
            Err(fault) => (Game::new(built_in(), launch)?, Err(fault)),
        };
        let first = first.map_err(|fault| game.report(&fault)).unwrap_or(Route::Title);

        let mut host = SdlHost::open(&game.window()).map_err(|error| match error {
            OpenError::NoDisplay => Failure::NoDisplay,
            OpenError::Failed(error) => error.into(),
        })?;
        if let Some(icon) = game.kit().sprite("icon/program", 0) {
            host.set_icon(icon, game.palette())?;
        }
        host.connect(game.mixer());
        game.vault().inspect(|vault| vault.catch_panics());
        game.set_key_caps(host.key_caps());
        Ok(Stage::new(game, first).run(&mut host)?)
    }

    fn first_route(&self, game: &mut Game) -> Result<Route, Fault> {
        if let Some(map) = &self.edit {
            return game.edit(map.as_deref());
        }
        match &self.skirmish {
            Some(map) => game.skirmish(map),
            None if let Some(id) = &self.mission => game.mission(id, self.difficulty),
            None if let Some(join) = &self.join => {
                Ok(game.join(&join.address, &join.password).unwrap_or(Route::Network))
            }
            None if self.demo => game.demo(),
            None if let Some(recovery) = game.recovery() => Ok(recovery),
            None if self.no_intro => Ok(Route::Title),
            None => Ok(Route::Title.after_cutscene("opening").after_cutscene("logo")),
        }
    }
}
