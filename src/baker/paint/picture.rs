//! The head of a picture: its name and size, and how painted paper becomes entries of the archive.

use formats::{Bitmap, Palette, Ramp};
use glam::IVec2;

use super::field::places;
use super::palette::Runs;
use super::paper::{Paper, Sample, ordered_threshold};
use super::quantise::{Choices, fit_palette};
use crate::script::{Fault, Words};

const MAX_SIDE: i32 = 1024;
const MAX_FRAMES: u16 = 64;

#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub name: String,
    size: IVec2,
    pub frames: u16,
    tiles: bool,
    anchor: IVec2,
    /// From 0 for the nearest shade to 1 for a full ordered dither.
    dither: f32,
    outline: bool,
    own_palette: bool,
    /// The width of the border, if it is cut into the nine slices of a frame.
    slice: Option<i32>,
}

impl Picture {
    pub fn read(words: &[String]) -> Result<Self, Fault> {
        let mut words = Words::plain(words)?;
        let (name, size) = (words.word("a name")?, words.point()?.as_ivec2());
        if size.min_element() < 1 || size.max_element() > MAX_SIDE {
            return Err(format!("each side must be from 1 to {MAX_SIDE} pixels"));
        }
        let mut picture = Self { name, size, frames: 1, ..Self::default() };
        while let Some(option) = words.next() {
            match option.as_str() {
                "frames" => picture.frames = words.count(MAX_FRAMES)?,
                "anchor" => picture.anchor = words.point()?.as_ivec2(),
                "dither" => picture.dither = words.number()?,
                "slice" => picture.slice = Some(words.count((size.min_element() as u16 - 1) / 2)?.into()),
                "tile" => picture.tiles = true,
                "outline" => picture.outline = true,
                "own-palette" => picture.own_palette = true,
                _ => return Err(format!("`{option}` is not an option of a picture")),
            }
        }
        Ok(picture)
    }

    /// Its noise repeats with the middle slice, which is the part that a frame tiles.
    pub fn blank(&self) -> Paper {
        Paper::new(self.size, self.size - 2 * self.slice.unwrap_or(0), self.tiles)
    }

    /// The frame or its nine slices, and its palette if it has one of its own.
    pub fn finish(&self, paper: &Paper, game: &Palette) -> (Vec<Bitmap>, Option<Palette>) {
        let pixels: Vec<Sample> = places(IVec2::ZERO, self.size).map(|at| paper.pixel(at)).collect();
        let own = self.own_palette.then(|| fit_palette(game, &pixels));
        let palette = own.as_ref().unwrap_or(game);
        let mut choices = Choices::new(palette, Runs::ALL);
        let mut bitmap = Bitmap::from_fn(self.size.x as u16, self.size.y as u16, |x, y| {
            let (pixel, threshold) = (pixels[(y * self.size.x + x) as usize], ordered_threshold(IVec2::new(x, y)));
            if pixel.opacity < 0.5 {
                return 0;
            }
            if own.is_none() && choices.runs != pixel.runs {
                choices = Choices::new(palette, pixel.runs);
            }
            let threshold = 0.5 + (threshold - 0.5) * self.dither;
            pixel.exact.unwrap_or_else(|| choices.dithered(pixel.colour / pixel.opacity, threshold))
        });
        if self.outline {
            bitmap = outlined(&bitmap);
        }
        bitmap.anchor = (self.anchor.x as i16, self.anchor.y as i16);
        (self.slice.map_or_else(|| vec![bitmap.clone()], |border| nine_slices(&bitmap, border)), own)
    }
}

fn outlined(bitmap: &Bitmap) -> Bitmap {
    Bitmap::from_fn(bitmap.width, bitmap.height, |x, y| match bitmap.get(x, y) {
        0 if IVec2::AXES
            .iter()
            .any(|step| bitmap.get(x + step.x, y + step.y) | bitmap.get(x - step.x, y - step.y) != 0) =>
        {
            Ramp::Timber.shade(0)
        }
        index => index,
    })
}

fn nine_slices(bitmap: &Bitmap, border: i32) -> Vec<Bitmap> {
    let thirds = |side: u16| [(0, border), (border, i32::from(side) - 2 * border), (i32::from(side) - border, border)];
    let slice = |(left, width): (i32, i32), (top, height): (i32, i32)| {
        Bitmap::from_fn(width as u16, height as u16, |x, y| bitmap.get(left + x, top + y))
    };
    thirds(bitmap.height).into_iter().flat_map(|row| thirds(bitmap.width).map(|column| slice(column, row))).collect()
}
