//! The `redcliffs-setup` program: its command line, and nothing else.

#![windows_subsystem = "windows"]

use std::io::{IsTerminal, Write, stderr, stdin, stdout};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, ValueEnum};
use engine::{Program, Stage};
use platform::{OpenError, SdlHost};
use screens::Home;
use setup::{Bundle, Edition, Job, Plan, Purpose, Site, Trouble, Wizard};

/// Installs Red Cliffs for this user, from the folder that this program lies in. With no command, it opens a wizard.
#[derive(Parser)]
#[command(name = "redcliffs-setup", version)]
struct Arguments {
    deed: Option<Deed>,
    /// The folder of the install; the programs go in its bin
    #[arg(long, value_name = "DIR")]
    prefix: Option<PathBuf>,
    /// The language of setup, and of the game's first start: en, zh-CN, zh-TW, ja or ko
    #[arg(long, value_name = "L")]
    lang: Option<String>,
    /// Ask nothing; with no command, install
    #[arg(long, short)]
    yes: bool,
    /// With uninstall, delete saves, replays and options too
    #[arg(long)]
    remove_saves: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Deed {
    /// Install, or upgrade in place
    Install,
    /// Compare the installed files with their manifest
    Verify,
    /// Put back what is missing or changed
    Repair,
    /// Remove what was installed
    Uninstall,
}

/// A refusal is told in the player's language.
type Outcome = Result<(), String>;

fn main() -> ExitCode {
    platform::attach_console();
    let outcome = Arguments::parse().run();
    outcome
        .inspect_err(|refusal| eprintln!("redcliffs-setup: {refusal}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

impl Arguments {
    fn run(self) -> Outcome {
        if self.remove_saves && self.deed != Some(Deed::Uninstall) {
            refuse_usage("--remove-saves goes with uninstall");
        }
        let prefix = self.prefix.clone().unwrap_or_else(Site::usual_prefix);
        let site = Site::new(&prefix, &Site::usual_menu());
        let edition = match &self.lang {
            Some(wish) => {
                Edition::chosen(wish).unwrap_or_else(|| refuse_usage(&format!("no language is called '{wish}'")))
            }
            None => (site.as_ref().ok().and_then(|site| Edition::chosen(&site.chosen_language()?)))
                .unwrap_or_else(|| Edition::following(library::preferred_locale().as_deref())),
        };
        let Some(deed) = self.deed.or(self.yes.then_some(Deed::Install)) else { return open_wizard(&prefix, edition) };
        self.perform(deed, &site.map_err(|trouble| trouble.told(edition.words))?, &edition)
    }

    fn perform(&self, deed: Deed, site: &Site, edition: &Edition) -> Outcome {
        let words = edition.words;
        let told = |trouble: Trouble| trouble.told(words);
        let about = |key, path: &Path| words.fill(key, &[("path", &path.display())]);
        // The work is done, whether or not anybody reads of it.
        let say = |line: String| _ = writeln!(stdout(), "{line}");
        match deed {
            Deed::Install | Deed::Repair => {
                let purpose = if deed == Deed::Repair { Purpose::Repair } else { Purpose::Install };
                let bundle = Bundle::of_this_program();
                if !self.yes {
                    let size = Plan::new(purpose, &bundle, site, edition).map_err(told)?.size;
                    let values = [("path", &site.prefix().display() as _), ("size", &edition.size(size) as _)];
                    ask(&words.fill("setup.ask.install", &values), edition)?;
                }
                Job::new(purpose, &bundle, site, edition).and_then(|mut job| job.run(show_progress)).map_err(told)?;
                say(about("setup.start-with", &site.game()));
            }
            Deed::Verify => {
                let troubles: Vec<_> = site.verify().map_err(told)?.into_iter().map(told).collect();
                if !troubles.is_empty() {
                    return Err(troubles.join("\n"));
                }
                say(words.get("setup.sound"));
            }
            Deed::Uninstall => {
                if !self.yes {
                    let question = if self.remove_saves { "setup.ask.remove-saves" } else { "setup.ask.uninstall" };
                    ask(&about(question, site.prefix()), edition)?;
                }
                setup::uninstall(site).map_err(told)?.iter().for_each(|left| say(about("setup.left", left)));
                if self.remove_saves {
                    setup::remove_player_files(&player_files()).map_err(told)?;
                }
                say(words.get("setup.page.removed.text"));
            }
        }
        Ok(())
    }
}

fn player_files() -> Vec<PathBuf> {
    Home::find().map(|home| home.kept_files()).unwrap_or_default()
}

fn ask(question: &str, edition: &Edition) -> Outcome {
    eprint!("{question} [y/N] ");
    let answer = stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    let agrees = ["y", "yes"].contains(&&*answer.trim().to_lowercase());
    agrees.then_some(()).ok_or_else(|| edition.words.get("setup.declined"))
}

fn show_progress(job: &Job) {
    if stderr().is_terminal() {
        eprint!("\r{:3}%{}", job.progress(), if job.is_done() { "\n" } else { "" });
    }
}

fn open_wizard(prefix: &Path, edition: Edition) -> Outcome {
    let no_display = edition.words.get("setup.no-display");
    let wizard = Wizard::new(Bundle::of_this_program(), prefix, Site::usual_menu(), player_files(), edition);
    let mut host = SdlHost::open(&wizard.window()).map_err(|error| match error {
        OpenError::NoDisplay => no_display,
        OpenError::Failed(error) => error.to_string(),
    })?;
    if let Some(icon) = wizard.kit().sprite("icon/program", 0) {
        host.set_icon(icon, wizard.palette()).map_err(|error| error.to_string())?;
    }
    let first = wizard.first_page();
    let mut stage = Stage::new(wizard, first);
    stage.run(&mut host).map_err(|error| error.to_string())?;
    let Some(game) = &stage.program().to_play else { return Ok(()) };
    Command::new(game).spawn().map(drop).map_err(|error| format!("{}: {error}", game.display()))
}

fn refuse_usage(complaint: &str) -> ! {
    Arguments::command().error(ErrorKind::InvalidValue, complaint).exit()
}
