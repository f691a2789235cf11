//! Microsoft ADPCM: each sample is four bits of difference from a weighted sum of the last two.

use byteorder::{ByteOrder, LE};

const HEADER_SIZE: usize = 7;
/// In 256ths. Every file lists these same seven pairs.
pub const WEIGHTS: [[i32; 2]; 7] = [[256, 0], [512, -256], [0, 0], [192, 64], [240, 0], [460, -208], [392, -232]];
const STEP_FACTORS: [i32; 9] = [230, 230, 230, 230, 307, 409, 512, 614, 768];

pub fn frames_in(bytes: u64, channels: u64) -> u64 {
    bytes.checked_sub(HEADER_SIZE as u64 * channels).map_or(0, |body| 2 + 2 * body / channels)
}

pub fn decode(block: &[u8], channels: usize, samples: &mut Vec<i16>) {
    let Some((header, body)) = block.split_at_checked(HEADER_SIZE * channels) else { return };
    let start = samples.len();
    samples.resize(start + frames_in(block.len() as u64, channels as u64) as usize * channels, 0);
    for channel in 0..channels {
        let field = |index: usize| i32::from(LE::read_i16(&header[channels + 2 * (index * channels + channel)..]));
        let weights = WEIGHTS[usize::from(header[channel]).min(WEIGHTS.len() - 1)];
        let (mut step, mut last, mut before) = (field(0), field(1), field(2));
        let opening = [before, last];
        let nibbles = body.iter().flat_map(|&byte| [byte as i8 >> 4, (byte << 4) as i8 >> 4]);
        let rest = nibbles.skip(channel).step_by(channels).map(|nibble| {
            let sample = (last * weights[0] + before * weights[1]) / 256 + i32::from(nibble) * step;
            (before, last) = (last, sample.clamp(i16::MIN.into(), i16::MAX.into()));
            step = ((STEP_FACTORS[usize::from(nibble.unsigned_abs())] * step) >> 8).clamp(16, i32::MAX / 768);
            last
        });
        let places = samples[start + channel..].iter_mut().step_by(channels);
        places.zip(opening.into_iter().chain(rest)).for_each(|(place, sample)| *place = sample as i16);
    }
}
