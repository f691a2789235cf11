//! Draws one block of the ground, eight pixels to a machine word.

use engine::{Canvas, Point, Rect};
use formats::Texture;

use super::coat::{Coat, EACH_BYTE, FULL_LEVEL};
use super::layer::{Covers, LOWEST_BITS};

/// The corners of the blocks are the corners and centres of the cells.
pub const BLOCK_WIDTH: i32 = 24;
pub const BLOCK_HEIGHT: i32 = 12;

const WORDS: usize = BLOCK_WIDTH as usize / 8;
/// A layer that lies all round a place has a cover of 8, which alone sets the top bit of its four.
const FULL_COVER: i32 = 8;

type Row = [[u8; 8]; WORDS];

/// For each change of level across a row, from `-FULL_LEVEL` up, what to add to its first pixel's level at each pixel.
static SLOPES: [[u64; WORDS]; 2 * FULL_LEVEL as usize + 1] = {
    let (mut slopes, mut entry) = ([[0u64; WORDS]; 2 * FULL_LEVEL as usize + 1], 0);
    while entry < slopes.len() as i32 * BLOCK_WIDTH {
        let (slope, x) = (entry / BLOCK_WIDTH, entry % BLOCK_WIDTH);
        let word = &mut slopes[slope as usize][x as usize / 8];
        *word = word.wrapping_add((((slope - FULL_LEVEL) * x / BLOCK_WIDTH) as u64) << (x % 8 * 8));
        entry += 1;
    }
    slopes
};

pub struct Block {
    /// The world pixel at its top left.
    pub place: Point,
    /// At the top left, top right, bottom left and bottom right.
    pub corners: [Covers; 4],
}

impl Block {
    /// Draws a part of it, given in world pixels, on a canvas whose (0, 0) lies at the world pixel `origin`.
    pub fn draw(&self, canvas: &mut Canvas, part: Rect, origin: Point, coats: &[Coat]) {
        let ([a, b, c, d], within) = (self.corners, part.moved(-self.place));
        let floor = (a & b & c & d & (LOWEST_BITS * FULL_COVER as u64) | 1).ilog2() / 4;
        let mut above = (a | b | c | d) & Covers::MAX << (4 * floor + 4);
        let (texture, area) = (coats[floor as usize].texture, part.moved(-origin));
        if above == 0 {
            return copy(canvas, area, texture.from(part.x, part.y), texture.width());
        }

        let floor = self.rows_of(texture);
        let mut rows: [Row; BLOCK_HEIGHT as usize] = std::array::from_fn(|y| *floor(y));
        while above != 0 {
            let lane = above.trailing_zeros() / 4 * 4;
            let levels = self.corners.map(|covers| (covers >> lane & 15) as i32 * (FULL_LEVEL / FULL_COVER));
            self.blend(&mut rows, within, &coats[lane as usize / 4], levels);
            above &= !(15 << lane);
        }
        let pixels = &rows.as_flattened().as_flattened()[(within.y * BLOCK_WIDTH + within.x) as usize..];
        copy(canvas, area, pixels, BLOCK_WIDTH as usize);
    }

    fn blend(&self, rows: &mut [Row], within: Rect, coat: &Coat, levels: [i32; 4]) {
        let [top_left, top_right, bottom_left, bottom_right] = levels;
        let (texture, mask) = (self.rows_of(coat.texture), self.rows_of(coat.mask));
        let words = within.x as usize / 8..(within.right() as usize).div_ceil(8).min(WORDS);
        for (y, row) in (within.y as usize..).zip(&mut rows[within.y as usize..within.bottom() as usize]) {
            let down = |top: i32, bottom: i32| {
                (top * (BLOCK_HEIGHT - y as i32) + bottom * y as i32) as u32 / BLOCK_HEIGHT as u32
            };
            let (left, right) = (down(top_left, bottom_left), down(top_right, bottom_right));
            let slope = &SLOPES[(FULL_LEVEL as u32 + right - left) as usize];
            let (own, mask) = (texture(y), mask(y));
            for word in words.clone() {
                let [mut pixels, own, mask] = [row[word], own[word], mask[word]].map(u64::from_le_bytes);
                let levels = (u64::from(left) * EACH_BYTE).wrapping_add(slope[word]) + mask;
                for stripe in &coat.stripes {
                    if !stripe.paint(&mut pixels, levels, own) {
                        break;
                    }
                }
                row[word] = pixels.to_le_bytes();
            }
        }
    }

    /// Reads the block's rows of a texture.
    #[inline]
    fn rows_of(&self, texture: Texture<'static>) -> impl Fn(usize) -> &'static Row {
        let (pixels, pitch) = (texture.from(self.place.x, self.place.y), texture.width());
        move |y| pixels[y * pitch..].as_chunks().0.first_chunk().expect("a texture is made of whole blocks")
    }
}

fn copy(canvas: &mut Canvas, area: Rect, pixels: &[u8], pitch: usize) {
    for (y, (_, row)) in canvas.rows(area).enumerate() {
        let source = &pixels[y * pitch..][..row.len()];
        // A known length is copied without a call.
        match row.first_chunk_mut::<{ BLOCK_WIDTH as usize }>() {
            Some(whole) => whole.copy_from_slice(source),
            None => row.copy_from_slice(source),
        }
    }
}
