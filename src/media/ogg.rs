//! An Ogg Vorbis file, streamed.

use std::io::{Read, Seek, SeekFrom};

use byteorder::{ByteOrder, LE};
use lewton::inside_ogg::OggStreamReader;

use crate::{MediaError, Reader, Shape, Sound};

/// Two of the longest pages.
const TAIL_SIZE: u64 = 1 << 17;
const PAGE_HEADER_SIZE: usize = 27;
/// A seek aims this many frames early, since decoding only finds its place at the end of a page.
const SEEK_MARGIN: u64 = 1 << 18;

pub struct Ogg {
    /// None after a rewind that failed.
    stream: Option<OggStreamReader<Box<dyn Reader>>>,
    shape: Shape,
}

impl Ogg {
    pub fn open(mut reader: Box<dyn Reader>) -> Result<Self, MediaError> {
        let frames = last_position(&mut reader)?;
        let stream = from_the_start(reader)?;
        Ok(Self { shape: shape_of(&stream, frames).within_limits()?, stream: Some(stream) })
    }

    fn seek_by_page(&mut self, frame: u64) -> Option<u64> {
        let stream = self.stream.as_mut()?;
        stream.seek_absgp_pg(frame.checked_sub(SEEK_MARGIN + u64::from(self.shape.rate))?).ok()?;
        while stream.get_last_absgp().is_none() {
            stream.read_dec_packet_itl().ok()??;
        }
        stream.get_last_absgp().filter(|&reached| reached <= frame)
    }
}

fn from_the_start(mut reader: Box<dyn Reader>) -> Result<OggStreamReader<Box<dyn Reader>>, MediaError> {
    reader.rewind()?;
    OggStreamReader::new(reader).map_err(|error| MediaError::damaged(format_args!("it holds no Vorbis ({error})")))
}

fn shape_of(stream: &OggStreamReader<Box<dyn Reader>>, frames: u64) -> Shape {
    Shape { rate: stream.ident_hdr.audio_sample_rate, channels: stream.ident_hdr.audio_channels.into(), frames }
}

/// The frames up to the end of the last whole page.
fn last_position(reader: &mut Box<dyn Reader>) -> Result<u64, MediaError> {
    let (end, mut tail) = (reader.seek(SeekFrom::End(0))?, Vec::new());
    reader.seek(SeekFrom::Start(end.saturating_sub(TAIL_SIZE)))?;
    reader.take(TAIL_SIZE).read_to_end(&mut tail)?;
    let position = |page: &[u8]| {
        let (header, rest) = page.split_at_checked(PAGE_HEADER_SIZE).filter(|_| page.starts_with(b"OggS\0"))?;
        let (sizes, body) = rest.split_at_checked(header[PAGE_HEADER_SIZE - 1].into())?;
        let is_whole = sizes.iter().map(|&size| usize::from(size)).sum::<usize>() <= body.len();
        u64::try_from(LE::read_i64(&header[6..])).ok().filter(|_| is_whole)
    };
    (0..tail.len()).rev().find_map(|at| position(&tail[at..])).ok_or_else(|| MediaError::damaged("it has no last page"))
}

impl Sound for Ogg {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn read(&mut self, samples: &mut Vec<i16>) -> Result<(), MediaError> {
        let Some(stream) = &mut self.stream else { return Ok(()) };
        while let Some(packet) = stream.read_dec_packet_itl().map_err(MediaError::damaged)? {
            if shape_of(stream, self.shape.frames) != self.shape {
                return Err(MediaError::damaged("its rate or channels change on the way"));
            }
            if !packet.is_empty() {
                samples.extend(packet);
                break;
            }
        }
        Ok(())
    }

    fn seek(&mut self, frame: u64) -> Result<u64, MediaError> {
        if let Some(reached) = self.seek_by_page(frame) {
            return Ok(reached);
        }
        self.stream = self.stream.take().map(|stream| from_the_start(stream.into_inner().into_inner())).transpose()?;
        Ok(0)
    }
}
