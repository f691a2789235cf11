//! How bright a sample of a sprite is.

use glam::Vec3;

use super::stage::{Stage, Surface};

/// Toward the sun, which is high on the left of the screen.
pub const SUN: Vec3 = Vec3::new(-0.22, 0.62, 0.85);

/// The shares of the brightness.
const BASE: f32 = 0.06;
const SKY: f32 = 0.17;
const UPWARD: f32 = 0.05;
const TOWARD_EYE: f32 = 0.12;
const SUNLIGHT: f32 = 0.40;

/// The brightness of a surface under so much open sky, from 0 to 1 along its ramp.
pub fn brightness(stage: &Stage, surface: &Surface, openness: f32) -> f32 {
    let Surface { material, normal, .. } = *surface;
    let (sun, eye) = (stage.toward_sun(), -stage.seen.camera.forward);
    let facing_sun = normal.dot(sun);
    let glint = normal.dot((sun + eye).normalize()).max(0.0).powi(12) * material.shine;
    let lit = facing_sun > 0.0 && stage.is_sunlit(surface.point, normal);
    let sunlight = if lit { SUNLIGHT * facing_sun + glint } else { glint * 0.3 };
    let ambient = (SKY + TOWARD_EYE * normal.dot(eye).max(0.0)) * openness;
    0.5 + (BASE + UPWARD * normal.z + sunlight + ambient - 0.5) * material.contrast + surface.tone
}
