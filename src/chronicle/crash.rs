//! What a panic leaves behind: one file, and a word on where it is.

use std::backtrace::Backtrace;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, panic, process};

use crate::recorder::Recording;
use crate::scribe::{self, lock};
use crate::{EDITION, Label, Vault, disk};

const FOLDER: &str = "crashes";

impl Vault {
    /// From now on, a panic in any thread leaves a replay that runs into it or, outside a match, a report in words.
    pub fn catch_panics(&self) {
        let (vault, earlier) = (self.clone(), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            earlier(panic);
            let account = format!("{panic}\n{}", Backtrace::force_capture());
            if let Some(path) = vault.replay_of_panic(&account) {
                eprintln!("The game has crashed. It will offer the battle back when it is next started.");
                eprintln!("To reproduce the crash: redcliffs replay \"{}\"", path.display());
            } else if let Some(path) = vault.report_of_panic(&account) {
                eprintln!("The game has crashed. A report is in \"{}\"", path.display());
            }
        }));
    }

    fn replay_of_panic(&self, account: &str) -> Option<PathBuf> {
        // No lock is waited for that the panicking thread may hold.
        let recording = self.current.try_lock().ok()?.upgrade().filter(|_| !scribe::is_this_thread())?;
        let (ledger, tick, commands) = {
            let Recording { ledger, tick, commands } = &mut *recording.try_lock().ok()?;
            (Arc::clone(ledger), *tick, std::mem::take(commands))
        };
        self.wait();
        let mut ledger = lock(&ledger);
        // The journal stops short of the turn that was under way, and the copy runs on into it.
        ledger.add(|reel| reel.add_turns(tick, &commands));
        let journal = ledger.journal.as_mut()?;
        let mut reel = journal.copy().ok()?;
        reel.end(&Label { tick: tick + 1, panic: Some(account.to_owned()), ..journal.label.clone() }).ok()?;
        self.leave(&journal.path, &reel.writer.bytes)
    }

    fn report_of_panic(&self, account: &str) -> Option<PathBuf> {
        let command: Vec<_> = env::args_os().collect();
        let report = format!("Red Cliffs {EDITION}\n{command:?}\n{account}");
        self.leave(format!("{}.txt", process::id()).as_ref(), report.as_bytes())
    }

    fn leave(&self, named_after: &Path, bytes: &[u8]) -> Option<PathBuf> {
        let write = |path: &PathBuf| disk::make_room_for(path).and_then(|()| disk::write_atomically(path, bytes));
        places(&self.store.home, named_after).into_iter().find(|path| write(path).is_ok())
    }
}

/// Where the crash file of a journal goes, and where it goes if it cannot.
pub(crate) fn places(home: &Path, journal: &Path) -> [PathBuf; 2] {
    let name = journal.file_name().unwrap_or_default().display();
    [home.join(FOLDER).join(name.to_string()), env::temp_dir().join(format!("redcliffs-crash-{name}"))]
}
