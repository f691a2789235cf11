//! The commands that every kind of media obeys.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Stopped,
    Playing,
    Paused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub mode: Mode,
    pub position: Duration,
    pub length: Duration,
}

/// Why a device stopped by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Ended,
    Failed(String),
}

/// Something that plays. It opens stopped at its start, and is closed by dropping it.
pub trait Device {
    /// Goes on from the position, or from the start if that is the end.
    fn play(&mut self);

    fn pause(&mut self);

    /// Goes back to the start, too.
    fn stop(&mut self);

    /// Keeps the mode. A position past the end is the end.
    fn seek(&mut self, position: Duration);

    fn status(&self) -> Status;

    /// Each notice is given once.
    fn take_notice(&mut self) -> Option<Notice>;
}
