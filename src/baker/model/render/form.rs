//! The signed distance fields that models are made of. A distance may fall short of the true one, but not exceed it.

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};

use super::cloth::{Cloth, Drape};

const BULWARK: Vec2 = Vec2::new(1.3, 2.2);

/// Those with a height or a length stand on the origin and rise along z.
#[derive(Clone, Debug)]
pub enum Form {
    /// A box whose half size changes by `slope` with each unit of height.
    Slab {
        half: Vec2,
        slope: Vec2,
        height: f32,
        round: f32,
    },
    Ball {
        radii: Vec3,
        halved: bool,
    },
    Ring {
        radius: f32,
        tube: f32,
    },
    /// A cone with round ends.
    Limb {
        length: f32,
        radii: Vec2,
    },
    /// A cone with flat ends.
    Rod {
        length: f32,
        radii: Vec2,
    },
    Roof(Roof),
    Cloth(Cloth),
    Drape(Drape),
    Hull(Hull),
}

/// A roof with its ridge along x and its eaves at height 0.
#[derive(Clone, Debug)]
pub struct Roof {
    pub half: Vec2,
    pub height: f32,
    /// The distance from the eave at which it reaches its height.
    pub run: f32,
    /// 0 is a straight slope, and 1 a parabola.
    pub curve: f32,
    /// How far the corners turn up.
    pub lift: f32,
    /// How far up the ends are hipped: 0 is a gabled roof, and 1 a hipped one.
    pub hip: f32,
    pub thickness: f32,
}

/// A boat along x, with a deck inside its bulwarks.
#[derive(Clone, Debug)]
pub struct Hull {
    pub half: Vec2,
    pub height: f32,
    /// How far bow and stern rise.
    pub sheer: f32,
    /// The breadth at bow and stern, as a share of that amidships.
    pub ends: f32,
}

impl Form {
    pub fn is_convex(&self) -> bool {
        matches!(self, Self::Slab { .. } | Self::Ball { .. } | Self::Limb { .. } | Self::Rod { .. })
    }

    pub fn is_cloth(&self) -> bool {
        matches!(self, Self::Cloth(_))
    }

    pub fn bounds(&self) -> (Vec3A, Vec3A) {
        let upright = |half: Vec2, bottom: f32, top: f32| ((-half).extend(bottom).into(), half.extend(top).into());
        match *self {
            Self::Slab { half, slope, height, .. } => upright(half.max(half + slope * height), 0.0, height),
            Self::Ball { radii, halved } => upright(radii.xy(), if halved { 0.0 } else { -radii.z }, radii.z),
            Self::Ring { radius, tube } => upright(Vec2::splat(radius + tube), -tube, tube),
            Self::Limb { length, radii } => upright(Vec2::splat(radii.max_element()), -radii.x, length + radii.y),
            Self::Rod { length, radii } => upright(Vec2::splat(radii.max_element()), 0.0, length),
            Self::Roof(Roof { half, height, lift, thickness, .. }) => upright(half, -thickness, height + lift),
            Self::Hull(Hull { half, height, sheer, .. }) => upright(half, 0.0, height + sheer),
            Self::Cloth(ref cloth) => cloth.bounds(),
            Self::Drape(ref drape) => drape.bounds(),
        }
    }

    #[inline(always)]
    pub fn distance(&self, point: Vec3A) -> f32 {
        match *self {
            Self::Slab { half, slope, height, round } => {
                let half = (half + slope * point.z).extend(height / 2.0);
                let beyond = (point - Vec3A::Z * half.z).abs() - Vec3A::from(half) + round;
                let lean = 1.0 + slope.length_squared();
                (beyond.max(Vec3A::ZERO).length() + beyond.max_element().min(0.0) - round) / lean
            }
            Self::Ball { radii, halved } => {
                let distance = ((point / Vec3A::from(radii)).length() - 1.0) * radii.min_element();
                if halved { distance.max(-point.z) } else { distance }
            }
            Self::Ring { radius, tube } => Vec2::new(point.xy().length() - radius, point.z).length() - tube,
            Self::Limb { length, radii } => {
                // The nearest of the balls that are strung along the axis.
                let (out, narrowing) = (point.xy().length(), ((radii.x - radii.y) / length).clamp(-0.9, 0.9));
                let along = (point.z - out * narrowing / (1.0 - narrowing * narrowing).sqrt()).max(0.0).min(length);
                Vec2::new(out, point.z - along).length() - radii.x + narrowing * along
            }
            Self::Rod { length, radii } => {
                let slope = (radii.y - radii.x) / length;
                let side = (point.xy().length() - radii.x - slope * point.z) / (1.0 + slope * slope).sqrt();
                side.max((point.z - length / 2.0).abs() - length / 2.0)
            }
            Self::Roof(ref roof) => roof.distance(point),
            Self::Cloth(ref cloth) => cloth.distance(point),
            Self::Drape(ref drape) => drape.distance(point),
            Self::Hull(ref hull) => hull.distance(point),
        }
    }

    /// How far a point of the surface is from the edge that a hem follows.
    pub fn margin(&self, point: Vec3A) -> f32 {
        match self {
            Self::Cloth(cloth) => cloth.margin(point),
            Self::Drape(drape) => drape.margin(point),
            Self::Hull(hull) => hull.gunwale(point.x) - point.z,
            Self::Roof(roof) => (roof.half - point.xy().abs()).min_element(),
            _ => point.z - self.bounds().0.z,
        }
    }
}

impl Roof {
    fn distance(&self, point: Vec3A) -> f32 {
        let inside = self.half - point.xy().abs();
        let from_end = inside.x / self.run;
        let from_end = if self.hip == 0.0 { 1.0 } else { from_end + (from_end - self.hip).max(0.0) * 6.0 };
        let rise = from_end.min(inside.y / self.run).clamp(0.0, 1.0);
        let corner = (point.xy() / self.half).element_product().abs().min(1.0);
        let eave = self.lift * corner * corner * corner;
        let top = eave + self.height * rise * (1.0 - self.curve + self.curve * rise);
        let bottom = if self.hip == 0.0 { top } else { eave } - self.thickness;
        ((point.z - top).max(bottom - point.z) * 0.7).max(-inside.min_element())
    }
}

impl Hull {
    fn gunwale(&self, x: f32) -> f32 {
        self.height + self.sheer * (x / self.half.x).abs().powi(3)
    }

    fn distance(&self, point: Vec3A) -> f32 {
        let (along, gunwale) = ((point.x / self.half.x).abs(), self.gunwale(point.x));
        let flare = 0.72 + 0.28 * point.z / gunwale;
        let side = point.y.abs() - self.half.y * flare * (1.0 - (1.0 - self.ends) * along.powi(3));
        let end = point.x.abs() - self.half.x * (0.7 + 0.3 * point.z / (self.height + self.sheer));
        let outside = side.max(end);
        let hollow = (-outside - BULWARK.x).min(point.z - gunwale + BULWARK.y);
        (outside.max(point.z - gunwale).max(hollow) * 0.7).max(-point.z)
    }
}
