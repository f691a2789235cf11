//! Solids as the camera and the sun see them, and the surface that shows at each sample.

use glam::{IVec2, Vec3A};

use super::depth::DepthBuffer;
use super::material::{Material, Paint, Spot};
use super::noise;
use super::solid::{Blend, Placed};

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

pub struct Stage<'a> {
    pub solids: &'a [Placed<'a>],
    pub seen: &'a DepthBuffer,
    pub sunlit: &'a DepthBuffer,
}

/// A point of a solid, before it is lit.
#[derive(Clone, Copy)]
pub struct Surface<'a> {
    pub material: &'a Material,
    pub paint: Paint,
    /// What the material's tone, its texture and soot add to the brightness.
    pub tone: f32,
    pub point: Vec3A,
    pub normal: Vec3A,
    /// Light shines through it.
    pub thin: bool,
}

impl<'a> Stage<'a> {
    pub fn surface(&self, place: IVec2) -> Option<Surface<'a>> {
        let hit = self.seen.get(place)?;
        let placed = &self.solids[hit.solid as usize];
        let (solid, point) = (placed.solid, self.seen.point(place, hit));
        let (material, local) = (&solid.material, placed.to_local.transform_point3a(point));
        let local_normal = placed.normal(local, point);
        let normal = match solid.blend {
            Some(blend) => self.blended_normal(hit.solid as usize, blend, point),
            None => (placed.normal_to_world * local_normal).normalize(),
        };
        let scattered = local + solid.placement.translation;
        let normal = material.bumped(normal, scattered);
        let spot = Spot { form: &solid.form, point: local, normal: local_normal, scattered, upward: normal.z };
        let (paint, mut tone) = material.surface(&spot);
        if solid.wear.soot > 0.0 {
            tone -= ((solid.wear.soot - noise::patches(point / 9.0)) * 1.2).clamp(0.0, 0.3);
        }
        Some(Surface { material, paint, tone, point, normal, thin: solid.form.is_cloth() })
    }

    /// The normals of all the solids of a blend, each weighed by its nearness.
    fn blended_normal(&self, member: usize, blend: Blend, point: Vec3A) -> Vec3A {
        let (before, after) = self.solids.split_at(member);
        let belongs = |placed: &&Placed| placed.solid.blend == Some(blend);
        let pulls =
            before.iter().rev().take_while(belongs).chain(after.iter().take_while(belongs)).filter_map(|placed| {
                let local = placed.to_local.transform_point3a(point);
                let nearness = 1.0 - placed.distance(local) / blend.width;
                (nearness > 0.0)
                    .then(|| (placed.normal_to_world * placed.normal(local, point)).normalize() * nearness.powi(2))
            });
        pulls.sum::<Vec3A>().normalize_or(Vec3A::Z)
    }

    pub fn toward_sun(&self) -> Vec3A {
        -self.sunlit.camera.forward
    }

    /// Whether the sun reaches a point of a surface that faces it.
    pub fn is_sunlit(&self, point: Vec3A, normal: Vec3A) -> bool {
        // Stepping off the surface keeps it from shading itself between two samples of the sun's.
        let clearance = 1.3 / self.sunlit.camera.samples_per_unit;
        !self.sunlit.hides(point + (normal + self.toward_sun() * 0.5) * clearance)
    }

    /// From 0 in a closed corner to 1 under open sky, judged by what the camera sees nearby.
    pub fn openness(&self, place: IVec2, surface: &Surface) -> f32 {
        let (camera, mut closed) = (&self.seen.camera, 0.0);
        let scale = camera.samples_per_unit / camera.spread(camera.depth_of(surface.point));
        for offset in SPIRAL {
            let near = place + (glam::Vec2::from(offset) * scale).as_ivec2();
            if let Some(hit) = self.seen.get(near) {
                let (toward, distance) = (self.seen.point(near, hit) - surface.point).normalize_and_length();
                closed += (toward.dot(surface.normal) - 0.15).max(0.0) * (1.0 - distance / OCCLUSION_REACH).max(0.25);
            }
        }
        (1.0 - closed * 3.4 / SPIRAL.len() as f32).max(0.0)
    }
}
