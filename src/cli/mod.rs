//! The command line.

mod check;
mod convert;
mod export;
mod failure;
mod headless;
mod join;
mod ladder;
mod list;
mod mapgen;
mod overflow;
mod play;
mod replay;
mod serve;
mod shot;
mod simulate;

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use failure::Failure;
use formats::Files;
use library::Library;

/// Red Cliffs: a real-time strategy game of the war of AD 208. With no command, it opens the game.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    /// The language: en, zh-CN, zh-TW, ja, ko, or one that a mod brings
    #[arg(long, global = true)]
    lang: Option<String>,
    /// A folder or zip file whose files override the built-in ones
    #[arg(long = "mod", global = true, value_name = "DIR")]
    mod_folder: Option<PathBuf>,
    #[command(flatten)]
    play: play::Play,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the map editor, as redcliffs-editor does
    Edit {
        /// A built-in map or a map file
        map: Option<PathBuf>,
    },
    /// List maps, missions, screens or languages, one a line
    List(list::List),
    /// Save a picture of a screen
    Shot(shot::Shot),
    /// Play a match between computer sides, with no display
    Simulate(simulate::Simulate),
    /// Watch a replay, or verify it
    Replay(replay::Watch),
    /// Host a network game, with no display
    Serve(serve::Serve),
    /// Join a network game, in the window or as a computer player
    Join(join::Join),
    /// Play the computer's levels against each other, and print who wins
    Ladder(ladder::Ladder),
    /// Check the built-in data, or a map, rules file or mod
    Check(check::Check),
    /// Make a random map
    Mapgen(mapgen::Mapgen),
    /// Make mods
    #[command(subcommand)]
    Mod(export::Mod),
    /// Decode a film, a sound or a piece of music
    Convert(convert::Convert),
}

impl Arguments {
    pub fn run(mut self) -> Result<(), Failure> {
        let library = library_with(self.mod_folder.as_deref());
        self.play.has_mod = self.mod_folder.is_some();
        let known = library.as_ref().cloned().unwrap_or_else(|_| built_in());
        let language = self.lang.map(|wish| {
            let complaint = || format!("no language is called '{wish}'; there are {}", known.languages().join(", "));
            known.language_for(&wish).unwrap_or_else(|| refuse_usage(&complaint()))
        });
        match self.command {
            None => self.play.run(library, language, None),
            Some(Command::Replay(replay)) if replay.check => replay.verify(),
            Some(Command::Replay(replay)) => {
                self.play.run(library, language, Some(screens::Route::of_replay(replay.read()?)))
            }
            Some(Command::Edit { map }) => {
                self.play.edit = Some(map);
                self.play.run(library, language, None)
            }
            Some(Command::Serve(serve)) => serve.run(&library?),
            Some(Command::Join(join)) if let Some(level) = join.bot => join.run_bot(level, &library?),
            Some(Command::Join(join)) => {
                self.play.join = Some(join);
                self.play.run(library, language, None)
            }
            Some(Command::List(list)) => list.run(&library?, language.as_deref()),
            Some(Command::Shot(shot)) => shot.run(library?, language),
            Some(Command::Simulate(simulate)) => simulate.run(&library?),
            Some(Command::Ladder(ladder)) => ladder.run(&library?),
            Some(Command::Convert(convert)) => convert.run(&library?),
            Some(Command::Mapgen(mapgen)) => mapgen.run(&library?),
            Some(Command::Check(check)) => check.run(&library?),
            Some(Command::Mod(command)) => command.run(&built_in()),
        }
    }
}

fn built_in() -> Library {
    Library { files: Files::new(content::archive()) }
}

fn library_with(mod_folder: Option<&std::path::Path>) -> Result<Library, library::Fault> {
    mod_folder.map_or_else(|| Ok(built_in()), |path| mods::open(content::archive(), path))
}

/// Exits as clap does for the mistakes that it can see by itself.
fn refuse_usage(complaint: &str) -> ! {
    Arguments::command().error(ErrorKind::InvalidValue, complaint).exit()
}
