//! A form with a place and a material.

use glam::{Affine3A, Mat3A, Vec3A};

use super::form::Form;
use super::material::Material;
use super::noise;

/// A point this near a surface is on it.
pub const TOUCH: f32 = 0.02;
/// How far from a point the slope of its field is measured.
const PROBE: f32 = 0.02;

#[derive(Clone, Debug)]
pub struct Solid {
    pub form: Form,
    pub material: Material,
    pub placement: Affine3A,
    /// How far noise moves the surface, and the size of that noise.
    pub rough: f32,
    pub grain: f32,
    pub wear: Wear,
    pub blend: Option<Blend>,
}

/// Marks a run of solids that are shaded as one surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blend {
    /// The index of the first of them.
    pub first: usize,
    /// How far from a crease its rounding reaches.
    pub width: f32,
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
    /// The corners of its bounding box, in its own space.
    pub low: Vec3A,
    pub high: Vec3A,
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
    pub fn distance(&self, point: Vec3A) -> f32 {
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
}
