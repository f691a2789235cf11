//! Sampled sound as WAV and AVI files hold it.

mod ima;
mod microsoft;

use byteorder::{ByteOrder, LE};
pub use ima::encode_ima;

pub const MOST_CHANNELS: u16 = 8;
pub const LOWEST_RATE: u32 = 1000;
pub const HIGHEST_RATE: u32 = 384_000;

const PCM: u16 = 1;
const MICROSOFT_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const IMA_ADPCM: u16 = 0x11;
/// The real tag opens a GUID further on.
const EXTENSIBLE: u16 = 0xFFFE;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WaveError {
    #[error("the sound's format is damaged")]
    Damaged,
    #[error("the sound codec {name} (0x{0:04X}, {1} bits) is not supported", name = codec_name(*.0))]
    Codec(u16, u16),
    #[error("the sound has {0} channels, and the limits are 1 and {MOST_CHANNELS}")]
    Channels(u16),
    #[error("the sound has {0} samples a second, and the limits are {LOWEST_RATE} and {HIGHEST_RATE}")]
    Rate(u32),
}

fn codec_name(tag: u16) -> &'static str {
    match tag {
        PCM => "PCM",
        MICROSOFT_ADPCM | IMA_ADPCM => "ADPCM",
        FLOAT => "floating point",
        6 => "A-law",
        7 => "mu-law",
        0x31 => "GSM",
        0x50 => "MP2",
        0x55 => "MP3",
        0xFF => "AAC",
        0x160..=0x163 => "WMA",
        0x2000 => "AC-3",
        _ => "unknown",
    }
}

/// Refuses a rate or a count of channels that no real sound has.
pub fn check_limits(rate: u32, channels: u16) -> Result<(), WaveError> {
    if !(1..=MOST_CHANNELS).contains(&channels) {
        return Err(WaveError::Channels(channels));
    }
    if (LOWEST_RATE..=HIGHEST_RATE).contains(&rate) { Ok(()) } else { Err(WaveError::Rate(rate)) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Codec {
    Pcm,
    Float,
    Ima,
    Microsoft,
}

/// A `WAVEFORMATEX`: the `fmt ` chunk of a WAV file, or the `strf` of an AVI file's sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaveFormat {
    codec: Codec,
    rate: u32,
    channels: u16,
    block_size: u16,
}

impl WaveFormat {
    /// 16 bits a sample.
    pub fn pcm(rate: u32, channels: u16) -> Self {
        Self { codec: Codec::Pcm, rate, channels, block_size: 2 * channels }
    }

    /// The format of what [`encode_ima`] writes.
    pub fn ima(rate: u32) -> Self {
        Self { codec: Codec::Ima, rate, channels: 1, block_size: ima::BLOCK_SIZE }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, WaveError> {
        let word = |at: usize| bytes.get(at..at + 2).map(LE::read_u16).ok_or(WaveError::Damaged);
        let tag = if word(0)? == EXTENSIBLE { word(24)? } else { word(0)? };
        let (channels, block_size, bits, rate) = (word(2)?, word(12)?, word(14)?, LE::read_u32(&bytes[4..]));
        let codec = match (tag, bits) {
            (PCM, 1..=32) => Codec::Pcm,
            (FLOAT, 32 | 64) => Codec::Float,
            (IMA_ADPCM, 4) => Codec::Ima,
            (MICROSOFT_ADPCM, 4) => Codec::Microsoft,
            _ => return Err(WaveError::Codec(tag, bits)),
        };
        check_limits(rate, channels)?;
        let block_size = match codec {
            Codec::Ima | Codec::Microsoft => block_size,
            Codec::Pcm if block_size == 4 * channels && bits == 24 => block_size,
            Codec::Pcm | Codec::Float => bits.div_ceil(8) * channels,
        };
        let format = Self { codec, rate, channels, block_size };
        if format.frames_in(block_size.into()) == 0 { Err(WaveError::Damaged) } else { Ok(format) }
    }

    pub fn rate(self) -> u32 {
        self.rate
    }

    pub fn channels(self) -> u16 {
        self.channels
    }

    /// Decoding can start at any multiple of this many bytes.
    pub fn block_size(self) -> usize {
        self.block_size.into()
    }

    /// How many samples of each channel so many bytes hold. The last block may be cut short.
    pub fn frames_in(self, bytes: u64) -> u64 {
        let (block, channels) = (u64::from(self.block_size), u64::from(self.channels));
        let in_block = |bytes: u64| match self.codec {
            Codec::Pcm | Codec::Float => bytes / block,
            Codec::Ima => ima::frames_in(bytes, channels),
            Codec::Microsoft => microsoft::frames_in(bytes, channels),
        };
        bytes.checked_div(block).map_or(0, |whole| whole * in_block(block) + in_block(bytes % block))
    }

    /// Appends the samples of whole blocks, with the channels interleaved.
    pub fn decode(self, bytes: &[u8], samples: &mut Vec<i16>) {
        let (blocks, channels) = (bytes.chunks(self.block_size()), usize::from(self.channels));
        let plain = || bytes[..bytes.len() - bytes.len() % self.block_size()].chunks(self.block_size() / channels);
        match self.codec {
            Codec::Ima => blocks.for_each(|block| ima::decode(block, channels, samples)),
            Codec::Microsoft => blocks.for_each(|block| microsoft::decode(block, channels, samples)),
            Codec::Pcm => samples.extend(plain().map(|sample| match *sample {
                [.., low, high] => i16::from_le_bytes([low, high]),
                _ => (i16::from(sample[0]) - 128) << 8,
            })),
            Codec::Float => samples.extend(plain().map(|sample| {
                let level = if sample.len() == 4 { LE::read_f32(sample).into() } else { LE::read_f64(sample) };
                (level * 32768.0).round_ties_even() as i16
            })),
        }
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let (frames, plain_bits) = (self.frames_in(self.block_size.into()) as u32, self.block_size / self.channels * 8);
        let (tag, bits, extra) = match self.codec {
            Codec::Pcm => (PCM, plain_bits, vec![]),
            Codec::Float => (FLOAT, plain_bits, vec![0]),
            Codec::Ima => (IMA_ADPCM, 4, vec![2, frames as u16]),
            Codec::Microsoft => {
                let weights = microsoft::WEIGHTS.as_flattened().iter().map(|&weight| weight as u16);
                (MICROSOFT_ADPCM, 4, [32, frames as u16, 7].into_iter().chain(weights).collect())
            }
        };
        let byte_rate = (u64::from(self.rate) * u64::from(self.block_size) / u64::from(frames)) as u32;
        let [rate, byte_rate] = [self.rate, byte_rate].map(|number| [number as u16, (number >> 16) as u16]);
        let words = [[tag, self.channels], rate, byte_rate, [self.block_size, bits]];
        words.into_iter().flatten().chain(extra).flat_map(u16::to_le_bytes).collect()
    }

    /// All of a WAV file but so many bytes of samples, which follow it.
    pub fn file_header(self, data_size: u32) -> Vec<u8> {
        let format = self.to_bytes();
        let sizes = [20 + format.len() as u32 + data_size, format.len() as u32, data_size].map(u32::to_le_bytes);
        [&b"RIFF"[..], &sizes[0], b"WAVEfmt ", &sizes[1], &format, b"data", &sizes[2]].concat()
    }
}
