//! Finds sounds in the archive or a mod, and opens them.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::io;
use std::path::Path;
use std::sync::Arc;

use formats::{FileError, Files};
use library::Fault;
use media::{Bank, Sound, Source};

const INSTRUMENTS: &str = "data/instruments.txt";
const EXTENSIONS: [&str; 3] = [".wav", ".ogg", ".mid"];

pub struct Shelf {
    files: Files,
    bank: Arc<Bank>,
    /// The files that have failed, and the faults that the player has yet to hear of.
    broken: RefCell<(BTreeSet<String>, Vec<Fault>)>,
}

impl Shelf {
    pub fn new(files: &Files) -> Result<Self, Fault> {
        let bank = Bank::parse(&files.text(INSTRUMENTS)?).map_err(|error| FileError::Unreadable {
            path: files.origin(INSTRUMENTS).into(),
            cause: io::Error::other(error.to_string()),
        })?;
        Ok(Self { files: files.clone(), bank: Arc::new(bank), broken: RefCell::default() })
    }

    pub fn open_file(&self, path: &Path) -> Result<Box<dyn Sound>, Fault> {
        media::open(&Source::File(path.into()), &self.bank).map_err(|error| fault(&path.display(), error))
    }

    /// What is wrong with a mod's sounds and music.
    pub fn check(&self) -> Vec<Fault> {
        let names = ["sounds/", "music/"].into_iter().flat_map(|folder| self.playable(folder));
        let read_through = |path: &Path| {
            let mut sound = self.open_file(path)?;
            media::pour(sound.as_mut(), |_| Ok(()), |error| fault(&path.display(), error))
        };
        names.filter_map(|name| read_through(self.files.path(&name)?).err()).collect()
    }

    pub fn take_faults(&self) -> Vec<Fault> {
        std::mem::take(&mut self.broken.borrow_mut().1)
    }

    /// The files called `stem`, with any ending. A mod's own put the built-in ones aside, for as long as they work.
    pub(crate) fn takes(&self, stem: &str) -> Vec<Source> {
        let paths = self.playable(&format!("{stem}.")).filter_map(|name| self.files.path(&name));
        let loose: Vec<_> = paths.filter(|path| !self.is_broken(path)).map(|path| Source::File(path.into())).collect();
        let (archive, prefix) = (self.files.archive(), format!("{stem}."));
        let packed = archive.names(&prefix).filter_map(|name| archive.plain(name).ok()).map(Source::Memory);
        if loose.is_empty() { packed.collect() } else { loose }
    }

    pub(crate) fn open(&self, source: &Source) -> Option<Box<dyn Sound>> {
        media::open(source, &self.bank).map_err(|error| self.report(source, error)).ok()
    }

    /// Each file is reported once.
    pub(crate) fn report(&self, source: &Source, cause: impl Display) {
        let (files, faults) = &mut *self.broken.borrow_mut();
        let file = match source {
            Source::File(path) => path.display().to_string(),
            Source::Memory(_) | Source::Inflated(_) => "archive".to_owned(),
        };
        if files.insert(file.clone()) {
            faults.push(fault(&file, cause));
        }
    }

    pub(crate) fn is_broken(&self, path: &Path) -> bool {
        self.broken.borrow().0.contains(&path.display().to_string())
    }

    fn playable(&self, prefix: &str) -> impl Iterator<Item = String> + use<> {
        let is_playable = |name: &String| EXTENSIONS.iter().any(|ending| name.to_lowercase().ends_with(ending));
        self.files.list(prefix).into_iter().filter(is_playable)
    }
}

fn fault(file: &dyn Display, cause: impl Display) -> Fault {
    Fault::Sound { file: file.to_string(), detail: cause.to_string() }
}
