//! The replay of a match in progress. It grows on the disk, and moves to the shelf when it is whole.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{io, process};

use referee::Match;

use crate::label::since_1970;
use crate::vault::Store;
use crate::{Damage, Label, Reel, Series, Shelf, StoreError, View, disk};

pub(crate) const FOLDER: &str = "recovery";

pub(crate) struct Journal {
    pub path: PathBuf,
    /// Locked, which tells another copy of the game that this one is alive. None until the first write succeeds.
    pub file: Option<File>,
    /// The bytes of the file that are known to be on the disk.
    pub stored: u64,
    /// Holds the rest, so that a write that has failed is tried again with the next.
    pub reel: Reel,
    pub label: Label,
}

impl Journal {
    pub fn begin(store: &Store, referee: &Match, view: &View) -> Result<Self, StoreError> {
        let name = format!("{}-{}", since_1970(SystemTime::now()).as_micros(), process::id());
        let path = store.home.join(FOLDER).join(name).with_extension(Shelf::Replays.extension());
        let label = (store.labeller)(referee, view);
        let reel = Reel::new(referee, &label).map_err(|damage| damage.in_file(&path))?;
        Ok(Self { path, file: None, stored: 0, reel, label })
    }

    /// Adds to the reel, and returns once that would survive a power cut.
    pub fn add(&mut self, add: impl FnOnce(&mut Reel) -> Result<(), Damage>) -> Result<(), StoreError> {
        add(&mut self.reel).map_err(|damage| damage.in_file(&self.path))?;
        let bytes = &self.reel.writer.bytes;
        match &mut self.file {
            Some(file) => append(file, self.stored, bytes).map_err(StoreError::writing(&self.path))?,
            None => {
                // Atomically, so that no journal is ever without its first snapshot.
                disk::make_room_for(&self.path)?;
                disk::write_atomically(&self.path, bytes)?;
                self.file = Some(claim(&self.path).map_err(StoreError::writing(&self.path))?);
            }
        }
        self.stored += std::mem::take(&mut self.reel.writer.bytes).len() as u64;
        Ok(())
    }

    /// Ends it at the match's present tick, and shelves it.
    pub fn finish(mut self, store: &Store, referee: &Match, view: &View) -> Result<(), StoreError> {
        if referee.battle().tick() == self.label.tick {
            return self.file.map_or(Ok(()), |_| fs::remove_file(&self.path)).map_err(StoreError::writing(&self.path));
        }
        let label = Label { edition: self.label.edition.clone(), ..(store.labeller)(referee, view) };
        self.add(|reel| reel.add_snapshot(referee).and_then(|()| reel.end(&label)))?;
        shelve(store, &self.path)
    }

    /// A reel that holds the whole of it so far.
    pub fn copy(&mut self) -> io::Result<Reel> {
        let (mut reel, mut whole) = (self.reel.clone(), Vec::new());
        if let Some(file) = &mut self.file {
            file.rewind()?;
            file.take(self.stored).read_to_end(&mut whole)?;
        }
        reel.writer.bytes.splice(..0, whole);
        Ok(reel)
    }
}

/// Opens a journal, unless a running game has it.
pub(crate) fn claim(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).open(path)?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
        // Some file systems have no locks.
        _ => Ok(file),
    }
}

pub(crate) fn shelve(store: &Store, journal: &Path) -> Result<(), StoreError> {
    let path = Series::Recording.next_path(&store.home);
    disk::make_room_for(&path)?;
    fs::rename(journal, &path).map_err(StoreError::writing(&path))?;
    Series::Recording.prune(&store.home);
    Ok(())
}

/// Whatever an earlier failure left beyond `end` goes.
fn append(file: &mut File, end: u64, bytes: &[u8]) -> io::Result<()> {
    file.set_len(end)?;
    file.seek(SeekFrom::Start(end))?;
    file.write_all(bytes)?;
    file.sync_data()
}
