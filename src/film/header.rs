//! What an AVI file says of its streams, before the first picture.

use std::io::{self, Read, Seek};
use std::time::Duration;

use byteorder::{ByteOrder, LE};

use crate::riff::Chunks;

pub const MOST_PIXELS_A_SIDE: u32 = 2048;
pub const LONGEST: Duration = Duration::from_secs(2 * 60 * 60);
const FRAME_TIMES: std::ops::RangeInclusive<Duration> = Duration::from_millis(1)..=Duration::from_secs(60);
const MOST_CHUNKS: usize = 400;
const MOST_STREAMS: usize = 99;
/// Enough for a picture's format with its palette.
const LARGEST_FORMAT: usize = 4096;

#[derive(Debug, thiserror::Error)]
pub enum FilmError {
    #[error("not an AVI file")]
    Foreign,
    #[error("the AVI header is damaged or cut short")]
    Header,
    #[error("the film has no pictures")]
    NoPictures,
    #[error("unknown codec {0}; RLE8, Video 1, Cinepak and uncompressed pictures are known")]
    Codec(String),
    #[error("pictures of {0}x{1}; each side may have 1 to {MOST_PIXELS_A_SIDE} pixels")]
    Size(i32, i32),
    #[error("the frame rate is not between 1 a minute and 1,000 a second")]
    Rate,
    #[error("the film is longer than {} hours", LONGEST.as_secs() / 3600)]
    Length,
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

pub struct Stream {
    pub number: u8,
    header: Vec<u8>,
    pub format: Vec<u8>,
}

impl Stream {
    /// The first stream of a kind, such as `vids`. The chunks are left at the start of the film itself.
    pub fn find(chunks: &mut Chunks<impl Read + Seek>, kind: &[u8; 4]) -> Result<Option<Self>, FilmError> {
        if !matches!(chunks.next()?, Some(([b'A', b'V', b'I', b' '], 0))) {
            return Err(FilmError::Foreign);
        }
        let mut streams: Vec<Self> = Vec::new();
        for _ in 0..MOST_CHUNKS {
            let number = streams.len();
            match (&chunks.next()?.ok_or(FilmError::Header)?.0, streams.last_mut()) {
                (b"movi", _) => return Ok(streams.into_iter().find(|stream| stream.header.starts_with(kind))),
                (b"strh", _) if number < MOST_STREAMS => {
                    let mut header = Vec::new();
                    chunks.body(56, &mut header)?;
                    streams.push(Self { number: number as u8, header, format: Vec::new() });
                }
                (b"strf", Some(stream)) => chunks.body(LARGEST_FORMAT, &mut stream.format)?,
                _ => {}
            }
        }
        Err(FilmError::Header)
    }

    /// The time that one frame of a stream of pictures takes, and that all are said to.
    pub fn timing(&self) -> Result<(Duration, Duration), FilmError> {
        let field = |at: usize| self.header.get(at..at + 4).map(LE::read_u32).ok_or(FilmError::Header);
        let (scale, rate, frames) = (field(20)?, field(24)?, field(32)?);
        let frame = Duration::from_secs(scale.into()).checked_div(rate).filter(|time| FRAME_TIMES.contains(time));
        let frame = frame.ok_or(FilmError::Rate)?;
        Ok((frame, Some(frame * frames).filter(|&length| length <= LONGEST).ok_or(FilmError::Length)?))
    }
}
