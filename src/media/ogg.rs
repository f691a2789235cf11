//! An Ogg Vorbis file, streamed.

use std::io::{Read, Seek, SeekFrom};

use byteorder::{ByteOrder, LE};
use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};
use lewton::samples::InterleavedSamples;
use ogg::{Packet, PacketReader};

use crate::{MediaError, Reader, Shape, Sound, codebooks};

/// Two of the longest pages.
const TAIL_SIZE: u64 = 1 << 17;
const PAGE_HEADER_SIZE: usize = 27;
/// A seek aims a second and this many frames early, since decoding only finds its place at the end of a page.
const SEEK_MARGIN: u64 = 1 << 18;

pub struct Ogg {
    packets: PacketReader<Box<dyn Reader>>,
    /// Of the first stream. Any others in the file are passed over.
    serial: u32,
    identity: IdentHeader,
    setup: SetupHeader,
    overlap: PreviousWindowRight,
    shape: Shape,
}

impl Ogg {
    pub fn open(mut reader: Box<dyn Reader>) -> Result<Self, MediaError> {
        let frames = last_position(&mut reader)?;
        reader.rewind()?;
        let mut packets = PacketReader::new(reader);
        let mut header = || packets.read_packet_expected().map_err(MediaError::damaged);
        let (first, _comments, third) = (header()?, header()?, header()?);
        let identity = read_header_ident(&first.data).map_err(|_| MediaError::NotVorbis)?;
        let (rate, channels) = (identity.audio_sample_rate, identity.audio_channels);
        let shape = Shape { rate, channels: channels.into(), frames }.within_limits()?;
        codebooks::check(&third.data)?;
        let setup = read_header_setup(&third.data, channels, (identity.blocksize_0, identity.blocksize_1));
        let (setup, overlap) = (setup.map_err(MediaError::damaged)?, PreviousWindowRight::new());
        Ok(Self { packets, serial: first.stream_serial(), identity, setup, overlap, shape })
    }

    /// Decodes the next packet of sound, and hands it back.
    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<Option<Packet>, MediaError> {
        while let Some(packet) = self.packets.read_packet().map_err(MediaError::damaged)? {
            // A header opens with an odd byte.
            if packet.stream_serial() == self.serial && packet.data.first().is_some_and(|kind| kind % 2 == 0) {
                let decoded: InterleavedSamples<i16> =
                    read_audio_packet_generic(&self.identity, &self.setup, &packet.data, &mut self.overlap)
                        .map_err(MediaError::damaged)?;
                samples.extend(decoded.samples);
                return Ok(Some(packet));
            }
        }
        Ok(None)
    }

    fn seek_by_page(&mut self, frame: u64) -> Option<u64> {
        let early = frame.checked_sub(SEEK_MARGIN + u64::from(self.shape.rate))?;
        self.packets.seek_absgp(Some(self.serial), early).ok()?;
        self.overlap = PreviousWindowRight::new();
        let last = std::iter::from_fn(|| self.decode(&mut Vec::new()).ok()?).find(Packet::last_in_page)?;
        Some(last.absgp_page()).filter(|&reached| reached <= frame)
    }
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
        let before = samples.len();
        while samples.len() == before && self.decode(samples)?.is_some() {}
        Ok(())
    }

    fn seek(&mut self, frame: u64) -> Result<u64, MediaError> {
        if let Some(reached) = self.seek_by_page(frame) {
            return Ok(reached);
        }
        self.overlap = PreviousWindowRight::new();
        Ok(self.packets.seek_bytes(SeekFrom::Start(0))?)
    }
}
