//! The player's saves and replays.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use referee::Match;

use crate::recorder::Recording;
use crate::scribe::Scribe;
use crate::{Label, Listed, Name, Replay, Report, Save, Series, Shelf, StoreError, View, disk};

/// Makes the label of a file. It is called on the scribe's thread, since a thumbnail takes a frame's time.
type Labeller = dyn Fn(&Match, &View) -> Label + Send + Sync;

/// What the scribe's tasks need.
pub(crate) struct Store {
    pub home: PathBuf,
    pub labeller: Box<Labeller>,
}

/// Its clones share one scribe, and dropping the last waits for him.
#[derive(Clone)]
pub struct Vault {
    pub(crate) store: Arc<Store>,
    pub(crate) scribe: Arc<Scribe>,
    /// The match in progress, for a panic to find.
    pub(crate) current: Arc<Mutex<Weak<Mutex<Recording>>>>,
}

impl Vault {
    /// No folder is made until there is something to keep in it.
    pub fn new(home: PathBuf, labeller: impl Fn(&Match, &View) -> Label + Send + Sync + 'static) -> Self {
        let store = Arc::new(Store { home, labeller: Box::new(labeller) });
        Self { store, scribe: Arc::default(), current: Arc::default() }
    }

    /// Where the file that a player gives a name is, or would be.
    pub fn path(&self, shelf: Shelf, name: &str) -> PathBuf {
        shelf.path(&self.store.home, &Name::Given(name.to_owned()))
    }

    /// The newest first, with all that was on its way to the disk.
    pub fn list(&self, shelf: Shelf) -> Vec<Listed> {
        self.wait();
        shelf.list(&self.store.home)
    }

    pub fn newest(&self, series: Series) -> Option<PathBuf> {
        self.wait();
        series.files(&self.store.home).into_iter().next().map(|(_, path)| path)
    }

    /// Returns at once; a [`Report`] follows.
    pub fn save_as(&self, name: &str, save: Save) {
        let (store, path) = (self.store.clone(), self.path(Shelf::Saves, name));
        self.scribe.run(move || Some(store.save(&path, &save).map_or_else(Report::NotSaved, |()| Report::Saved)));
    }

    /// Returns at once; a [`Report`] follows a quick save, and any failure.
    pub fn save_in(&self, series: Series, save: Save) {
        let store = self.store.clone();
        self.scribe.run(move || {
            let saved = store.save_in(series, &save);
            match series {
                Series::Quick => Some(saved.map_or_else(Report::NotSaved, |()| Report::Saved)),
                _ => saved.err().map(Report::NotKept),
            }
        });
    }

    /// Copies a replay to a name of the player's, where it is never pruned.
    pub fn keep_replay(&self, replay: &Path, name: &str) -> Result<(), StoreError> {
        let path = self.path(Shelf::Replays, name);
        disk::make_room_for(&path)?;
        disk::write_atomically(&path, &Replay::FORMAT.load(replay, Ok)?)
    }

    pub fn delete(&self, listed: &Listed) -> Result<(), StoreError> {
        fs::remove_file(&listed.path).map_err(StoreError::writing(&listed.path))
    }

    /// Whether something is being written, or a report has not been taken.
    pub fn is_busy(&self) -> bool {
        self.scribe.is_busy()
    }

    pub fn take_reports(&self) -> Vec<Report> {
        self.scribe.take_reports()
    }

    /// Returns once all that has been given is on the disk, or has failed.
    pub fn wait(&self) {
        self.scribe.wait();
    }
}

impl Store {
    pub fn save_in(&self, series: Series, save: &Save) -> Result<(), StoreError> {
        self.save(&series.next_path(&self.home), save).inspect(|_| series.prune(&self.home))
    }

    fn save(&self, path: &Path, save: &Save) -> Result<(), StoreError> {
        disk::make_room_for(path)?;
        save.write(path, &(self.labeller)(&save.referee, &save.view))
    }
}
