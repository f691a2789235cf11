//! An orthographic camera, which measures in samples from its focus.

use glam::{Vec2, Vec3, Vec3A};

#[derive(Clone, Copy)]
pub struct Camera {
    pub right: Vec3A,
    pub down: Vec3A,
    pub forward: Vec3A,
    pub samples_per_unit: f32,
    focus: Vec3A,
}

impl Camera {
    pub fn new(toward_eye: Vec3, focus: Vec3, samples_per_unit: f32) -> Self {
        let forward = -Vec3A::from(toward_eye);
        // The map's axes are left-handed: seen from above, +y is clockwise from +x.
        let right = Vec3A::Z.cross(forward).normalize_or(Vec3A::X);
        Self { right, down: right.cross(forward), forward, samples_per_unit, focus: focus.into() }
    }

    /// Where a point falls in the picture, and its depth.
    pub fn project(&self, point: Vec3A) -> (Vec2, f32) {
        let offset = point - self.focus;
        (Vec2::new(offset.dot(self.right), offset.dot(self.down)) * self.samples_per_unit, offset.dot(self.forward))
    }

    pub fn unproject(&self, place: Vec2, depth: f32) -> Vec3A {
        let place = place / self.samples_per_unit;
        self.focus + self.right * place.x + self.down * place.y + self.forward * depth
    }

    /// The point of the ground that is seen at a place in the picture.
    pub fn ground(&self, place: Vec2) -> Vec3A {
        self.drop_to_ground(self.unproject(place, 0.0))
    }

    /// Follows the line of sight from a point to the ground.
    pub fn drop_to_ground(&self, point: Vec3A) -> Vec3A {
        point - self.forward * (point.z / self.forward.z)
    }
}
