//! Gives back a match whose journal was never finished.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::chunk::{Chunk, Kind, Writer, last_value};
use crate::journal::{self, Journal, claim};
use crate::{Damage, Label, Playback, Reel, Replay, Report, Save, Series, Shelf, StoreError, Vault, View, crash, disk};

/// A match that a panic, a kill or a power cut has ended.
pub struct Abandoned {
    /// The match at the last turn that reached the disk.
    pub save: Save,
    /// The file that reproduces the panic, if there was one.
    pub crash: Option<PathBuf>,
    journal: Journal,
}

impl Vault {
    /// The latest such match that no running game has claimed. A journal that cannot be read is reported, and left.
    pub fn abandoned(&self) -> Option<Abandoned> {
        self.wait();
        let mut paths: Vec<_> = Shelf::Replays.files(&self.store.home.join(journal::FOLDER)).collect();
        paths.sort();
        paths.into_iter().rev().filter(|path| path.is_file()).find_map(|path| {
            let file = claim(&path).ok()?;
            self.recover(&path, file).inspect_err(|error| log::warn!("{error}")).ok()?
        })
    }

    /// Keeps the match as a save, and its journal as a replay, so that it is offered no more.
    pub fn retire(&self, Abandoned { save, journal, .. }: Abandoned) {
        let store = self.store.clone();
        self.scribe.run(move || {
            let saved = store.save_in(Series::Recovered, &save);
            saved.and_then(|_| journal.finish(&store, &save.referee, &save.view)).err().map(Report::NotKept)
        });
    }

    fn recover(&self, path: &Path, file: File) -> Result<Option<Abandoned>, StoreError> {
        let in_file = |damage: Damage| damage.in_file(path);
        let bytes = disk::read(&file, path, Replay::FORMAT.largest)?;
        let (mut chunks, stored, writer) = sound_part(&bytes).map_err(in_file)?;
        if chunks.last().is_some_and(|last| last.kind == Kind::End) {
            return journal::shelve(&self.store, path).map(|()| None);
        }
        // A journal has one label, unless it was cut short while it was being finished.
        let label = Label::among(&bytes, chunks.get(..1).unwrap_or_default()).map_err(in_file)?;
        let latest = chunks.iter().rposition(|chunk| chunk.kind == Kind::Snapshot).unwrap_or(0);
        let reel = Reel { writer, latest: Some(chunks[latest].tick) };
        let view = last_value::<View>(&bytes, &chunks, Kind::View);
        chunks.drain(1..latest.max(1));
        let mut playback = Playback::new(Replay::of_chunks(bytes, &chunks).map_err(in_file)?);
        playback.seek(u32::MAX);
        let referee = playback.referee().clone();
        let view = view.and_then(|view| view.fitted_to(&referee)).unwrap_or_else(|_| View::at_home(&referee));
        Ok(Some(Abandoned {
            save: Save { view, referee },
            crash: crash::places(&self.store.home, path).into_iter().find(|place| place.is_file()),
            journal: Journal { path: path.into(), file: Some(file), stored, reel, label },
        }))
    }
}

/// The chunks before the first that is torn, the length up to there, and a writer that goes on from it.
fn sound_part(bytes: &[u8]) -> Result<(Vec<Chunk>, u64, Writer), Damage> {
    let mut reader = Replay::FORMAT.reader(bytes)?;
    let chunks = std::iter::from_fn(|| reader.chunk().ok()).collect();
    Ok((chunks, reader.sound as u64, reader.carry_on()))
}
