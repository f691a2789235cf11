//! The one thread that writes, so that no frame waits for the disk. Its tasks run in the order given.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use crate::StoreError;

const THREAD: &str = "scribe";

/// How a piece of writing has ended.
#[derive(Debug)]
pub enum Report {
    /// A save that the player asked for.
    Saved,
    NotSaved(StoreError),
    /// An autosave or the recording, which the player did not ask for.
    NotKept(StoreError),
}

type Task = Box<dyn FnOnce() + Send>;

#[derive(Default)]
struct Desk {
    waiting: AtomicUsize,
    reports: Mutex<Vec<Report>>,
}

#[derive(Default)]
pub(crate) struct Scribe {
    /// The thread starts with the first task.
    tasks: OnceLock<Sender<Task>>,
    desk: Arc<Desk>,
}

impl Scribe {
    pub fn run(&self, task: impl FnOnce() -> Option<Report> + Send + 'static) {
        let desk = self.desk.clone();
        desk.waiting.fetch_add(1, Ordering::SeqCst);
        let task = Box::new(move || {
            let report = task();
            lock(&desk.reports).extend(report);
            desk.waiting.fetch_sub(1, Ordering::SeqCst);
        });
        // With no thread, a stalled frame is better than a lost game.
        if let Err(refused) = self.tasks.get_or_init(start).send(task) {
            refused.0();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.desk.waiting.load(Ordering::SeqCst) > 0 || !lock(&self.desk.reports).is_empty()
    }

    pub fn take_reports(&self) -> Vec<Report> {
        std::mem::take(&mut lock(&self.desk.reports))
    }

    /// Returns once every task given so far is done.
    pub fn wait(&self) {
        if let Some(tasks) = self.tasks.get().filter(|_| !is_this_thread()) {
            let (done, waiting) = channel::<()>();
            _ = tasks.send(Box::new(|| drop(done))).map(|()| waiting.recv());
        }
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        self.wait();
    }
}

fn start() -> Sender<Task> {
    let (sender, tasks) = channel::<Task>();
    let thread = thread::Builder::new().name(THREAD.to_owned()).spawn(|| tasks.into_iter().for_each(|task| task()));
    _ = thread.inspect_err(|error| log::warn!("files will be written between frames: {error}"));
    sender
}

pub(crate) fn is_this_thread() -> bool {
    thread::current().name() == Some(THREAD)
}

/// A panic elsewhere is no reason to stop keeping the game.
pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
