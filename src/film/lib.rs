//! AVI files: reading them as a stream, their picture codecs, and writing them.
//!
//! It knows nothing of this game, of the screen or of sound devices.

mod cinepak;
mod codec;
mod header;
mod picture;
mod reel;
mod riff;
mod rle;
mod soundtrack;
mod video1;
mod writer;

pub use header::{FilmError, LONGEST, MOST_PIXELS_A_SIDE};
pub use picture::Picture;
pub use reel::{Film, Frame};
pub use soundtrack::Soundtrack;
pub use writer::FilmWriter;
