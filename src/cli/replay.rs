//! `redcliffs replay`.

use std::path::PathBuf;

use chronicle::{EDITION, Playback, Replay, Shelf};
use clap::Args;
use screens::Home;

use super::Failure;
use super::headless::{print_summary, show_progress};

#[derive(Args)]
pub struct Watch {
    /// A replay's file, or the name under which it was kept
    pub file: PathBuf,
    /// Run it with no display, and verify it against its snapshots
    #[arg(long)]
    pub check: bool,
}

impl Watch {
    pub fn read(&self) -> Result<Replay, Failure> {
        Ok(Replay::read(&screens::locate(Home::find().as_ref(), Shelf::Replays, &self.file))?)
    }

    pub fn verify(self) -> Result<(), Failure> {
        let mut playback = Playback::new(self.read()?);
        let label = playback.replay().label.clone();
        if let Some(panic) = &label.panic {
            let message: Vec<_> = panic.lines().take(2).collect();
            eprintln!("{}: this recording ended when the game {}", self.file.display(), message.join(" "));
        }
        while !playback.is_over() {
            playback.step();
            show_progress(playback.referee());
        }
        if let Some(damage) = playback.damage() {
            return Err(damage.clone().in_file(&self.file).into());
        }
        match playback.drift() {
            Some(tick) if label.edition == EDITION => return Err(Failure::Drift { replay: self.file, tick }),
            Some(tick) => eprintln!(
                "{}: recorded by {}, which played differently by tick {tick}; it was picked up at each snapshot",
                self.file.display(),
                label.edition.escape_debug()
            ),
            None => {}
        }
        print_summary(playback.referee())
    }
}
