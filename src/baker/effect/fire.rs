//! Flames as sums of rising lumps of heat, and their light on water.

use std::f32::consts::TAU;

use formats::{Bitmap, Ramp};

use super::{SOLID, around, lump, phases, scatter};

const STEPS: usize = 12;
const LUMPS: usize = 34;

/// From a dull red rim to a white core.
fn glow(heat: f32) -> u8 {
    if heat < 0.16 { 0 } else { Ramp::Flame.shade((2.2 + 4.3 * heat.sqrt()) as u8) }
}

/// Five leans from left to right, each a loop of [`STEPS`] frames.
pub fn flames(radius: f32, height: f32) -> Vec<Bitmap> {
    let frame = |lean: f32, time: f32| {
        let lumps: Vec<[f32; 4]> = (0..LUMPS)
            .map(|index| {
                let age = (time + index as f32 * 0.618).fract();
                let root = (index % 5) as f32 / 2.0 - 1.0;
                let reach = (1.0 - 0.45 * root.abs()) * (0.7 + 0.3 * scatter(index, 0));
                let sway = (TAU * (age * 1.1 - time + root * 0.3)).sin() * age * 0.3;
                let x =
                    radius * (root * 0.8 * (1.0 - 0.45 * age) + sway) + lean * height * 0.2 * (age * reach).powf(1.4);
                let size = radius * 0.55 * (1.0 - age).powf(0.6) + 0.7;
                [x, -age * reach * height - radius * 0.2, size, (age * 7.0).min(1.0) * (1.0 - 0.55 * age)]
            })
            .collect();
        around(radius * 2.0 + height * 0.4, height + radius, radius, |x, y| {
            glow(lumps.iter().map(|&[cx, cy, size, heat]| heat * lump((x - cx) / size, (y - cy) / size / 2.0)).sum())
        })
    };
    (-2..=2)
        .flat_map(|lean| phases(STEPS).map(move |time| (lean as f32, time)))
        .map(|(lean, time)| frame(lean, time))
        .collect()
}

/// A ball of fire that swells, rises and tears into rags.
pub fn burst() -> Vec<Bitmap> {
    let frame = |age: f32| {
        let spread = 1.0 - (1.0 - age).powi(3);
        let lumps: Vec<[f32; 3]> = (0..70)
            .map(|index| {
                let (way, far) = (TAU * scatter(index, 1), scatter(index, 2).sqrt() * (6.0 + 46.0 * spread));
                let size = (8.0 + 9.0 * scatter(index, 3)) * (1.0 - age * age * 0.8);
                [way.cos() * far, way.sin() * far * 0.62 - 8.0 - age * (22.0 + 44.0 * scatter(index, 4)), size]
            })
            .collect();
        around(68.0, 110.0, 36.0, |x, y| {
            glow((1.15 - age) * lumps.iter().map(|&[cx, cy, size]| lump((x - cx) / size, (y - cy) / size)).sum::<f32>())
        })
    };
    phases(14).map(frame).collect()
}

/// A broken column of light below a fire: a loop of its wide, faint part, and then one of its bright core.
pub fn glints() -> Vec<Bitmap> {
    let frame = |width: f32, length: f32, time: f32| {
        around(width * 1.6, 0.0, length, |x, y| {
            let (row, fade) = (y as usize, 1.0 - y / length);
            let swell = (TAU * (time + scatter(row, 5))).sin();
            let middle = (TAU * (time - y / 19.0)).sin() * width * 0.22 + (scatter(row, 6) - 0.5) * width * 0.6;
            let half = width * (0.25 + 0.75 * fade) * (0.35 + 0.65 * swell) - (row % 2) as f32 * width * 0.4;
            if (x - middle).abs() < half { SOLID } else { 0 }
        })
    };
    let parts = [(24.0, 84.0), (10.0, 58.0)].into_iter();
    parts.flat_map(|(width, length)| phases(STEPS).map(move |time| frame(width, length, time))).collect()
}
