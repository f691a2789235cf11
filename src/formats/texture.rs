//! A picture that repeats without end, stored as its width and then its rows so that it can be read in place.

use crate::Bitmap;

#[derive(Clone, Copy, Debug)]
pub struct Texture<'a> {
    width: usize,
    pixels: &'a [u8],
}

impl<'a> Texture<'a> {
    pub fn encode(bitmap: &Bitmap) -> Vec<u8> {
        [&bitmap.width.to_le_bytes()[..], &bitmap.pixels].concat()
    }

    /// `None` unless the bytes hold one whole row or more.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (width, pixels) = bytes.split_first_chunk()?;
        let width = usize::from(u16::from_le_bytes(*width));
        (!pixels.is_empty() && pixels.len().is_multiple_of(width)).then_some(Self { width, pixels })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The pixels from a place on, which may lie in any repeat. Rows are [`Self::width`] apart.
    #[inline]
    pub fn from(&self, x: i32, y: i32) -> &'a [u8] {
        let (x, y) = (x.rem_euclid(self.width as i32) as usize, y.rem_euclid(self.height() as i32) as usize);
        &self.pixels[y * self.width + x..]
    }
}
