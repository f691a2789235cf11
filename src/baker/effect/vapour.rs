//! Shapes that thin out by stippling: smoke, dust, ripples and scorched earth.

use std::f32::consts::TAU;

use formats::Bitmap;
use glam::Vec2;

use super::{around, lump, phases, scatter, stipple};
use crate::noise::Clouds;

const STEPS: usize = 16;

/// How thick a billowing cloud of radius 1 is at a place.
fn cloud(x: f32, y: f32, variant: usize, turn: f32) -> f32 {
    let billow = |index: usize| {
        let (way, seed) = (TAU * (index as f32 / 6.0 + turn), variant * 6 + index);
        let (far, size) = (0.3 + 0.25 * scatter(seed, 7), 0.42 + 0.2 * scatter(seed, 8));
        lump((x - way.cos() * far) / size, (y - way.sin() * far) / size)
    };
    (0..6).map(billow).sum::<f32>() + lump(x / 0.6, y / 0.6)
}

/// Four variants, each of [`STEPS`] frames in which a puff grows and fades.
pub fn puffs(first: f32, last: f32) -> Vec<Bitmap> {
    let frame = |variant: usize, age: f32| {
        let radius = first + (last - first) * age.powf(0.7);
        let eddies = Clouds::new(Vec2::splat(64.0), Vec2::splat(9.0), (variant as u32 + 1) << 8);
        around(radius * 1.2, radius, radius, |x, y| {
            // The eddies swell with the puff, and tear it more as it ages.
            let torn = (eddies.at(Vec2::new(x, y) * 12.0 / radius) + 0.25).max(0.0) * (0.7 + 1.2 * age);
            let thickness = cloud(x / radius, y / radius * 1.2, variant, age * 0.15).min(1.0) - torn;
            stipple(x, y, (thickness * (2.6 - 1.2 * age)).min(1.0) * (2.1 * (1.0 - age)).min(1.0))
        })
    };
    (0..4).flat_map(|variant| phases(STEPS).map(move |age| frame(variant, age))).collect()
}

/// A ring on the ground that widens and breaks up.
pub fn ripples(first: f32, last: f32) -> Vec<Bitmap> {
    let frame = |age: f32| {
        let radius = first + (last - first) * (1.0 - (1.0 - age).powi(2));
        let thickness = 2.0 + last / 22.0;
        around(radius + thickness, radius / 2.0 + thickness, radius / 2.0 + thickness, |x, y| {
            let way = (2.0 * y).atan2(x);
            let gaps = 0.7 + 0.3 * (7.0 * way + age * 3.0).sin() + 0.45 * (3.0 * way - age * 5.0).sin();
            stipple(x, y, lump((x.hypot(2.0 * y) - radius) / thickness, 0.0) * gaps * 1.7 * (1.0 - age))
        })
    };
    phases(STEPS).map(frame).collect()
}

pub fn scorches() -> Vec<Bitmap> {
    (4..8)
        .map(|variant| around(38.0, 19.0, 19.0, |x, y| stipple(x, y, 1.8 * cloud(x / 34.0, y / 17.0, variant, 0.0))))
        .collect()
}
