//! Repeatable noise in space.

use glam::{Vec3A, Vec4};

/// A value from 0 to 1 for a point of the lattice.
#[inline]
pub fn hash(x: i32, y: i32, z: i32) -> f32 {
    crate::noise::fraction(crate::noise::hash(x, y, z))
}

/// Value noise from -1 to 1, with features one unit across.
pub fn smooth(point: Vec3A) -> f32 {
    let cell = point.floor();
    let within = point - cell;
    let ease = within * within * (3.0 - 2.0 * within);
    let [x, y, z] = cell.as_ivec3().to_array();
    let layer = |z| Vec4::new(hash(x, y, z), hash(x + 1, y, z), hash(x, y + 1, z), hash(x + 1, y + 1, z));
    let square = layer(z).lerp(layer(z + 1), ease.z);
    let line = glam::Vec2::new(square.x, square.y).lerp(glam::Vec2::new(square.z, square.w), ease.y);
    (line.x + (line.y - line.x) * ease.x) * 2.0 - 1.0
}

/// Noise from -1 to 1 with sharp creases, for rock and foliage.
pub fn crags(point: Vec3A) -> f32 {
    (smooth(point).abs() * 2.0 - 1.0) * 0.7 + smooth(point * 2.3 + 17.0) * 0.3
}

/// Ragged noise that is spread about evenly from 0 to 1, so that a threshold gives about that share of a surface.
pub fn patches(point: Vec3A) -> f32 {
    (0.5 + smooth(point) * 0.6 + smooth(point * 2.7 + 5.0) * 0.3).clamp(0.0, 0.999)
}
