//! What the engine needs of the machine that it runs on.

use std::time::Duration;

use formats::Palette;
use thiserror::Error;

use crate::{Input, Rect, Surface};

#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{0}")]
pub struct HostError(pub String);

/// How the program wants its window at the moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WindowWish {
    pub title: String,
    /// None asks for the largest that fits the desktop.
    pub scale: Option<u8>,
    pub full_screen: bool,
    pub confines_pointer: bool,
    /// The text field being typed in. Input methods are off while there is none.
    pub typing_in: Option<Rect>,
}

pub trait Host {
    /// The time since the host was opened.
    fn now(&self) -> Duration;

    /// The next input, sleeping for it until a time at most, or for ever.
    fn next_input(&mut self, until: Option<Duration>) -> Option<Input>;

    /// The bytes of the machine's memory that the program holds, if that is known.
    fn memory(&self) -> Option<usize> {
        None
    }

    fn arrange(&mut self, wish: &WindowWish) -> Result<(), HostError>;

    /// Comes with each change of state, after which most of the last one's code and art will not be needed.
    fn release_memory(&mut self) {}

    /// Shows the changed parts of the screen.
    fn present(&mut self, screen: &Surface, palette: &Palette, changed: &[Rect]) -> Result<(), HostError>;
}
