//! Carries out a plan in steps, after any of which setup may be killed and run again.

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::Path;

use crate::lock::Lock;
use crate::manifest::{Ledger, Manifest};
use crate::plan::Write;
use crate::root::Digest;
use crate::trouble::at;
use crate::{Bundle, Cause, Edition, Plan, Purpose, Site, Trouble, menu};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Begin,
    /// Writes a file beside its place. The former version is whole until the last of these is over.
    Stage(usize),
    Place(usize),
    Finish,
    Done,
}

pub struct Job {
    plan: Plan,
    next: Step,
    _lock: Option<Lock>,
}

impl Job {
    /// The folder is locked before it is surveyed, and stays so for as long as the job is kept.
    pub fn new(purpose: Purpose, bundle: &Bundle, site: &Site, edition: &Edition) -> Result<Self, Trouble> {
        let lock = Lock::take(&site.prefix)?;
        Ok(Self { plan: Plan::new(purpose, bundle, site, edition)?, next: Step::Begin, _lock: lock })
    }

    pub fn is_done(&self) -> bool {
        self.next == Step::Done
    }

    /// In percent of the bytes.
    pub fn progress(&self) -> u32 {
        match self.next {
            Step::Begin => 0,
            Step::Stage(index) => {
                let staged: usize = self.plan.writes[..index].iter().map(|write| write.bytes.len()).sum();
                (100 * staged as u64 / self.plan.bytes_to_write().max(1)) as u32
            }
            _ => 100,
        }
    }

    /// The file that the next step copies, within its folder.
    pub fn copying(&self) -> Option<&str> {
        let Step::Stage(index) = self.next else { return None };
        Some(self.plan.writes[index].place.as_str())
    }

    pub fn can_cancel(&self) -> bool {
        self.next < Step::Place(0)
    }

    /// A failure that comes while the job can be cancelled cancels it.
    pub fn step(&mut self) -> Result<(), Trouble> {
        let writes = &self.plan.writes;
        let or_last = |step, index, last| if index < writes.len() { step } else { last };
        let (outcome, next) = match self.next {
            Step::Begin => (self.begin(), or_last(Step::Stage(0), 0, Step::Finish)),
            Step::Stage(index) => (writes[index].stage(), or_last(Step::Stage(index + 1), index + 1, Step::Place(0))),
            Step::Place(index) => (writes[index].place(), or_last(Step::Place(index + 1), index + 1, Step::Finish)),
            Step::Finish => (self.finish(), Step::Done),
            Step::Done => (Ok(()), Step::Done),
        };
        match outcome {
            Ok(()) => self.next = next,
            // The first trouble is the one to tell of. If this fails too, the manifest still accounts for everything.
            Err(_) if self.can_cancel() => _ = self.cancel(),
            Err(_) => {}
        }
        outcome
    }

    /// Takes all the remaining steps, and tells of each.
    pub fn run(&mut self, mut tell: impl FnMut(&Self)) -> Result<(), Trouble> {
        while !self.is_done() {
            self.step()?;
            tell(self);
        }
        Ok(())
    }

    /// Brings back the former state.
    pub fn cancel(&self) -> Result<(), Trouble> {
        let Plan { former, during, .. } = &self.plan;
        during.ledgers().into_iter().try_for_each(Ledger::remove_parts)?;
        match former {
            Some(former) => former.as_read.write(&during.prefix.root)?,
            // A repair has reclaimed these, so they must stay on record.
            None if !during.prefix.files.is_empty() => {}
            None => during.prefix.root.remove_file(&Manifest::place())?,
        }
        during.remove_folders();
        Ok(())
    }

    fn begin(&self) -> Result<(), Trouble> {
        let Plan { former, during, .. } = &self.plan;
        former.iter().flat_map(|former| former.manifest.ledgers()).try_for_each(Ledger::remove_parts)?;
        make_folder_of(&during.prefix.root.join(&Manifest::place()))?;
        during.write(&during.prefix.root)
    }

    fn finish(&self) -> Result<(), Trouble> {
        let Plan { former, after, obsolete, name, size, .. } = &self.plan;
        obsolete.iter().try_for_each(|(root, place)| root.remove_file(place))?;
        former.iter().flat_map(|former| &former.vacated).try_for_each(menu::unregister)?;
        menu::register(&after.prefix.root, name, *size)?;
        after.write(&after.prefix.root)
    }
}

impl Write {
    fn stage(&self) -> Result<(), Trouble> {
        let part = self.root.join(&self.place.part());
        make_folder_of(&part)?;
        let written = self.write_to(&part).and_then(|()| Digest::of_file(&part)).map_err(at(&part))?;
        if written == Digest::of(&self.bytes) { Ok(()) } else { Err(Cause::Changed.at(part)) }
    }

    fn write_to(&self, path: &Path) -> io::Result<()> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, if self.place.is_program() { 0o755 } else { 0o644 });
        let mut file = options.write(true).create_new(true).open(path)?;
        file.write_all(&self.bytes)?;
        file.sync_all()
    }

    fn place(&self) -> Result<(), Trouble> {
        let path = self.root.join(&self.place);
        fs::rename(self.root.join(&self.place.part()), &path).map_err(at(&path))
    }
}

fn make_folder_of(file: &Path) -> Result<(), Trouble> {
    file.parent().map_or(Ok(()), |folder| fs::create_dir_all(folder).map_err(at(folder)))
}
