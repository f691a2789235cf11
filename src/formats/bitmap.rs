//! A picture as plain rows of palette indices: what sprites are encoded from.

/// Index 0 is transparent.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Bitmap {
    pub width: u16,
    pub height: u16,
    /// The pixel that lands on the point that the sprite is drawn at. It may lie outside the picture.
    pub anchor: (i16, i16),
    pub pixels: Vec<u8>,
}

impl Bitmap {
    /// A picture anchored at its top left corner.
    pub fn from_fn(width: u16, height: u16, mut pixel: impl FnMut(i32, i32) -> u8) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, anchor: (0, 0), pixels: places.map(|(x, y)| pixel(x.into(), y.into())).collect() }
    }

    /// The pixel at a place, or 0 outside the picture.
    pub fn get(&self, x: i32, y: i32) -> u8 {
        let inside = (0..i32::from(self.width)).contains(&x) && (0..i32::from(self.height)).contains(&y);
        if inside { self.pixels[y as usize * usize::from(self.width) + x as usize] } else { 0 }
    }
}
