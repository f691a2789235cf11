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

#[derive(Default)]
struct Flags {
    is_closed: AtomicBool,
    is_needed: AtomicBool,
}

/// Dropping it closes the game.
pub struct Hosting {
    flags: Arc<Flags>,
    thread: Option<JoinHandle<()>>,
}

impl Hosting {
    pub fn start(mut host: Host) -> io::Result<Self> {
        let flags = Arc::new(Flags::default());
        let shared = flags.clone();
        let goes_on = move |host: &Host| {
            shared.is_needed.store(host.is_needed(), Ordering::Relaxed);
            !shared.is_closed.load(Ordering::Relaxed)
        };
        let thread = thread::Builder::new().name("host".into()).spawn(move || host.run(goes_on))?;
        Ok(Self { flags, thread: Some(thread) })
    }

    /// Whether closing the game would cut somebody's battle short.
    pub fn is_needed(&self) -> bool {
        self.flags.is_needed.load(Ordering::Relaxed) && self.thread.as_ref().is_some_and(|it| !it.is_finished())
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            self.flags.is_closed.store(true, Ordering::Relaxed);
            thread.join().unwrap_or_else(|_| log::error!("the host had stopped"));
        }
    }
}
