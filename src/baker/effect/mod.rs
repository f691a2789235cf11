//! The battlefield's effects and marks: flames, smoke, ripples, rings and signs.
//!
//! A sheet of one colour is a shape, which the game stamps through a tint.

mod fire;
mod signs;
mod vapour;

use formats::Bitmap;

use crate::{Entry, Job};

/// The pixel of a shape.
const SOLID: u8 = 1;

pub fn job() -> Job {
    Job::new("effect", ["src/baker/effect", "src/baker/noise.rs"], |_| Ok(sheets()))
}

pub fn sheets() -> Vec<Entry> {
    let sheets = [
        ("flame-small", fire::flames(6.0, 20.0)),
        ("flame", fire::flames(11.0, 40.0)),
        ("flame-large", fire::flames(18.0, 68.0)),
        ("burst", fire::burst()),
        ("glint", fire::glints()),
        ("scorch", vapour::scorches()),
        ("smoke", vapour::puffs(4.0, 19.0)),
        ("dust", vapour::puffs(2.5, 8.0)),
        ("ripple", vapour::ripples(5.0, 24.0)),
        ("shock", vapour::ripples(10.0, 110.0)),
        ("ring", signs::rings()),
        ("cell", signs::cell()),
        ("trigrams", signs::trigrams()),
        ("standard", signs::flags(13, 11, 24)),
        ("rally", signs::flags(10, 7, 22)),
        ("digit", signs::digits()),
        ("sign", signs::signs()),
    ];
    sheets.into_iter().map(|(name, frames)| Entry::sheet(format!("effect/{name}"), frames)).collect()
}

/// A picture around its anchor, `across` to either side, from a function of the place counted from the anchor.
fn around(across: f32, up: f32, down: f32, pixel: impl Fn(f32, f32) -> u8) -> Bitmap {
    let (left, top) = (across.ceil() as i32, up.ceil() as i32);
    let (width, height) = (2 * left + 1, top + down.ceil() as i32 + 1);
    let picture = Bitmap::from_fn(width as u16, height as u16, |x, y| pixel((x - left) as f32, (y - top) as f32));
    Bitmap { anchor: (left as i16, top as i16), ..picture }
}

/// A number from 0 to 1 that is fixed by an index and what it is for.
fn scatter(index: usize, purpose: i32) -> f32 {
    (crate::noise::hash(index as i32, purpose, 208) % 1024) as f32 / 1024.0
}

/// A shape's pixel, where `density` from 0 to 1 of the pixels are set in an even pattern.
fn stipple(x: f32, y: f32, density: f32) -> u8 {
    let threshold = formats::dither(x as i32, y as i32);
    if density * 16.0 > f32::from(threshold) + 0.5 { SOLID } else { 0 }
}

/// A soft lump: 1 at its centre, falling smoothly to 0 at a distance of 1.
fn lump(x: f32, y: f32) -> f32 {
    (1.0 - x * x - y * y).max(0.0).powi(2)
}

/// For each of `count` frames, how far through the whole it is.
fn phases(count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |frame| frame as f32 / count as f32)
}
