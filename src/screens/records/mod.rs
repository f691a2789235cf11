//! Saves, replays and recovery, as the player meets them.

mod cover;
mod labeller;
mod recovery;
mod shelf;
mod sights;

use std::path::{Path, PathBuf};

use chronicle::{Name, Replay, Report, Save, Shelf, Vault};
pub use cover::{place, title};
pub use labeller::label;
use library::{Fault, Library};
pub use recovery::{Recovery, RecoveryId};
pub use shelf::{Purpose, ShelfId, ShelfMenu};

use crate::loading::Start;
use crate::{Game, Home, Route};

impl Route {
    pub fn of_save(path: &Path) -> Result<Self, Fault> {
        Ok(Self::resuming(Save::read(path)?))
    }

    pub fn resuming(save: Save) -> Self {
        Self::Begin(Start::Saved(Box::new(save)))
    }

    pub fn of_replay(replay: Replay) -> Self {
        Self::Begin(Start::Replay(Box::new(replay)))
    }
}

impl Game {
    /// None if the player has no folder.
    pub fn vault(&self) -> Option<&Vault> {
        self.vault.as_ref()
    }

    pub(crate) fn shelf(&self, purpose: Purpose) -> Route {
        Route::Shelf(Box::new(ShelfMenu::new(self, purpose)))
    }

    /// The offer of a match that was cut short, if there is one.
    pub fn recovery(&self) -> Option<Route> {
        Some(Route::Recovery(Box::new(Recovery::of(self, self.vault()?.abandoned()?))))
    }

    /// Turns each failure to write into a notice. Says whether the last save that was asked for is safe, if one has ended.
    pub(crate) fn hear_scribe(&mut self) -> Option<bool> {
        let mut is_saved = None;
        for report in self.vault().map(Vault::take_reports).unwrap_or_default() {
            let (key, error) = match report {
                Report::Saved => {
                    is_saved = Some(true);
                    continue;
                }
                Report::NotSaved(error) => {
                    is_saved = Some(false);
                    ("saves.not-saved", error)
                }
                // Once is enough: a folder that cannot be written would otherwise halt the battle at every autosave.
                Report::NotKept(_) if std::mem::replace(&mut self.has_told_of_disk, true) => continue,
                Report::NotKept(error) => ("saves.not-kept", error),
            };
            log::error!("{error}");
            let words = &self.kit.words;
            self.notices.push_back(format!("{}\n{}", words.get(key), Fault::from(error).told(words)));
        }
        is_saved
    }

    /// Whether leaving the match that waits behind a menu would lose play.
    pub(crate) fn has_unsaved_play(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.has_unsaved_play() || session.would_end_it_for_others())
    }

    pub(crate) fn leaving_question(&self, choice: &str) -> String {
        self.session.as_ref().map(|session| session.leaving_question(choice, &self.kit.words)).unwrap_or_default()
    }
}

pub(crate) fn vault(home: &Home, library: &Library) -> Vault {
    let library = library.clone();
    Vault::new(home.data_folder().into(), move |referee, view| label(&library, referee, view))
}

/// A path that names nothing may be the name of one of the player's files.
pub fn locate(home: Option<&Home>, shelf: Shelf, wanted: &Path) -> PathBuf {
    let named = home.zip(wanted.to_str()).map(|(home, name)| shelf.path(home.data_folder(), &Name::Given(name.into())));
    named.filter(|named| !wanted.exists() && named.exists()).unwrap_or_else(|| wanted.into())
}
