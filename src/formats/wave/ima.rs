//! IMA ADPCM: each sample is four bits of difference from the last, in steps that grow and shrink.

use byteorder::{ByteOrder, LE};

pub const BLOCK_SIZE: u16 = 256;
/// The bytes of one channel's header, and of each of its turns in a block.
const GROUP: usize = 4;

const STEPS: [i32; 89] = [
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107,
    118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963,
    1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894,
    6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794,
    32767,
];
const STEP_CHANGES: [isize; 8] = [-1, -1, -1, -1, 2, 4, 6, 8];

#[derive(Clone, Copy)]
struct Predictor {
    sample: i16,
    step: usize,
}

impl Predictor {
    fn decode(&mut self, nibble: u8) -> i16 {
        let size = ((2 * i32::from(nibble & 7) + 1) * STEPS[self.step]) >> 3;
        let sample = i32::from(self.sample) + if nibble & 8 == 0 { size } else { -size };
        self.sample = sample.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        self.step = self.step.saturating_add_signed(STEP_CHANGES[usize::from(nibble & 7)]).min(STEPS.len() - 1);
        self.sample
    }

    fn encode(&mut self, sample: i16) -> u8 {
        let difference = i32::from(sample) - i32::from(self.sample);
        let nibble = (difference.abs() * 4 / STEPS[self.step]).min(7) as u8 | u8::from(difference < 0) << 3;
        self.decode(nibble);
        nibble
    }

    fn error_over(mut self, samples: &[i16]) -> u32 {
        let miss = |&sample: &i16| {
            self.encode(sample);
            u32::from(sample.abs_diff(self.sample))
        };
        samples.iter().map(miss).sum()
    }
}

pub fn frames_in(bytes: u64, channels: u64) -> u64 {
    (bytes / (GROUP as u64 * channels)).checked_sub(1).map_or(0, |groups| 1 + 8 * groups)
}

pub fn decode(block: &[u8], channels: usize, samples: &mut Vec<i16>) {
    let start = samples.len();
    samples.resize(start + frames_in(block.len() as u64, channels as u64) as usize * channels, 0);
    for channel in 0..channels {
        let mut groups = block.chunks_exact(GROUP * channels).map(|turn| &turn[GROUP * channel..][..GROUP]);
        let Some(header) = groups.next() else { return };
        let mut predictor =
            Predictor { sample: LE::read_i16(header), step: usize::from(header[2]).min(STEPS.len() - 1) };
        samples[start + channel] = predictor.sample;
        let mut at = start + channel;
        for &byte in groups.flatten() {
            samples[at + channels] = predictor.decode(byte & 15);
            at += 2 * channels;
            samples[at] = predictor.decode(byte >> 4);
        }
    }
}

/// One channel, in whole blocks: the last is filled with silence.
pub fn encode_ima(samples: &[i16]) -> Vec<u8> {
    let frames = frames_in(BLOCK_SIZE.into(), 1) as usize;
    let mut bytes = Vec::new();
    for block in samples.chunks(frames) {
        let mut block = block.to_vec();
        block.resize(frames, 0);
        // A block that opens on the right step keeps the edge of a sharp attack.
        let openings = (0..STEPS.len()).step_by(4).map(|step| Predictor { sample: block[0], step });
        let Some(mut predictor) = openings.min_by_key(|opening| opening.error_over(&block[1..17])) else { break };
        bytes.extend(block[0].to_le_bytes().into_iter().chain([predictor.step as u8, 0]));
        bytes.extend(block[1..].chunks(2).map(|pair| predictor.encode(pair[0]) | predictor.encode(pair[1]) << 4));
    }
    bytes
}
