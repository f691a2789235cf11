//! The forms that are thin and fold.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3A, Vec3Swizzles};

const HALF_THICKNESS: f32 = 0.4;

/// A flag or sail that hangs from the origin, along +x and down.
#[derive(Clone, Debug)]
pub struct Cloth {
    pub size: Vec2,
    pub ripple: f32,
    /// In whole waves.
    pub phase: f32,
    pub belly: f32,
    /// The height of the far edge, as a share of the near one's.
    pub taper: f32,
}

/// A cape, skirt or curtain: a cone of cloth along z, whose folds deepen toward its far end.
#[derive(Clone, Debug)]
pub struct Drape {
    pub length: f32,
    pub radii: Vec2,
    /// How far round it goes to either side of -x, in radians.
    pub half_arc: f32,
    /// In a whole turn.
    pub folds: f32,
    /// How far its far end is bent toward -x.
    pub belly: f32,
    pub ripple: f32,
    /// In whole waves.
    pub phase: f32,
}

impl Cloth {
    pub fn bounds(&self) -> (Vec3A, Vec3A) {
        let Self { size, belly, .. } = *self;
        let sway = self.ripple.abs() + HALF_THICKNESS;
        (Vec3A::new(0.0, belly.min(0.0) - sway, -size.y), Vec3A::new(size.x, belly.max(0.0) + sway, 0.0))
    }

    pub fn margin(&self, point: Vec3A) -> f32 {
        let half_height = self.size.y / 2.0 * (1.0 + (self.taper - 1.0) * point.x / self.size.x);
        (half_height - (point.z + self.size.y / 2.0).abs()).min(self.size.x - point.x)
    }

    pub fn distance(&self, point: Vec3A) -> f32 {
        let (along, down) = (point.x / self.size.x, -point.z / self.size.y);
        let mut sway = self.belly * 4.0 * along * (1.0 - along) * (0.6 + 1.6 * down * (1.0 - down));
        if self.ripple != 0.0 {
            sway += self.ripple * (0.25 + 0.75 * along) * ((along * 1.2 + down * 0.35 - self.phase) * TAU).sin();
        }
        (((point.y - sway).abs() - HALF_THICKNESS) * 0.7).max(-self.margin(point) * 0.8).max(-point.x)
    }
}

impl Drape {
    pub fn bounds(&self) -> (Vec3A, Vec3A) {
        let (out, top) =
            (self.radii.max_element() + self.ripple.abs() + HALF_THICKNESS, self.length + self.ripple.abs());
        (Vec3A::new(-out - self.belly.max(0.0), -out, 0.0), Vec3A::new(out - self.belly.min(0.0), out, top))
    }

    pub fn margin(&self, point: Vec3A) -> f32 {
        self.fold_and_margin(self.straightened(point)).1
    }

    fn straightened(&self, point: Vec3A) -> Vec3A {
        point + Vec3A::X * self.belly * (point.z / self.length).powi(2)
    }

    /// How far the cloth stands out at a point's bearing and height, and how far the point is from its edge.
    fn fold_and_margin(&self, point: Vec3A) -> (f32, f32) {
        let (bearing, along) = (point.y.atan2(-point.x), point.z / self.length);
        let wave = (bearing * self.folds + along * 2.5 - self.phase * TAU).sin() * self.ripple;
        let to_side = if self.half_arc < PI { (self.half_arc - bearing.abs()) * point.xy().length() } else { f32::MAX };
        (wave * (0.15 + 0.85 * along), to_side.min(self.length + wave * 0.5 - point.z))
    }

    pub fn distance(&self, point: Vec3A) -> f32 {
        let point = self.straightened(point);
        let off_cone = point.xy().length() - self.radii.x - (self.radii.y - self.radii.x) * point.z / self.length;
        let clear = off_cone.abs() - self.ripple.abs() - HALF_THICKNESS;
        if clear > 1.0 {
            return clear * 0.6;
        }
        let (fold, margin) = self.fold_and_margin(point);
        (((off_cone - fold).abs() - HALF_THICKNESS) * 0.6).max(-margin * 0.7).max(-point.z)
    }
}
