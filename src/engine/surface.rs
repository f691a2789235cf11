//! A buffer of palette indices, and a clipped view to draw into it.

use crate::{Point, Rect};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Surface {
    width: i32,
    height: i32,
    pixels: Vec<u8>,
}

impl Surface {
    /// A black surface.
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, pixels: vec![0; (width * height) as usize] }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Four bytes a pixel, clear where a sprite would be.
    pub fn to_rgba(&self, palette: &formats::Palette) -> Vec<u8> {
        let rgba = |&index: &u8| palette.0[usize::from(index)].into_iter().chain([if index == 0 { 0 } else { 255 }]);
        self.pixels().iter().flat_map(rgba).collect()
    }

    /// `width` pixels of one row, which must lie inside.
    #[inline]
    pub fn span(&self, x: i32, y: i32, width: i32) -> &[u8] {
        &self.pixels[(y * self.width + x) as usize..][..width as usize]
    }

    #[inline]
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas { clip: self.bounds(), pitch: self.width as usize, pixels: &mut self.pixels }
    }
}

/// Draws in its surface's coordinates, and changes nothing outside its clip.
pub struct Canvas<'a> {
    pub(crate) pixels: &'a mut [u8],
    pub(crate) pitch: usize,
    pub(crate) clip: Rect,
}

impl Canvas<'_> {
    pub fn clip(&self) -> Rect {
        self.clip
    }

    /// The same canvas, confined further.
    #[inline]
    pub fn clipped(&mut self, to: Rect) -> Canvas<'_> {
        Canvas { pixels: self.pixels, pitch: self.pitch, clip: self.clip.intersection(to) }
    }

    /// The rows of the part of an area that lies in the clip, each with the place of its first pixel.
    #[inline]
    pub fn rows(&mut self, area: Rect) -> impl Iterator<Item = (Point, &mut [u8])> {
        let area = Some(area.intersection(self.clip)).filter(|area| !area.is_empty()).unwrap_or_default();
        let rows = self.pixels[area.y as usize * self.pitch..].chunks_exact_mut(self.pitch);
        (area.y..area.bottom())
            .zip(rows)
            .map(move |(y, row)| (Point::new(area.x, y), &mut row[area.x as usize..area.right() as usize]))
    }

    #[inline]
    pub fn plot(&mut self, at: Point, colour: u8) {
        if self.clip.contains(at) {
            self.pixels[at.y as usize * self.pitch + at.x as usize] = colour;
        }
    }

    pub fn fill(&mut self, area: Rect, colour: u8) {
        self.rows(area).for_each(|(_, row)| row.fill(colour));
    }

    /// A one-pixel border along the inside of an area.
    pub fn outline(&mut self, area: Rect, colour: u8) {
        self.fill(Rect { h: 1, ..area }, colour);
        self.fill(Rect { y: area.bottom() - 1, h: 1, ..area }, colour);
        self.fill(Rect { w: 1, ..area }, colour);
        self.fill(Rect { x: area.right() - 1, w: 1, ..area }, colour);
    }

    pub fn line(&mut self, from: Point, to: Point, colour: u8) {
        let run = to - from;
        let steps = run.x.abs().max(run.y.abs()).max(1);
        let along = |length: i32, step: i32| (2 * length * step + steps).div_euclid(2 * steps);
        for step in 0..=steps {
            self.plot(from + Point::new(along(run.x, step), along(run.y, step)), colour);
        }
    }

    /// Copies an area of another surface, which must lie inside it, so that its corner lands on `to`.
    pub fn copy_from(&mut self, source: &Surface, area: Rect, to: Point) {
        let shown = Rect::new(to.x, to.y, area.w, area.h).intersection(self.clip);
        if shown.is_empty() {
            return;
        }
        let (from, width) = (shown.corner() + area.corner() - to, shown.w as u32 as usize);
        let (pitch, source_pitch) = (self.pitch as u32 as usize, source.width as u32 as usize);
        let extent = |pitch: usize| (shown.h - 1) as usize * pitch + width;
        let from = (&source.pixels[(from.y * source.width + from.x) as usize..][..extent(source_pitch)], source_pitch);
        let to = (&mut self.pixels[shown.y as usize * pitch + shown.x as usize..][..extent(pitch)], pitch);
        // Most copies are of short rows, for which a call would cost more than the copying.
        match width {
            8..=15 => each_row(to, from, width, copy_ends::<8>),
            16..=32 => each_row(to, from, width, copy_ends::<16>),
            33..=64 => each_row(to, from, width, copy_ends::<32>),
            65..=128 => each_row(to, from, width, copy_ends::<64>),
            _ => each_row(to, from, width, <[u8]>::copy_from_slice),
        }
    }
}

/// Each slice begins with its first row, ends with its last, and comes with the distance from one to the next.
#[inline(always)]
fn each_row(
    (mut to, to_pitch): (&mut [u8], usize),
    (mut from, from_pitch): (&[u8], usize),
    width: usize,
    copy: impl Fn(&mut [u8], &[u8]),
) {
    loop {
        copy(&mut to[..width], &from[..width]);
        if to.len() < to_pitch + width || from.len() < from_pitch + width {
            return;
        }
        (to, from) = (&mut to[to_pitch..], &from[from_pitch..]);
    }
}

/// Copies a row of `N` to twice `N` pixels.
#[inline(always)]
fn copy_ends<const N: usize>(to: &mut [u8], from: &[u8]) {
    for start in [0, to.len() - N] {
        to[start..][..N].copy_from_slice(&from[start..][..N]);
    }
}
