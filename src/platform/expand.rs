//! Turns palette indices into the desktop's pixels, enlarged by a whole number.

use engine::{Rect, Surface};

use crate::letterbox::Letterbox;

/// The desktop's pixel for each index, padded to four bytes.
pub type Colours = [[u8; 4]; 256];

/// A window's pixels.
pub struct Target<'a> {
    pub pixels: &'a mut [u8],
    pub pitch: usize,
    pub letterbox: Letterbox,
}

impl Target<'_> {
    /// A pixel is `BYTES` bytes. The area must fit the window once enlarged.
    pub fn expand<const BYTES: usize>(&mut self, screen: &Surface, area: Rect, colours: &Colours) {
        let pixel = |index: u8| -> [u8; BYTES] { std::array::from_fn(|byte| colours[usize::from(index)][byte]) };
        let shown = self.letterbox.to_window(area);
        let (scale, length) = (self.letterbox.scale as usize, shown.w as usize * BYTES);
        let mut start = shown.y as usize * self.pitch + shown.x as usize * BYTES;
        for y in area.y..area.bottom() {
            let (source, row) = (screen.span(area.x, y, area.w), self.pixels[start..][..length].as_chunks_mut().0);
            match scale {
                1 => repeat::<_, 1>(source, row, pixel),
                2 => repeat::<_, 2>(source, row, pixel),
                3 => repeat::<_, 3>(source, row, pixel),
                4 => repeat::<_, 4>(source, row, pixel),
                _ => row.chunks_exact_mut(scale).zip(source).for_each(|(run, &index)| run.fill(pixel(index))),
            }
            for copy in 1..scale {
                self.pixels.copy_within(start..start + length, start + copy * self.pitch);
            }
            start += scale * self.pitch;
        }
    }
}

/// With the scale known when compiling, each run is a single store. Eight at a time halves the cost of the loop.
fn repeat<Pixel: Copy, const SCALE: usize>(source: &[u8], row: &mut [Pixel], pixel: impl Fn(u8) -> Pixel) {
    let run = |index| [pixel(index); SCALE];
    let ((eights, last), (indices, last_indices)) = (row.as_chunks_mut().0.as_chunks_mut::<8>(), source.as_chunks());
    eights.iter_mut().zip(indices).for_each(|(runs, indices)| *runs = indices.map(run));
    last.iter_mut().zip(last_indices).for_each(|(last, &index)| *last = run(index));
}

#[cfg(test)]
mod tests {
    use engine::Point;

    use super::*;

    #[test]
    fn each_index_becomes_a_sharp_square_and_nothing_else_changes() {
        let mut screen = Surface::new(3, 3);
        screen.canvas().plot(Point::new(2, 1), 9);
        let colours = std::array::from_fn(|index| (0x0101 * (index as u32 + 1)).to_le_bytes());
        for scale in 1..=6 {
            let letterbox = Letterbox { scale, origin: Point::new(2, 1) };
            let mut pixels = vec![0; 48 * 24];
            Target { pixels: &mut pixels, pitch: 48, letterbox }.expand::<2>(&screen, Rect::new(1, 1, 2, 1), &colours);
            for (index, &byte) in (0..).zip(&pixels) {
                let shows =
                    |x| letterbox.to_window(Rect::new(x, 1, 1, 1)).contains(Point::new(index % 48 / 2, index / 48));
                assert_eq!(byte, u8::from(shows(1)) + 10 * u8::from(shows(2)));
            }
        }
    }
}
