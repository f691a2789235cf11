//! The pictures of a film, one after another. It holds one picture and one chunk, however long the film is.

use std::io::{Read, Seek};
use std::time::Duration;

use crate::codec::Codec;
use crate::header::{LONGEST, Stream};
use crate::riff::{Chunks, kind_for};
use crate::{FilmError, Picture};

/// What one frame of a film brought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    New,
    /// The picture before goes on showing.
    Repeated,
    /// What could be read of it is in the picture.
    Damaged,
}

pub struct Film<R> {
    chunks: Chunks<R>,
    stream: Stream,
    /// Where its first chunk lies in the file.
    start: u64,
    codec: Codec,
    picture: Picture,
    data: Vec<u8>,
    frame_time: Duration,
    length: Duration,
    /// When the next frame is due.
    due: Duration,
}

impl<R: Read + Seek> Film<R> {
    pub fn open(source: R) -> Result<Self, FilmError> {
        let mut chunks = Chunks::new(source);
        let stream = Stream::find(&mut chunks, b"vids")?.ok_or(FilmError::NoPictures)?;
        let ((frame_time, length), (codec, picture)) = (stream.timing()?, Codec::open(&stream.format)?);
        let start = chunks.position()?;
        Ok(Self { chunks, stream, start, codec, picture, data: Vec::new(), frame_time, length, due: Duration::ZERO })
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// As its header says. A film that is cut short ends sooner.
    pub fn length(&self) -> Duration {
        self.length
    }

    /// When the next frame is due.
    pub fn due(&self) -> Duration {
        self.due
    }

    /// Moves on by one frame; `None` at the end.
    pub fn advance(&mut self) -> Result<Option<Frame>, FilmError> {
        while let Some((tag, length)) = self.chunks.next()?.filter(|_| self.due < LONGEST) {
            match kind_for(self.stream.number, tag).as_ref() {
                Some(b"pc") => self.change_palette()?,
                Some(b"db" | b"dc") => {
                    self.due += self.frame_time;
                    if length == 0 {
                        return Ok(Some(Frame::Repeated));
                    }
                    // No codec needs more than this for a frame.
                    self.chunks.body(4 * (self.picture.width + 1) * self.picture.height + (1 << 17), &mut self.data)?;
                    let whole = self.codec.decode(&self.data, &mut self.picture).is_some()
                        && self.data.len() == length as usize;
                    return Ok(Some(if whole { Frame::New } else { Frame::Damaged }));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Makes the picture the one that shows at a time, and says whether the film lasts that long.
    ///
    /// Each frame builds on the last, so going back starts again from the first.
    pub fn seek(&mut self, time: Duration) -> Result<bool, FilmError> {
        if time + self.frame_time < self.due {
            self.chunks.go_to(self.start)?;
            ((self.codec, self.picture), self.due) = (Codec::open(&self.stream.format)?, Duration::ZERO);
        }
        while self.due <= time {
            if self.advance()?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The chunk holds the first entry to change, a count, two spare bytes, and four bytes for each entry.
    fn change_palette(&mut self) -> Result<(), FilmError> {
        self.chunks.body(4 + 4 * 256, &mut self.data)?;
        if let (Some(palette), [[first, ..], colours @ ..]) = (&mut self.picture.palette, self.data.as_chunks::<4>().0)
        {
            let entries = palette.0[usize::from(*first)..].iter_mut().zip(colours);
            entries.for_each(|(entry, &[red, green, blue, _])| *entry = [red, green, blue]);
        }
        Ok(())
    }
}
