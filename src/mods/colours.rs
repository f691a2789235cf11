//! Fits a picture's colours to the game's palette.

use formats::Palette;
use formats::palette::{TEAM_SHADES, WATER_CYCLE, team_shade};

use crate::Picture;

/// Magenta is clear, pure green takes the owner's colour, and all else the nearest colour that does not cycle.
pub fn palette_entries(picture: &Picture, palette: &Palette) -> Vec<u8> {
    // By six bits of each channel, so that a large picture searches the palette seldom.
    let mut found = vec![None; 1 << 18];
    let entry = |&[red, green, blue, opacity]: &[u8; 4]| match [red, green, blue] {
        _ if opacity < 128 => 0,
        [255, 0, 255] => 0,
        [0, (1..), 0] => team_shade(0, (u16::from(green) * u16::from(TEAM_SHADES) / 256) as u8),
        colour => {
            let key = colour.iter().fold(0, |key, &channel| key << 6 | usize::from(channel >> 2));
            *found[key].get_or_insert_with(|| nearest(colour, palette))
        }
    };
    picture.pixels.iter().map(entry).collect()
}

fn nearest(colour: [u8; 3], palette: &Palette) -> u8 {
    let gap = |&entry: &u8| -> u32 {
        palette.0[usize::from(entry)].into_iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (1..WATER_CYCLE.start).min_by_key(gap).unwrap_or(1)
}
