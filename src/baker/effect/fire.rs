//! Flames as tongues of heat torn by eddies, and their light on water.

use std::f32::consts::TAU;

use formats::{Bitmap, Ramp};
use glam::Vec2;

use super::{SOLID, around, lump, phases, scatter};
use crate::noise::Clouds;

const STEPS: usize = 12;
const TONGUES: usize = 5;

/// From a dull red rim to a white core.
fn glow(heat: f32) -> u8 {
    if heat < 0.14 { 0 } else { Ramp::Flame.shade((3.4 + 6.0 * heat) as u8) }
}

/// Eddies that climb one `period` in a loop, from about -1 to 1.
fn turbulence(x: f32, y: f32, time: f32, period: f32) -> f32 {
    let clouds = Clouds::new(Vec2::new(256.0, period), Vec2::new(period / 5.0, period / 2.0), 3);
    clouds.at(Vec2::new(x, y + time * period))
}

/// Five leans from left to right, each a loop of [`STEPS`] frames.
pub fn flames(radius: f32, height: f32) -> Vec<Bitmap> {
    let frame = |lean: f32, time: f32| {
        around(radius * 2.0 + height * 0.5, height * 1.2, radius, |x, y| {
            let rise = (-y / height).max(0.0);
            let eddy = turbulence(x, y, time, height * 0.9);
            let across = (x - lean * height * 0.21 * rise.powf(1.5)) / radius + eddy * rise * 0.55;
            let tongue = |index: usize| {
                let root = index as f32 / (TONGUES - 1) as f32 * 2.0 - 1.0;
                let reach = (1.0 - 0.5 * root.abs()) * (0.9 + 0.16 * (TAU * (time + index as f32 * 0.41)).sin());
                let width = 0.5 * (1.0 - rise / reach).max(0.0).powf(0.7) + 0.01;
                lump((across - root * 0.62 * (1.0 + 0.3 * rise)) / width, 0.0) * (1.0 - rise / reach).max(0.0).sqrt()
            };
            let foot = (1.0
                - ((y / radius + 0.55).max(0.0).powi(2) + across * across * 0.45) * (y / radius + 1.0).clamp(0.0, 1.0))
            .max(0.0);
            let heat = (0..TONGUES).map(tongue).sum::<f32>() * foot;
            glow(heat * (0.8 + turbulence(x + 99.0, y, time, height * 0.7) * (0.4 + 0.9 * rise)))
        })
    };
    let loops = (-2..=2).flat_map(|lean| phases(STEPS).map(move |time| (lean as f32, time)));
    loops.map(|(lean, time)| frame(lean, time)).collect()
}

/// A ball of fire that swells, rises and tears into rags.
pub fn burst() -> Vec<Bitmap> {
    let frame = |age: f32| {
        let spread = 1.0 - (1.0 - age).powi(3);
        let lumps: Vec<[f32; 3]> = (0..60)
            .map(|index| {
                let (way, far) = (TAU * scatter(index, 1), scatter(index, 2).sqrt() * (8.0 + 42.0 * spread));
                let size = (11.0 + 11.0 * scatter(index, 3)) * (1.0 - age * age * 0.5);
                [way.cos() * far, way.sin() * far * 0.62 - 10.0 - age * (22.0 + 50.0 * scatter(index, 4)), size]
            })
            .collect();
        around(72.0, 120.0, 40.0, |x, y| {
            let heat: f32 = lumps.iter().map(|&[cx, cy, size]| lump((x - cx) / size, (y - cy) / size)).sum();
            let eddy = 1.4 * turbulence(x * 0.6, y * 1.4, age * 0.6, 56.0);
            glow((heat * 0.6).tanh() * (1.0 - 0.6 * age + 0.3 * eddy) - age * age * (0.4 - 0.3 * eddy).max(0.0))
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
