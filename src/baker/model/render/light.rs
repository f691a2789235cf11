//! How bright a sample is.

use glam::{IVec2, Vec3, Vec3A};

use super::depth::{DepthBuffer, Hit};
use super::material::{Paint, Spot};
use super::noise;
use super::solid::Placed;

/// Toward the sun, which is high on the left of the screen.
pub const SUN: Vec3 = Vec3::new(-0.22, 0.62, 0.85);

/// The shares of the brightness.
const BASE: f32 = 0.06;
const SKY: f32 = 0.17;
const UPWARD: f32 = 0.05;
const TOWARD_EYE: f32 = 0.12;
const SUNLIGHT: f32 = 0.40;

/// Where occlusion is looked for around a pixel, in units: a spiral.
const SPIRAL: [[f32; 2]; 10] = [
    [0.9, 0.3],
    [-1.0, 0.7],
    [0.1, -1.3],
    [1.0, 1.5],
    [-2.0, -0.5],
    [2.1, -1.4],
    [-0.7, 2.8],
    [-1.5, -3.0],
    [3.7, 1.2],
    [0.6, -4.4],
];
const OCCLUSION_REACH: f32 = 9.0;

pub struct Scene<'a> {
    pub solids: &'a [Placed<'a>],
    pub seen: DepthBuffer,
    pub sunlit: DepthBuffer,
}

/// A sample of a surface, lit but for the occlusion, which is taken once a pixel.
#[derive(Clone, Copy)]
pub struct Sample {
    pub paint: Paint,
    pub point: Vec3A,
    pub normal: Vec3A,
    /// The brightness in a closed corner, and what open sky adds to it.
    pub direct: f32,
    pub ambient: f32,
}

impl Scene<'_> {
    pub fn sample(&self, place: IVec2, hit: Hit) -> Sample {
        let placed = &self.solids[hit.solid as usize];
        let (solid, point) = (placed.solid, self.seen.point(place, hit));
        let local = placed.to_local.transform_point3a(point);
        let local_normal = placed.normal(local, point);
        let normal = (placed.normal_to_world * local_normal).normalize();
        let scattered = local + solid.placement.translation;
        let spot = Spot { form: &solid.form, point: local, normal: local_normal, scattered, upward: normal.z };
        let (paint, mut tone) = solid.material.surface(&spot);
        if solid.wear.soot > 0.0 {
            tone -= ((solid.wear.soot - noise::patches(point / 9.0)) * 1.2).clamp(0.0, 0.3);
        }

        let (sun, eye) = (-self.sunlit.camera.forward, -self.seen.camera.forward);
        let facing_sun = normal.dot(sun);
        // Stepping off the surface keeps it from shading itself between two samples of the sun's.
        let clearance = 1.3 / self.sunlit.camera.samples_per_unit;
        let lit = facing_sun > 0.0 && !self.sunlit.hides(point + (normal + sun * 0.5) * clearance);
        let glint = normal.dot((sun + eye).normalize()).max(0.0).powi(12) * solid.material.shine;
        let sunlight = if lit { SUNLIGHT * facing_sun + glint } else { glint * 0.3 };
        let direct = BASE + UPWARD * normal.z + sunlight;
        Sample {
            paint,
            point,
            normal,
            direct: 0.5 + (direct - 0.5) * solid.material.contrast + tone,
            ambient: (SKY + TOWARD_EYE * normal.dot(eye).max(0.0)) * solid.material.contrast,
        }
    }

    /// From 0 in a closed corner to 1 under open sky, judged by what the camera sees nearby.
    pub fn openness(&self, place: IVec2, sample: &Sample) -> f32 {
        let mut closed = 0.0;
        for offset in SPIRAL {
            let near = place + (glam::Vec2::from(offset) * self.seen.camera.samples_per_unit).as_ivec2();
            if let Some(hit) = self.seen.get(near) {
                let (toward, distance) = (self.seen.point(near, hit) - sample.point).normalize_and_length();
                closed += (toward.dot(sample.normal) - 0.15).max(0.0) * (1.0 - distance / OCCLUSION_REACH).max(0.25);
            }
        }
        (1.0 - closed * 3.4 / SPIRAL.len() as f32).max(0.0)
    }
}
