//! One device interface, in the manner of MCI, over wave, MIDI, CD-style sound and AVI films.
//!
//! It knows nothing of this game, and no SDL or clock: the host draws samples from the [`Mixer`].

mod codebooks;
mod device;
mod file;
mod limiter;
mod midi;
mod mixer;
mod movie;
mod ogg;
mod player;
mod resampler;
mod sound;
mod source;
mod voice;
mod wave;

pub use self::ogg::Ogg;
pub use device::{Device, Mode, Notice, Status};
pub use file::{open, pour};
pub use midi::{Bank, BankError, Midi};
pub use mixer::{Bus, Frame, Mixer, Output, RATE, frames_in};
pub use movie::Movie;
pub use player::Player;
pub use sound::{MediaError, Shape, Silence, Sound};
pub use source::{Reader, Source};
pub use wave::Wave;
