//! Draws one block of the ground.

use engine::{Canvas, Point, Rect};
use formats::Texture;
use formats::palette::{RAMP_SHADES, TEAM_BASE, WATER_CYCLE};

use super::layer::{BLOCK_HEIGHT, BLOCK_WIDTH, BORDER_LEVELS, BORDER_ROWS, Coat, Covers};

/// A border's levels for each step of cover, with eight bits of fraction.
const LEVELS_PER_COVER: i32 = 32 << 8;
/// A layer that lies all round a place has a cover of 8, which alone sets the top bit of its four.
const FULL_BITS: Covers = 0x8888_8888_8888_8888;

/// In a border, the first team's seven shades stand for the layer's own texture, from three shades darker to three
/// lighter. The eighth row only spares a bounds check.
static SHIFTED: [[u8; 256]; 8] = {
    let (mut table, mut entry) = ([[0; 256]; 8], 0);
    while entry < 8 * 256 {
        let (row, index) = (entry / 256, entry as u8);
        table[row][index as usize] = if index == 0 || index >= WATER_CYCLE.start {
            index
        } else {
            let shade = (index - 1) % RAMP_SHADES;
            let shifted = (shade + row as u8).saturating_sub(3);
            index - shade + if shifted < RAMP_SHADES { shifted } else { RAMP_SHADES - 1 }
        };
        entry += 1;
    }
    table
};

pub struct Block {
    /// The part to draw, on the canvas.
    pub area: Rect,
    /// The world pixel at the area's corner.
    pub world: Point,
    /// At the top left, top right, bottom left and bottom right.
    pub corners: [Covers; 4],
}

impl Block {
    /// Copies the highest layer that covers all of the block, then blends in those above that cover some.
    #[inline]
    pub fn draw(&self, canvas: &mut Canvas, coats: &[Coat], specks: Texture) {
        let [a, b, c, d] = self.corners;
        let floor = (a & b & c & d & FULL_BITS | 1).ilog2() / 4;
        self.fill(canvas, coats[floor as usize].texture);
        let mut partial = (a | b | c | d) & Covers::MAX << (4 * floor + 4);
        while partial != 0 {
            let lane = partial.trailing_zeros() / 4 * 4;
            self.blend(canvas, &coats[lane as usize / 4], specks, self.corners.map(|all| (all >> lane & 15) as i32));
            partial &= !(15 << lane);
        }
    }

    fn fill(&self, canvas: &mut Canvas, texture: Texture) {
        let rows = texture.from(self.world.x, self.world.y).chunks(texture.width());
        for ((_, row), source) in canvas.rows(self.area).zip(rows) {
            match (row.first_chunk_mut::<{ BLOCK_WIDTH as usize }>(), source.first_chunk()) {
                (Some(whole), Some(source)) => *whole = *source,
                _ => row.copy_from_slice(&source[..row.len()]),
            }
        }
    }

    fn blend(&self, canvas: &mut Canvas, coat: &Coat, specks: Texture, corners: [i32; 4]) {
        let [top_left, top_right, bottom_left, bottom_right] = corners.map(|cover| cover * LEVELS_PER_COVER);
        let (column, first_row) = (self.world.x.rem_euclid(BLOCK_WIDTH), self.world.y.rem_euclid(BLOCK_HEIGHT));
        let rows_of = |texture: Texture<'static>| texture.from(self.world.x, self.world.y).chunks(texture.width());
        let specks = specks.from(self.world.x, self.world.y).chunks(specks.width());
        let sources = rows_of(coat.texture).zip(rows_of(coat.mask)).zip(specks);
        for (((_, row), ((own, mask), specks)), y) in canvas.rows(self.area).zip(sources).zip(first_row..) {
            let left = top_left + (bottom_left - top_left) * y / BLOCK_HEIGHT;
            let step = (top_right + (bottom_right - top_right) * y / BLOCK_HEIGHT - left) / BLOCK_WIDTH;
            let mut cover = left + step * column;
            let (own, mask, specks) = (&own[..row.len()], &mask[..row.len()], &specks[..row.len()]);
            for x in 0..row.len() {
                let level = (cover >> 8) as usize + usize::from(mask[x]);
                match coat.border[(usize::from(specks[x]) * BORDER_LEVELS + level) % (BORDER_LEVELS * BORDER_ROWS)] {
                    0 => {}
                    shift @ TEAM_BASE.. => row[x] = SHIFTED[usize::from(shift - TEAM_BASE) % 8][usize::from(own[x])],
                    colour => row[x] = colour,
                }
                cover += step;
            }
        }
    }
}
