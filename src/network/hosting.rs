//! A host on a thread of its own, so that a slow frame of the player who hosts holds up nobody.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::Host;

const NAP: Duration = Duration::from_millis(4);
const HURRIED_NAP: Duration = Duration::from_micros(200);

impl Host {
    /// Runs by the machine's clock, until the match is done with or `goes_on` says no.
    pub fn run(&mut self, mut goes_on: impl FnMut(&Self) -> bool) {
        let mut last = Instant::now();
        while !self.is_done() && goes_on(self) {
            thread::sleep(if self.is_hurried() { HURRIED_NAP } else { NAP });
            let before = std::mem::replace(&mut last, Instant::now());
            self.poll(last - before);
        }
    }
}

/// Dropping it closes the game.
pub struct Hosting {
    is_closed: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Hosting {
    pub fn start(mut host: Host) -> io::Result<Self> {
        let is_closed = Arc::new(AtomicBool::new(false));
        let seen = is_closed.clone();
        let thread =
            thread::Builder::new().name("host".into()).spawn(move || host.run(|_| !seen.load(Ordering::Relaxed)))?;
        Ok(Self { is_closed, thread: Some(thread) })
    }

    /// Lets the others play on for as long as the program runs.
    pub fn leave_running(mut self) {
        self.thread = None;
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            self.is_closed.store(true, Ordering::Relaxed);
            thread.join().unwrap_or_else(|_| log::error!("the host had stopped"));
        }
    }
}
