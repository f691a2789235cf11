//! Records a match as it is played, handing the scribe a little every two seconds.

use std::sync::{Arc, Mutex};

use referee::Match;
use rules::{Command, Side, TICKS_A_SECOND};

use crate::chunk::Kind;
use crate::journal::Journal;
use crate::replay::{Submitted, moment};
use crate::scribe::lock;
use crate::{Damage, Reel, Report, Save, Vault, View};

/// The most play that a kill can lose, if the disk keeps up.
const FLUSH_TICKS: u32 = 2 * TICKS_A_SECOND;

/// Only the scribe's tasks use it.
#[derive(Default)]
pub(crate) struct Ledger {
    pub journal: Option<Journal>,
    /// The player is told of a failure once, until writing has worked again.
    is_failing: bool,
}

pub(crate) struct Recording {
    pub ledger: Arc<Mutex<Ledger>>,
    /// The tick that the last whole turn came to.
    pub tick: u32,
    /// What the scribe has not been given yet.
    pub commands: Vec<Submitted>,
}

/// One that is dropped without being finished leaves its match to be recovered.
pub struct Recorder {
    vault: Vault,
    recording: Arc<Mutex<Recording>>,
    view: View,
    /// Whether the scribe has yet to be given the view.
    is_view_new: bool,
}

impl Vault {
    /// Starts to record a match from where it stands.
    pub fn record(&self, start: Save) -> Recorder {
        let recording = Recording { ledger: Arc::default(), tick: moment(&start.referee), commands: Vec::new() };
        let (store, ledger, view) = (self.store.clone(), recording.ledger.clone(), start.view.clone());
        self.scribe.run(move || match Journal::begin(&store, &start.referee, &start.view) {
            Ok(journal) => {
                let mut ledger = lock(&ledger);
                ledger.journal = Some(journal);
                ledger.add(|_| Ok(()))
            }
            Err(error) => Some(Report::NotKept(error)),
        });
        let recording = Arc::new(Mutex::new(recording));
        *lock(&self.current) = Arc::downgrade(&recording);
        Recorder { vault: self.clone(), recording, view, is_view_new: true }
    }
}

impl Recorder {
    /// To be called with every command that is submitted to the match.
    pub fn note(&mut self, side: Side, command: &Command) {
        let recording = &mut *lock(&self.recording);
        recording.commands.push(Submitted(recording.tick, side, command.clone()));
    }

    /// Keeps the view that a recovery will give back.
    pub fn note_view(&mut self, view: View) {
        self.is_view_new |= view != self.view;
        self.view = view;
    }

    /// To be called after every turn.
    pub fn follow(&mut self, referee: &Match) {
        let tick = moment(referee);
        let has_moved = std::mem::replace(&mut lock(&self.recording).tick, tick) != tick;
        if has_moved && tick.is_multiple_of(FLUSH_TICKS) {
            self.flush(Reel::wants_snapshot(referee).then(|| referee.clone()));
        }
    }

    /// Ends the replay where the match stands, and shelves it.
    pub fn finish(mut self, referee: Match, view: View) {
        self.flush(None);
        let (store, ledger) = (self.vault.store.clone(), lock(&self.recording).ledger.clone());
        self.vault.scribe.run(move || {
            let mut ledger = lock(&ledger);
            let failure = ledger.journal.take()?.finish(&store, &referee, &view).err();
            failure.filter(|_| !ledger.is_failing).map(Report::NotKept)
        });
    }

    fn flush(&mut self, snapshot: Option<Match>) {
        let (ledger, tick, commands) = {
            let mut recording = lock(&self.recording);
            (recording.ledger.clone(), recording.tick, std::mem::take(&mut recording.commands))
        };
        let view = std::mem::take(&mut self.is_view_new).then(|| self.view.clone());
        self.vault.scribe.run(move || {
            lock(&ledger).add(|reel| {
                reel.add_turns(tick, &commands)?;
                view.map_or(Ok(()), |view| reel.writer.add(Kind::View, tick, &view))?;
                snapshot.map_or(Ok(()), |referee| reel.add_snapshot(&referee))
            })
        });
    }
}

impl Ledger {
    pub fn add(&mut self, add: impl FnOnce(&mut Reel) -> Result<(), Damage>) -> Option<Report> {
        let failure = self.journal.as_mut()?.add(add).err();
        let is_news = !std::mem::replace(&mut self.is_failing, failure.is_some());
        failure.filter(|_| is_news).map(Report::NotKept)
    }
}
