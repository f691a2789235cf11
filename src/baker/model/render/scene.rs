//! A scene for a large picture: solids in perspective, under coloured lights.

use glam::{Affine3A, IVec2, Vec2, Vec3, Vec3A};
use rayon::prelude::*;

use super::camera::Camera;
use super::depth::DepthBuffer;
use super::material::Paint;
use super::solid::{Placed, Solid};
use super::stage::{Stage, Surface};

/// The samples of a pixel.
const SAMPLES: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
/// From the middle of the sun's depth buffer to its sides.
const SHADOW_SAMPLES: i32 = 512;
/// Where on its ramp a material of tone 0 lies, under a white light of 1.
const PLAIN_TONE: f32 = 0.62;
/// A material of less contrast than this gives some light of its own.
const GLOWING: f32 = 0.4;
/// The share of light that passes through cloth.
const TRANSLUCENCE: f32 = 0.6;
/// The light that a surface catches as it turns away from the eye, toward a light behind it.
const RIM: f32 = 0.9;

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub solids: Vec<Solid>,
    pub viewpoint: Option<Viewpoint>,
    pub sun: Sun,
    /// The light from above, and that from below.
    pub sky: [Vec3; 2],
    pub lamps: Vec<Lamp>,
}

#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub eye: Vec3,
    pub focus: Vec3,
    /// The units across the picture, at the focus.
    pub span: f32,
    pub size: IVec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sun {
    pub toward: Vec3,
    pub light: Vec3,
    /// How far from the focus it casts shadows.
    pub reach: f32,
}

/// It casts no shadow.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub at: Vec3,
    pub light: Vec3,
    pub reach: f32,
}

/// A scene in full colour.
#[derive(Debug)]
pub struct Photograph {
    size: IVec2,
    dots: Vec<Option<Dot>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Dot {
    pub colour: Vec3,
    /// The share of the pixel that is covered.
    pub opacity: f32,
    /// From the eye, in units.
    pub distance: f32,
    pub is_team: bool,
}

/// The colour of a paint at a brightness from 0 to 1.
pub type Pigments<'a> = dyn Fn(Paint, f32) -> Vec3 + Sync + 'a;

impl Photograph {
    pub fn get(&self, place: Vec2) -> Option<Dot> {
        let pixel = place.floor().as_ivec2();
        let inside = pixel.cmpge(IVec2::ZERO).all() && pixel.cmplt(self.size).all();
        inside.then(|| self.dots[(pixel.y * self.size.x + pixel.x) as usize])?
    }
}

impl Scene {
    /// With `mirrored`, it is the scene as still water at height 0 shows it.
    pub fn photograph(&self, mirrored: bool, pigments: &Pigments) -> Result<Photograph, String> {
        let Viewpoint { eye, focus, span, size } = self.viewpoint.ok_or("a scene needs a `camera`")?;
        let solids: Vec<Placed> =
            self.solids.iter().filter_map(|solid| Placed::new(solid, Affine3A::IDENTITY)).collect();
        // Ripples hide what a reflection loses by having one sample to a pixel.
        let (samples, fineness) = if mirrored { (&SAMPLES[..1], 1) } else { (&SAMPLES[..], 2) };
        let camera = Camera::perspective(eye, focus, (size.x * fineness) as f32 / span);
        let sun = Camera::orthographic(self.sun.toward, focus, SHADOW_SAMPLES as f32 / self.sun.reach.max(1.0));
        let (corner, shadows) = (-size / 2 * fineness, IVec2::splat(SHADOW_SAMPLES));
        let seen = if mirrored { camera.under_water() } else { camera };
        let (seen, sunlit) = rayon::join(
            || DepthBuffer::trace(&solids, seen, Some([corner, corner + size * fineness])),
            || DepthBuffer::trace(&solids, sun, Some([-shadows, shadows])),
        );
        let stage = Stage { solids: &solids, seen: &seen?, sunlit: &sunlit? };
        let dots = (0..size.element_product()).into_par_iter().map(|pixel| {
            let first = corner + IVec2::new(pixel % size.x, pixel / size.x) * fineness;
            self.dot(&stage, samples.iter().map(|&sample| first + sample), pigments)
        });
        Ok(Photograph { size, dots: dots.collect() })
    }

    fn dot(&self, stage: &Stage, places: impl ExactSizeIterator<Item = IVec2>, pigments: &Pigments) -> Option<Dot> {
        let (camera, count) = (&stage.seen.camera, places.len() as f32);
        let mut surfaces = places.filter_map(|place| Some((place, stage.surface(place)?))).peekable();
        let (place, first) = *surfaces.peek()?;
        let (openness, toward_eye) = (stage.openness(place, &first), -camera.direction(place.as_vec2()).normalize());
        let colours =
            surfaces.map(|(_, surface)| self.colour(stage, &surface, toward_eye, openness, pigments).extend(1.0));
        let sum: glam::Vec4 = colours.sum();
        Some(Dot {
            colour: sum.truncate() / sum.w,
            opacity: sum.w / count,
            distance: camera.spread(camera.depth_of(first.point)) / camera.divergence,
            is_team: first.paint == Paint::Team,
        })
    }

    fn colour(&self, stage: &Stage, surface: &Surface, toward_eye: Vec3A, openness: f32, pigments: &Pigments) -> Vec3 {
        let Surface { material, point, normal, thin, .. } = *surface;
        let (mut diffuse, mut gloss) = (self.sky[1].lerp(self.sky[0], normal.z / 2.0 + 0.5) * openness, Vec3::ZERO);
        let grazing = (1.0 - normal.dot(toward_eye).abs()).max(0.0).powi(3);
        let mut shine = |toward: Vec3A, light: Vec3| {
            let facing = normal.dot(toward);
            diffuse += light * if thin { facing.max(-facing * TRANSLUCENCE) } else { facing.max(0.0) };
            let glint = normal.dot((toward + toward_eye).normalize_or_zero()).max(0.0).powi(24) * material.shine * 1.5;
            let rim = grazing * (-toward.dot(toward_eye)).max(0.0) * facing.max(0.0) * RIM;
            gloss += light * (glint + rim);
        };
        let sun = stage.toward_sun();
        if stage.is_sunlit(point, normal * normal.dot(sun).signum()) {
            shine(sun, self.sun.light);
        }
        for lamp in &self.lamps {
            let offset = Vec3A::from(lamp.at) - point;
            if offset.length_squared() < lamp.reach.powi(2) {
                let (toward, distance) = offset.normalize_and_length();
                shine(toward, lamp.light * (1.0 - distance / lamp.reach).powi(2) * (0.5 + openness / 2.0));
            }
        }
        let light = Vec3::ONE.lerp(diffuse, (material.contrast / GLOWING).min(1.0));
        (pigments(surface.paint, PLAIN_TONE + surface.tone) * light + gloss * 255.0)
            .clamp(Vec3::ZERO, Vec3::splat(255.0))
    }
}
