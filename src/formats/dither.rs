//! Ordered dithering.

/// The rank of a pixel, from 0 to 15, in a pattern where every run of ranks from 0 is evenly spread.
#[inline(always)]
pub const fn dither(x: i32, y: i32) -> u8 {
    [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]][y as usize % 4][x as usize % 4]
}
