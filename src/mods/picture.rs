//! PNG and BMP files as plain pixels.

use std::error::Error;
use std::io::Cursor;

use zune_bmp::BmpDecoder;
use zune_bmp::zune_core::bytestream::ZCursor;

const LARGEST_SIDE: usize = 4096;

pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Red, green, blue and opacity, top row first.
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn decode(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        if bytes.starts_with(b"BM") { Self::from_bmp(bytes) } else { Self::from_png(bytes) }
    }

    fn from_png(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let size = within_limit((reader.info().width as usize, reader.info().height as usize))?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        reader.next_frame(&mut samples)?;
        Ok(Self::from_samples(size, &samples))
    }

    /// Most programs leave a BMP's fourth byte at zero, so it is not taken for opacity.
    fn from_bmp(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        let mut decoder = BmpDecoder::new(ZCursor::new(bytes));
        decoder.decode_headers().map_err(|error| format!("{error:?}"))?;
        let size = within_limit(decoder.dimensions().unwrap_or_default())?;
        let mut picture = Self::from_samples(size, &decoder.decode().map_err(|error| format!("{error:?}"))?);
        picture.pixels.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
        Ok(picture)
    }

    fn from_samples((width, height): (usize, usize), samples: &[u8]) -> Self {
        let pixel = |samples: &[u8]| match *samples {
            [grey] => [grey, grey, grey, u8::MAX],
            [grey, opacity] => [grey, grey, grey, opacity],
            [red, green, blue] => [red, green, blue, u8::MAX],
            _ => samples.first_chunk().copied().unwrap_or_default(),
        };
        Self {
            width,
            height,
            pixels: samples.chunks_exact((samples.len() / (width * height)).max(1)).map(pixel).collect(),
        }
    }
}

fn within_limit((width, height): (usize, usize)) -> Result<(usize, usize), String> {
    let fits = [width, height].iter().all(|side| (1..=LARGEST_SIDE).contains(side));
    fits.then_some((width, height)).ok_or_else(|| format!("{width} x {height} (1..{LARGEST_SIDE})"))
}
