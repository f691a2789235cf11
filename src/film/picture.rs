//! One decoded picture.

use formats::{Palette, Rgb};

/// Its rows run from the top down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// One byte a pixel if there is a palette, and otherwise red, green and blue.
    pub pixels: Vec<u8>,
    pub palette: Option<Palette>,
}

impl Picture {
    /// Three bytes a pixel.
    pub fn to_rgb(&self) -> Vec<u8> {
        match &self.palette {
            Some(palette) => self.pixels.iter().flat_map(|&index| palette.0[usize::from(index)]).collect(),
            None => self.pixels.clone(),
        }
    }

    /// The bytes of a row that is counted from the bottom, as the codecs count them.
    pub(crate) fn row_from_bottom(&mut self, row: usize) -> Option<&mut [u8]> {
        let length = self.pixels.len() / self.height;
        Some(&mut self.pixels[self.height.checked_sub(row + 1)? * length..][..length])
    }
}

pub(crate) fn from_rgb555(colour: u16) -> Rgb {
    [10, 5, 0].map(|shift| (colour >> shift & 31) as u8).map(|part| part << 3 | part >> 2)
}
