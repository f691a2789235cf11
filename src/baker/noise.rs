//! Repeatable randomness for textures.

use glam::{IVec2, Vec2};

const OCTAVES: usize = 4;

/// Well-mixed bits for a point of a lattice.
pub fn hash(x: i32, y: i32, z: i32) -> u32 {
    let [x, y, z] = [x, y, z].map(i32::cast_unsigned);
    let bits = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77) ^ z.wrapping_mul(0xc2b2_ae3d);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    let bits = (bits ^ bits >> 13).wrapping_mul(0x297a_2d39);
    bits ^ bits >> 16
}

/// Spreads a hash over 0 to 1.
pub fn fraction(bits: u32) -> f32 {
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Cloudy noise from about -1 to 1 that repeats with its picture, so that any texture tiles.
#[derive(Clone, Copy, Debug)]
pub struct Clouds {
    waves: IVec2,
    waves_per_pixel: Vec2,
    octaves: usize,
    seed: i32,
}

impl Clouds {
    /// `feature` is the size of the largest blotches. Finer octaves stop at the size of a pixel.
    pub fn new(picture: Vec2, feature: Vec2, seed: u32) -> Self {
        let feature = feature.max(Vec2::splat(0.25));
        let waves = (picture / feature).round().max(Vec2::ONE);
        let octaves = (feature.min_element().log2() as usize).clamp(1, OCTAVES);
        Self { waves: waves.as_ivec2(), waves_per_pixel: waves / picture, octaves, seed: (seed >> 4).cast_signed() }
    }

    pub fn at(&self, place: Vec2) -> f32 {
        let octave = |octave: usize| {
            let (times, seed) = (1 << octave, self.seed + octave as i32);
            // The offset keeps the octaves from all crossing zero on the same lattice.
            let place = place * self.waves_per_pixel * times as f32 + 0.37 * (octave + 1) as f32;
            gradient_noise(place, self.waves * times, seed) / times as f32
        };
        (0..self.octaves).map(octave).sum::<f32>() * 1.8
    }
}

fn gradient_noise(place: Vec2, period: IVec2, seed: i32) -> f32 {
    let corner = place.floor();
    let within = place - corner;
    let near = corner.as_ivec2().rem_euclid(period);
    let far = IVec2::select((near + 1).cmpeq(period), IVec2::ZERO, near + 1);
    let slope = |x: i32, y: i32, from: Vec2| {
        let bits = hash(x, y, seed);
        (Vec2::new((bits & 0xffff) as f32, (bits >> 16) as f32) / 32768.0 - 1.0).dot(within - from)
    };
    let ease = within * within * (3.0 - 2.0 * within);
    let mix = |a: f32, b: f32, t: f32| a + (b - a) * t;
    let top = mix(slope(near.x, near.y, Vec2::ZERO), slope(far.x, near.y, Vec2::X), ease.x);
    let bottom = mix(slope(near.x, far.y, Vec2::Y), slope(far.x, far.y, Vec2::ONE), ease.x);
    mix(top, bottom, ease.y)
}
