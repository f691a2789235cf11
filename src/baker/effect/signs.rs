//! What marks the field for the player: rings, flags, numbers and the signs of stratagems.

use std::f32::consts::TAU;

use formats::palette::team_shade;
use formats::{Bitmap, Ramp};

use super::{SOLID, around, phases};

const OUTLINE: u8 = Ramp::Stone.shade(0);

/// Frame `n` has a radius of `4 * (n + 1)`, in team shades over a dark edge.
pub fn rings() -> Vec<Bitmap> {
    let frame = |radius: f32| {
        let inside = |x: f32, y: f32| x.hypot(2.0 * y) < radius + 0.6;
        let rim = |x: f32, y: f32| inside(x, y) && !(inside(x.abs() + 2.0, y) && inside(x, y.abs() + 1.0));
        around(radius + 1.0, radius / 2.0 + 1.0, radius / 2.0 + 2.0, |x, y| match (rim(x, y), rim(x, y - 1.0)) {
            (true, _) => team_shade(0, if y < 0.0 { 5 } else { 6 }),
            (false, true) => team_shade(0, 1),
            (false, false) => 0,
        })
    };
    (1..=24).map(|step| frame(4.0 * step as f32)).collect()
}

/// A cell's diamond, a little inset.
pub fn cell() -> Vec<Bitmap> {
    vec![around(24.0, 12.0, 12.0, |x, y| if (x + 0.5).abs() + 2.0 * (y + 0.5).abs() < 23.0 { SOLID } else { 0 })]
}

/// The eight trigrams around the sign of yin and yang, lying on the ground: it opens and turns.
pub fn trigrams() -> Vec<Bitmap> {
    const SOLID_LINES: [u8; 8] = [0b111, 0b110, 0b010, 0b100, 0b000, 0b001, 0b101, 0b011];
    let frame = |age: f32| {
        let radius = 66.0 * (0.35 + age * 5.0).min(1.0);
        around(radius, radius / 2.0, radius / 2.0, |x, y| {
            let far = x.hypot(2.0 * y) / radius;
            let turn = ((2.0 * y).atan2(x) / TAU + 1.0 + age * 0.2).fract();
            let (along, line) = ((turn * 8.0).fract() - 0.5, (far - 0.56) / 0.115);
            let whole = SOLID_LINES[(turn * 8.0) as usize % 8] >> (line as u8).min(2) & 1 == 1;
            let bar = (0.0..3.0).contains(&line) && line.fract() < 0.58 && along.abs() * far < 0.22;
            let swirl = far < 0.42 && (turn + (far / 0.42).min(1.0).acos() / TAU + age).fract() < 0.5;
            let circle = (0.95..1.0).contains(&far) || (0.42..0.46).contains(&far);
            if circle || swirl || bar && (whole || along.abs() * far > 0.05) { SOLID } else { 0 }
        })
    };
    phases(24).map(frame).collect()
}

/// Eight waves of a flag that flies to the right, and then eight to the left, anchored at the foot of the pole.
pub fn flags(width: i32, depth: i32, pole: i32) -> Vec<Bitmap> {
    let frame = |way: f32, time: f32| {
        around(width as f32 + 1.0, pole as f32 + 3.0, 0.0, |x, y| {
            let (out, wave) = ((x * way) as i32, TAU * (x * way / 11.0 - time));
            let down = y as i32 + pole - (wave.sin() * 1.7 * out as f32 / width as f32).round() as i32;
            let notch = out == width && down % 2 == 1;
            let light = (wave.cos() * 1.3).round() as i8;
            let middle = (out - (width + 1) / 2).pow(2) + (down - depth / 2).pow(2);
            match out {
                0 if y as i32 + pole < 0 => Ramp::Gold.shade(9),
                0 => Ramp::Timber.shade(if y as i32 % 2 == 0 { 3 } else { 4 }),
                _ if !(1..=width).contains(&out) || !(0..=depth).contains(&down) || notch => 0,
                _ if down == depth => OUTLINE,
                _ if down == 0 || down == depth - 1 || out >= width - 1 => Ramp::Gold.shade((8 + light) as u8),
                _ if middle <= depth - 7 => Ramp::Ivory.shade((9 + light) as u8),
                _ => team_shade(0, (4 + light) as u8),
            }
        })
    };
    [1.0, -1.0].into_iter().flat_map(|way| phases(8).map(move |time| frame(way, time))).collect()
}

/// Rows of `#`, parted by spaces, lit from above, outlined, and anchored at the middle.
fn glyph(rows: &str, ramp: Ramp) -> Bitmap {
    let rows: Vec<&[u8]> = rows.split(' ').map(str::as_bytes).collect();
    let (left, top) = (rows[0].len() as i32 / 2, rows.len() as i32 / 2);
    let set = |x: i32, y: i32| rows.get((y + top) as usize).and_then(|row| row.get((x + left) as usize)) == Some(&b'#');
    around(left as f32 + 1.0, top as f32 + 1.0, top as f32 + 1.0, |x, y| {
        let (x, y) = (x as i32, y as i32);
        let beside = [(-1, 0), (1, 0), (0, -1), (0, 1)].iter().any(|(dx, dy)| set(x + dx, y + dy));
        if set(x, y) { ramp.shade((10 - (y + top) / 2) as u8) } else { u8::from(beside) * OUTLINE }
    })
}

pub fn digits() -> Vec<Bitmap> {
    let digits = [
        "### #.# #.# #.# ###",
        ".#. ##. .#. .#. ###",
        "### ..# ### #.. ###",
        "### ..# .## ..# ###",
        "#.# #.# ### ..# ..#",
        "### #.. ### ..# ###",
        "### #.. ### #.# ###",
        "### ..# .#. .#. .#.",
        "### #.# ### #.# ###",
        "### #.# ### ..# ###",
    ];
    digits.map(|rows| glyph(rows, Ramp::Ivory)).into()
}

/// Courage, healing, a leaf, a sky lantern, speed, an hourglass, a whirl, a white flag, and a star.
pub fn signs() -> Vec<Bitmap> {
    let signs = [
        ("..#.. .###. ##.## ..#.. .###. ##.## .....", Ramp::Gold),
        ("..#.. ..#.. ##### ..#.. ..#..", Ramp::Jade),
        ("...## .#### ####. ###.. #....", Ramp::Leaf),
        (".###. ##### ##### ##### .###. .###. ..#..", Ramp::Flame),
        ("#..#... .#..#.. ..#..#. .#..#.. #..#...", Ramp::Shallow),
        ("##### .###. ..#.. .#.#. #####", Ramp::Water),
        (".#####. #.....# #.###.# #.#...# #.####. #...... .#####.", Ramp::Lacquer),
        ("####. ##### ##### #..## #.... #.... #....", Ramp::Ivory),
        ("...#... ...#... ..###.. ####### ..###.. ...#... ...#...", Ramp::Gold),
    ];
    signs.map(|(rows, ramp)| glyph(rows, ramp)).into()
}
