//! Turns samples into pixels.

use arrayvec::ArrayVec;
use formats::{Bitmap, Ramp};
use glam::{IVec2, Vec2};

use super::SAMPLES;
use super::depth::extent;
use super::light::brightness;
use super::material::Paint;
use super::stage::{Stage, Surface};

const PER_PIXEL: usize = (SAMPLES * SAMPLES) as usize;
/// The samples that make a pixel opaque.
const OPAQUE: usize = 4;
/// How much darker each edge is. Those away from the sun lift a figure off the ground.
const EDGES: [(IVec2, f32); 4] = [(IVec2::X, 0.26), (IVec2::Y, 0.26), (IVec2::NEG_X, 0.1), (IVec2::NEG_Y, 0.06)];
const SHADOW_INK: u8 = 1;

/// Rounding thresholds close to a half: enough to break up bands, and too faint to show as a pattern.
fn dither(pixel: IVec2) -> f32 {
    [[0.35, 0.55], [0.65, 0.45]][(pixel.y & 1) as usize][(pixel.x & 1) as usize]
}

/// A bitmap of the pixels from `corner`, anchored at pixel (0, 0).
fn bitmap(corner: IVec2, size: IVec2, pixel: impl Fn(IVec2) -> u8) -> Bitmap {
    let picture = Bitmap::from_fn(size.x as u16, size.y as u16, |x, y| pixel(corner + IVec2::new(x, y)));
    Bitmap { anchor: (-corner.x as i16, -corner.y as i16), ..picture }
}

fn anchor(bitmap: &Bitmap) -> IVec2 {
    IVec2::new(bitmap.anchor.0.into(), bitmap.anchor.1.into())
}

fn get(bitmap: &Bitmap, pixel: IVec2) -> u8 {
    let place = pixel + anchor(bitmap);
    bitmap.get(place.x, place.y)
}

fn samples_of(pixel: IVec2) -> impl Iterator<Item = IVec2> {
    (0..SAMPLES * SAMPLES).map(move |sample| pixel * SAMPLES + IVec2::new(sample % SAMPLES, sample / SAMPLES))
}

pub fn sprite(stage: &Stage, extra_light: f32) -> Bitmap {
    let (corner, size) = (stage.seen.corner / SAMPLES, stage.seen.size / SAMPLES);
    let cover = bitmap(corner, size, |pixel| {
        u8::from(samples_of(pixel).filter(|&sample| stage.seen.get(sample).is_some()).count() >= OPAQUE)
    });
    let covered = |pixel| get(&cover, pixel) != 0;
    bitmap(corner, size, |pixel| {
        let Some((paint, brightness)) = covered(pixel).then(|| shade(stage, pixel)).flatten() else { return 0 };
        // A shaft one pixel thick is all edge, and keeps its colour.
        let edge = EDGES.into_iter().find(|&(out, _)| !covered(pixel + out) && covered(pixel - out));
        paint.index(brightness + extra_light - edge.map_or(0.0, |(_, darker)| darker), dither(pixel))
    })
}

/// The paint of most of a pixel's samples, and their mean brightness.
fn shade(stage: &Stage, pixel: IVec2) -> Option<(Paint, f32)> {
    let samples: ArrayVec<(IVec2, Surface), PER_PIXEL> =
        samples_of(pixel).filter_map(|place| Some((place, stage.surface(place)?))).collect();
    let of_paint = |paint| samples.iter().filter(move |(_, sample)| sample.paint == paint);
    let paints = samples.iter().map(|(_, sample)| (sample.paint, of_paint(sample.paint).count()));
    let (paint, count) = paints
        .clone()
        .find(|&(_, count)| count * 2 > samples.len())
        .or_else(|| paints.max_by_key(|&(_, count)| count))?;
    let (place, middle) = of_paint(paint).nth(count / 2)?;
    let openness = stage.openness(*place, middle);
    let total: f32 = of_paint(paint).map(|(_, sample)| brightness(stage, sample, openness)).sum();
    Some((paint, total / count as f32))
}

pub fn shadow(stage: &Stage, sprite: &Bitmap) -> Bitmap {
    let (eye, sun) = (&stage.seen.camera, &stage.sunlit.camera);
    let corners = stage.solids.iter().flat_map(|solid| solid.corners()).map(|corner| sun.drop_to_ground(corner));
    let [low, high] = extent(corners, eye).map(|corner| corner / SAMPLES);
    bitmap(low, high - low, |pixel| {
        let probes = [[0.25, 0.25], [0.75, 0.4], [0.4, 0.8]].map(|within| pixel.as_vec2() + Vec2::from(within));
        let dark = || probes.iter().filter(|&&probe| stage.sunlit.hides(eye.ground(probe * SAMPLES as f32))).count();
        if get(sprite, pixel) == 0 && dark() >= 2 { SHADOW_INK } else { 0 }
    })
}

/// Fills an icon's empty pixels with a glow that darkens toward the corners and beside the figure.
pub fn on_backdrop(sprite: &Bitmap, backdrop: Ramp) -> Bitmap {
    let centre = Vec2::new(sprite.width.into(), sprite.height.into()) * Vec2::new(0.45, 0.35);
    Bitmap::from_fn(sprite.width, sprite.height, |x, y| match sprite.get(x, y) {
        0 => {
            let glow = 0.46 - 0.48 * Vec2::new(x as f32, y as f32).distance(centre) / f32::from(sprite.width);
            let beside = [(1, 0), (0, 1), (-1, 0), (0, -1)].iter().any(|(dx, dy)| sprite.get(x + dx, y + dy) != 0);
            Paint::Ramp(backdrop).index(if beside { glow - 0.3 } else { glow }, dither(IVec2::new(x, y)))
        }
        index => index,
    })
}

/// Cuts away the clear rows and columns around a picture.
pub fn trim(picture: &Bitmap) -> Bitmap {
    let places = (0..picture.height).flat_map(|y| (0..picture.width).map(move |x| IVec2::new(x.into(), y.into())));
    let opaque = places.zip(&picture.pixels).filter(|(_, index)| **index != 0).map(|(place, _)| (place, place + 1));
    let (low, high) = opaque.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or_default();
    bitmap(low - anchor(picture), high - low, |pixel| get(picture, pixel))
}
