//! A form with a place and a material, and how a ray finds its surface.

use std::ops::Range;

use glam::{Affine3A, Mat3A, Vec3A};

use super::camera::Camera;
use super::form::Form;
use super::material::Material;
use super::noise;

/// A ray this near a surface has met it.
const TOUCH: f32 = 0.02;
/// The least step through a form that is not convex: under half the thickness of cloth.
const LEAST_STEP: f32 = 0.3;
/// How far from a point the slope of its field is measured.
const PROBE: f32 = 0.02;
const MOST_STEPS: u32 = 160;

#[derive(Clone, Debug)]
pub struct Solid {
    pub form: Form,
    pub material: Material,
    pub placement: Affine3A,
    /// How far noise moves the surface, and the size of that noise.
    pub rough: f32,
    pub grain: f32,
    pub wear: Wear,
}

/// What is missing from a solid or spoilt, as it is built, burnt or sunk.
#[derive(Clone, Copy, Debug)]
pub struct Wear {
    /// The shares of the surface that are blackened, and that are gone.
    pub soot: f32,
    pub holes: f32,
    /// Only what lies between these heights is there.
    pub floor: f32,
    pub ceiling: f32,
}

impl Wear {
    pub const NONE: Self = Self { soot: 0.0, holes: 0.0, floor: 0.0, ceiling: 1e4 };
}

/// A solid in the world, with what tracing needs worked out.
pub struct Placed<'a> {
    pub solid: &'a Solid,
    to_world: Affine3A,
    pub to_local: Affine3A,
    /// Turns a normal of the form into one of the world.
    pub normal_to_world: Mat3A,
    low: Vec3A,
    high: Vec3A,
}

impl<'a> Placed<'a> {
    /// Gives nothing for a solid that is scaled to nothing.
    pub fn new(solid: &'a Solid, turn: Affine3A) -> Option<Self> {
        let to_world = turn * solid.placement;
        let (low, high) = solid.form.bounds();
        (to_world.matrix3.determinant().abs() > 1e-6 && low.cmplt(high).all()).then(|| {
            let (to_local, margin) = (to_world.inverse(), solid.rough.abs());
            let normal_to_world = to_local.matrix3.transpose();
            Self { solid, to_world, to_local, normal_to_world, low: low - margin, high: high + margin }
        })
    }

    pub fn centre(&self) -> Vec3A {
        self.to_world.transform_point3a(self.low.midpoint(self.high))
    }

    pub fn corners(&self) -> [Vec3A; 8] {
        std::array::from_fn(|corner| {
            let high_side = glam::BVec3A::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            self.to_world.transform_point3a(Vec3A::select(high_side, self.high, self.low))
        })
    }

    #[inline(always)]
    fn distance(&self, point: Vec3A) -> f32 {
        let Solid { form, rough, grain, .. } = self.solid;
        let distance = form.distance(point);
        if *rough == 0.0 {
            return distance;
        }
        if distance > rough.abs() * 1.5 {
            return distance - rough.abs();
        }
        // Offset by the solid's place, so that two of a kind differ.
        distance + rough * noise::crags((point + self.solid.placement.translation) / *grain)
    }

    /// The normal in the form's own space, at a point of the surface given in both spaces.
    pub fn normal(&self, local: Vec3A, world: Vec3A) -> Vec3A {
        if world.z > self.solid.wear.ceiling - TOUCH {
            return self.to_world.matrix3.row(2).normalize();
        }
        let probes = [[1.0, -1.0, -1.0], [-1.0, -1.0, 1.0], [-1.0, 1.0, -1.0], [1.0; 3]].map(Vec3A::from_array);
        let mut slope = Vec3A::ZERO;
        for probe in probes {
            slope += probe * self.distance(local + probe * PROBE);
        }
        slope.normalize_or(Vec3A::Z)
    }

    pub fn rays(&self, camera: &Camera) -> Rays<'_> {
        let direction = self.to_local.transform_vector3a(camera.forward);
        Rays {
            placed: self,
            direction,
            reciprocal: Vec3A::select(direction.abs().cmplt(Vec3A::splat(1e-6)), Vec3A::splat(1e6), direction.recip()),
            depth_per_unit: direction.length_recip(),
            across: self.to_local.transform_vector3a(camera.right / camera.samples_per_unit),
            descent: camera.forward.z.min(-1e-6),
            convex: self.solid.form.is_convex() && self.solid.rough == 0.0,
        }
    }
}

/// The parallel rays of one camera, in the space of one solid.
pub struct Rays<'a> {
    placed: &'a Placed<'a>,
    direction: Vec3A,
    reciprocal: Vec3A,
    depth_per_unit: f32,
    /// From one sample to the next on its right.
    across: Vec3A,
    /// Height gained with each unit of depth.
    descent: f32,
    convex: bool,
}

/// One row of [`Rays`].
pub struct Row {
    /// The samples whose rays meet the solid's bounding box.
    pub columns: Range<i32>,
    origin: Vec3A,
    /// The depths of the ceiling and the floor.
    depths: Range<f32>,
}

impl Rays<'_> {
    /// `origin` is where the ray of column 0 starts, in the world.
    pub fn row(&self, origin: Vec3A) -> Row {
        let Placed { low, high, to_local, solid, .. } = self.placed;
        let depths = (solid.wear.ceiling - origin.z) / self.descent..(solid.wear.floor - origin.z) / self.descent;
        let origin = to_local.transform_point3a(origin);
        let (mut first, mut last) = (-1e6_f32, 1e6_f32);
        // A box's outline is where three strips overlap, one along each of its axes.
        for axis in Vec3A::AXES {
            let normal = axis.cross(self.direction);
            let reach = normal.abs().dot(*high - *low) / 2.0;
            let (offset, slope) = (normal.dot(origin - low.midpoint(*high)), normal.dot(self.across));
            if slope.abs() > 1e-6 {
                let (one, other) = ((-reach - offset) / slope, (reach - offset) / slope);
                (first, last) = (first.max(one.min(other)), last.min(one.max(other)));
            }
        }
        Row { columns: first.ceil() as i32..last.floor() as i32 + 1, origin, depths }
    }

    /// The depth at which a sample's ray meets the solid, if that is nearer than `nearest`.
    #[inline]
    pub fn trace(&self, row: &Row, column: i32, nearest: f32) -> Option<f32> {
        let Placed { low, high, solid, .. } = self.placed;
        let origin = row.origin + self.across * column as f32;
        let (one, other) = ((*low - origin) * self.reciprocal, (*high - origin) * self.reciprocal);
        let enter = one.min(other).max_element().max(row.depths.start);
        let leave = one.max(other).min_element().min(row.depths.end).min(nearest);
        if enter >= leave {
            return None;
        }
        let depth = self.march(origin, enter, leave)?;
        let holed = || {
            let point = origin + self.direction * depth + solid.placement.translation;
            noise::patches(point / 7.0) < solid.wear.holes
        };
        (solid.wear.holes == 0.0 || !holed()).then_some(depth)
    }

    #[inline]
    fn march(&self, origin: Vec3A, mut depth: f32, leave: f32) -> Option<f32> {
        let mut before = None;
        for _ in 0..MOST_STEPS {
            let distance = self.placed.distance(origin + self.direction * depth);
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
                None if self.convex => depth + distance * self.depth_per_unit,
                _ => depth + (distance * 0.8).max(LEAST_STEP) * self.depth_per_unit,
            };
            if next >= leave {
                return None;
            }
            (before, depth) = (Some((depth, distance)), next);
        }
        None
    }
}
