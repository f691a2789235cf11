//! A camera, orthographic or in perspective, which measures in samples from its focus.

use glam::{Vec2, Vec3, Vec3A};

/// The nearest that a camera in perspective sees, as a share of the distance to its focus.
const NEAREST: f32 = 0.01;

#[derive(Clone, Copy)]
pub struct Camera {
    pub right: Vec3A,
    pub down: Vec3A,
    pub forward: Vec3A,
    /// At the depth of the focus.
    pub samples_per_unit: f32,
    /// One over the distance from the eye to the focus, and so 0 where the rays are parallel.
    pub divergence: f32,
    focus: Vec3A,
}

impl Camera {
    pub fn orthographic(toward_eye: Vec3, focus: Vec3, samples_per_unit: f32) -> Self {
        let forward = -Vec3A::from(toward_eye).normalize_or(Vec3A::Z);
        // The map's axes are left-handed: seen from above, +y is clockwise from +x.
        let right = Vec3A::Z.cross(forward).normalize_or(Vec3A::X);
        Self { right, down: right.cross(forward), forward, samples_per_unit, divergence: 0.0, focus: focus.into() }
    }

    pub fn perspective(eye: Vec3, focus: Vec3, samples_per_unit: f32) -> Self {
        Self {
            divergence: eye.distance(focus).max(1.0).recip(),
            ..Self::orthographic(eye - focus, focus, samples_per_unit)
        }
    }

    /// The camera that sees what still water at height 0 shows to this one.
    pub fn under_water(self) -> Self {
        let flip = Vec3A::new(1.0, 1.0, -1.0);
        Self { down: self.down * flip, forward: self.forward * flip, focus: self.focus * flip, ..self }
    }

    /// How much wider the view is at a depth than at the focus.
    pub fn spread(&self, depth: f32) -> f32 {
        1.0 + depth * self.divergence
    }

    pub fn nearest_depth(&self) -> f32 {
        (NEAREST - 1.0) / self.divergence
    }

    pub fn depth_of(&self, point: Vec3A) -> f32 {
        (point - self.focus).dot(self.forward)
    }

    /// Where a point falls in the picture.
    pub fn project(&self, point: Vec3A) -> Vec2 {
        let (offset, scale) = (point - self.focus, self.samples_per_unit / self.spread(self.depth_of(point)));
        Vec2::new(offset.dot(self.right), offset.dot(self.down)) * scale
    }

    pub fn unproject(&self, place: Vec2, depth: f32) -> Vec3A {
        let place = place / self.samples_per_unit * self.spread(depth);
        self.focus + self.right * place.x + self.down * place.y + self.forward * depth
    }

    /// What the ray through a place gains with each unit of depth.
    pub fn direction(&self, place: Vec2) -> Vec3A {
        self.forward + (self.right * place.x + self.down * place.y) * (self.divergence / self.samples_per_unit)
    }

    /// The point of the ground that is seen at a place in an orthographic picture.
    pub fn ground(&self, place: Vec2) -> Vec3A {
        self.drop_to_ground(self.unproject(place, 0.0))
    }

    /// Follows the line of sight from a point to the ground.
    pub fn drop_to_ground(&self, point: Vec3A) -> Vec3A {
        point - self.forward * (point.z / self.forward.z)
    }
}
