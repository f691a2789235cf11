//! A WAV file, streamed.

use std::io::{Read, Seek, SeekFrom};

use byteorder::{LE, ReadBytesExt};
use formats::wave::WaveFormat;

use crate::{MediaError, Reader, Shape, Sound};

const MOST_CHUNKS: usize = 1000;
const LONGEST_FORMAT: u64 = 64;
const BYTES_A_READ: usize = 256;

pub struct Wave {
    reader: Box<dyn Reader>,
    format: WaveFormat,
    shape: Shape,
    /// Where the samples begin in the file, how many bytes they take, and how many of those have been read.
    start: u64,
    size: u64,
    done: u64,
    bytes: Vec<u8>,
}

impl Wave {
    /// A file that is cut short plays what it has.
    pub fn open(mut reader: Box<dyn Reader>) -> Result<Self, MediaError> {
        let (end, mut header) = (reader.seek(SeekFrom::End(0))?, [0; 12]);
        reader.rewind()?;
        if reader.read_exact(&mut header).is_err() || !header.starts_with(b"RIFF") || !header.ends_with(b"WAVE") {
            return Err(MediaError::Foreign);
        }
        let (mut format, mut next) = (None, header.len() as u64);
        for _ in 0..MOST_CHUNKS {
            let start = next + 8;
            if start > end {
                break;
            }
            reader.seek(SeekFrom::Start(next))?;
            let (name, size) = (reader.read_u32::<LE>()?.to_le_bytes(), u64::from(reader.read_u32::<LE>()?));
            if &name == b"fmt " {
                let mut bytes = Vec::new();
                (&mut reader).take(size.min(LONGEST_FORMAT)).read_to_end(&mut bytes)?;
                format = Some(WaveFormat::parse(&bytes)?);
            } else if let (b"data", Some(format)) = (&name, format) {
                let size = size.min(end - start);
                let shape = Shape { rate: format.rate(), channels: format.channels(), frames: format.frames_in(size) };
                return Ok(Self { reader, format, shape: shape.within_limits()?, start, size, done: 0, bytes: vec![] });
            }
            next = start + size.next_multiple_of(2);
        }
        Err(MediaError::damaged("it has no format followed by samples"))
    }
}

impl Sound for Wave {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn read(&mut self, samples: &mut Vec<i16>) -> Result<(), MediaError> {
        let wanted = (BYTES_A_READ.next_multiple_of(self.format.block_size()) as u64).min(self.size - self.done);
        self.bytes.resize(wanted as usize, 0);
        self.reader.read_exact(&mut self.bytes)?;
        self.done += wanted;
        self.format.decode(&self.bytes, samples);
        Ok(())
    }

    fn seek(&mut self, frame: u64) -> Result<u64, MediaError> {
        let block = self.format.block_size() as u64;
        self.done = (frame / self.format.frames_in(block)).min(self.size / block) * block;
        self.reader.seek(SeekFrom::Start(self.start + self.done))?;
        Ok(self.format.frames_in(self.done))
    }
}
