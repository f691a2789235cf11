//! Fits a film's pictures to the 8-bit screen.

use engine::{Canvas, Dirty, Rect, SCREEN};
use film::Picture;
use formats::{Palette, dither};

/// The levels of red, green and blue that true colour is dithered to.
const LEVELS: [usize; 3] = [6, 7, 6];

pub struct Projector {
    pub palette: Palette,
    /// Where the picture shows: enlarged by a whole number, or shrunk to fit.
    area: Rect,
    /// The picture as it shows.
    pixels: Vec<u8>,
    border: u8,
}

fn colour_cube() -> Palette {
    Palette(std::array::from_fn(|entry| {
        let levels = [entry / (LEVELS[1] * LEVELS[2]) % LEVELS[0], entry / LEVELS[2] % LEVELS[1], entry % LEVELS[2]];
        std::array::from_fn(|part| (levels[part] * 255 / (LEVELS[part] - 1)) as u8)
    }))
}

impl Projector {
    pub fn new(picture: &Picture) -> Self {
        let (width, height) = (picture.width as i32, picture.height as i32);
        let (w, h) = match (SCREEN.w / width).min(SCREEN.h / height) {
            0 => (SCREEN.w.min(width * SCREEN.h / height).max(1), SCREEN.h.min(height * SCREEN.w / width).max(1)),
            times => (width * times, height * times),
        };
        let area = Rect::new((SCREEN.w - w) / 2, (SCREEN.h - h) / 2, w, h);
        Self { palette: colour_cube(), area, pixels: vec![0; (w * h) as usize], border: 0 }
    }

    /// Takes the next picture, and marks what differs from the last.
    pub fn load(&mut self, picture: &Picture, dirty: &mut Dirty) {
        if let Some(palette) = picture.palette.as_ref().filter(|&palette| *palette != self.palette) {
            let light = |&entry: &u8| palette.0[usize::from(entry)].iter().map(|&part| u32::from(part)).sum::<u32>();
            (self.palette, self.border) = (palette.clone(), (0..=u8::MAX).min_by_key(light).unwrap_or(0));
            dirty.add(SCREEN);
        }
        let (width, height) = (self.area.w as usize, self.area.h as usize);
        let columns: Vec<usize> = (0..width).map(|x| x * picture.width / width).collect();
        let mut row = vec![0; width];
        for (y, shown) in self.pixels.chunks_mut(width).enumerate() {
            let start = y * picture.height / height * picture.width;
            for (x, (pixel, column)) in row.iter_mut().zip(&columns).enumerate() {
                *pixel = match picture.palette {
                    Some(_) => picture.pixels[start + column],
                    None => dithered(&picture.pixels[3 * (start + column)..][..3], dither(x as i32, y as i32)),
                };
            }
            let differs = |x: &usize| row[*x] != shown[*x];
            if let Some((first, last)) = (0..width).find(differs).zip((0..width).rfind(differs)) {
                dirty.add(Rect::new(first as i32, y as i32, (last + 1 - first) as i32, 1).moved(self.area.corner()));
                shown.copy_from_slice(&row);
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.fill(SCREEN, self.border);
        for (start, row) in canvas.rows(self.area) {
            let from = start - self.area.corner();
            row.copy_from_slice(&self.pixels[(from.y * self.area.w + from.x) as usize..][..row.len()]);
        }
    }
}

/// The entry of the colour cube for a pixel of a given rank in the dither.
fn dithered(colour: &[u8], rank: u8) -> u8 {
    let level = |part: u8, levels: usize| (usize::from(part) * (levels - 1) + usize::from(rank) * 16 + 8) / 255;
    colour.iter().zip(LEVELS).fold(0, |entry, (&part, levels)| entry * levels + level(part, levels)) as u8
}

#[cfg(test)]
mod tests {
    use engine::Surface;

    use super::*;

    #[test]
    fn true_colour_of_any_size_fits_the_screen_and_keeps_its_mean() {
        for (width, height, shown) in [(100, 60, (600, 360)), (1280, 720, (640, 360)), (600, 2000, (144, 480))] {
            let picture = Picture { width, height, pixels: [200, 90, 255].repeat(width * height), palette: None };
            let (mut projector, mut surface) = (Projector::new(&picture), Surface::new(SCREEN.w, SCREEN.h));
            projector.load(&picture, &mut Dirty::default());
            projector.draw(&mut surface.canvas());
            assert_eq!((projector.area.w, projector.area.h), shown);
            for (part, &wanted) in picture.pixels[..3].iter().enumerate() {
                let sum: i32 = surface
                    .pixels()
                    .iter()
                    .map(|&entry| i32::from(projector.palette.0[usize::from(entry)][part]))
                    .sum();
                assert!((sum / (shown.0 * shown.1) - i32::from(wanted)).abs() <= 2);
            }
        }
    }
}
