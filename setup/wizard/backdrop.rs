//! What lay behind every installer of 1997.

use engine::{SCREEN, Surface};
use formats::dither;
use formats::palette::{BLACK, team_shade};

const BLUE_TEAM: u8 = 1;
const SHADES: i32 = 4;

/// Blue at the top, dithered down to black.
pub fn blue_fade() -> Surface {
    let mut surface = Surface::new(SCREEN.w, SCREEN.h);
    for (start, row) in surface.canvas().rows(SCREEN) {
        let sixteenths = 16 * SHADES * (SCREEN.h - start.y) / SCREEN.h;
        for (x, pixel) in (0..).zip(row) {
            let level = (sixteenths + i32::from(dither(x, start.y))) / 16;
            *pixel = if level == 0 { BLACK } else { team_shade(BLUE_TEAM, level as u8 - 1) };
        }
    }
    surface
}
