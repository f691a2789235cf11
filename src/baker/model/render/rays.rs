//! How a camera's rays find the surface of one solid.

use std::ops::Range;

use glam::{Vec2, Vec3A, Vec4};

use super::camera::Camera;
use super::noise;
use super::solid::{Placed, TOUCH};

/// The least step through a form that is not convex: under half the thickness of cloth.
const LEAST_STEP: f32 = 0.3;
const MOST_STEPS: u32 = 160;

/// One row of a camera's rays. Each vector is in the solid's space, with the height in the world as a fourth part.
pub struct Rays<'a> {
    placed: &'a Placed<'a>,
    /// Those of column 0, and what each column adds to them.
    origin: [Vec4; 2],
    direction: [Vec4; 2],
    nearest_depth: f32,
    convex: bool,
}

impl<'a> Rays<'a> {
    pub fn of_row(placed: &'a Placed, camera: &Camera, row: i32) -> Self {
        let place = Vec2::new(0.5, row as f32 + 0.5);
        let local = |vector: Vec3A| placed.to_local.transform_vector3a(vector).extend(vector.z);
        let (origin, across) = (camera.unproject(place, 0.0), local(camera.right / camera.samples_per_unit));
        Self {
            placed,
            origin: [placed.to_local.transform_point3a(origin).extend(origin.z), across],
            direction: [local(camera.direction(place)), across * camera.divergence],
            nearest_depth: camera.nearest_depth(),
            convex: placed.solid.form.is_convex() && placed.solid.rough == 0.0,
        }
    }

    /// The columns outside which no ray meets the solid's bounding box.
    pub fn columns(&self) -> Range<i32> {
        let Placed { low, high, .. } = *self.placed;
        let ([origin, across], [direction, fan]) =
            (self.origin.map(Vec3A::from_vec4), self.direction.map(Vec3A::from_vec4));
        let (mut first, mut last) = (-1e6_f32, 1e6_f32);
        // To parallel rays, a box's outline is where three strips overlap, one along each of its axes.
        for axis in Vec3A::AXES.into_iter().filter(|_| fan == Vec3A::ZERO) {
            let normal = axis.cross(direction);
            let reach = normal.abs().dot(high - low) / 2.0;
            let (offset, slope) = (normal.dot(origin - low.midpoint(high)), normal.dot(across));
            if slope.abs() > 1e-6 {
                let (one, other) = ((-reach - offset) / slope, (reach - offset) / slope);
                (first, last) = (first.max(one.min(other)), last.min(one.max(other)));
            }
        }
        first.ceil() as i32..last.floor() as i32 + 1
    }

    /// The depth at which a column's ray meets the solid, if that is less than `nearest`.
    #[inline]
    pub fn trace(&self, column: i32, nearest: f32) -> Option<f32> {
        let Placed { low, high, solid, .. } = self.placed;
        let [origin, direction] = [self.origin, self.direction].map(|[first, step]| first + step * column as f32);
        let reciprocal = Vec4::select(direction.abs().cmplt(Vec4::splat(1e-6)), Vec4::splat(1e6), direction.recip());
        let [one, other] =
            [low.extend(solid.wear.floor), high.extend(solid.wear.ceiling)].map(|side| (side - origin) * reciprocal);
        let enter = one.min(other).max_element().max(self.nearest_depth);
        let leave = one.max(other).min_element().min(nearest);
        if enter >= leave {
            return None;
        }
        let (origin, direction) = (Vec3A::from_vec4(origin), Vec3A::from_vec4(direction));
        let depth = self.march(origin, direction, enter, leave)?;
        let holed = || {
            let point = origin + direction * depth + solid.placement.translation;
            noise::patches(point / 7.0) < solid.wear.holes
        };
        (solid.wear.holes == 0.0 || !holed()).then_some(depth)
    }

    #[inline]
    fn march(&self, origin: Vec3A, direction: Vec3A, mut depth: f32, leave: f32) -> Option<f32> {
        let (depth_per_unit, mut before) = (direction.length_recip(), None);
        for _ in 0..MOST_STEPS {
            let distance = self.placed.distance(origin + direction * depth);
            // Where the line through the last two distances reaches zero.
            let secant = |(depth_before, distance_before): (f32, f32)| {
                depth + distance * (depth - depth_before) / (distance_before - distance)
            };
            if distance < TOUCH {
                return Some(before.filter(|_| distance < 0.0).map_or(depth, secant));
            }
            let next = match before {
                // A convex distance that has stopped falling never falls again, and its secant never overshoots.
                Some((_, distance_before)) if self.convex && distance >= distance_before => return None,
                Some(before) if self.convex => secant(before),
                None if self.convex => depth + distance * depth_per_unit,
                _ => depth + (distance * 0.8).max(LEAST_STEP) * depth_per_unit,
            };
            if next >= leave {
                return None;
            }
            (before, depth) = (Some((depth, distance)), next);
        }
        None
    }
}
