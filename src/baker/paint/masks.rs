//! The noise that bends and frays the borders between kinds of ground.

use formats::{Bitmap, Texture};
use glam::Vec2;

use crate::Entry;
use crate::noise::Clouds;

const SIZE: Vec2 = Vec2::new(456.0, 228.0);
/// From bays down to single blades of grass. All masks share them, so that a beach follows its shore.
const FEATURES: [Vec2; 3] = [Vec2::new(60.0, 30.0), Vec2::new(9.0, 5.0), Vec2::new(2.0, 1.5)];
/// Each mask's highest level, and how many levels each size of feature moves it.
const MASKS: [(&str, f32, [f32; 3]); 3] =
    [("frayed", 88.0, [22.0, 12.0, 26.0]), ("crisp", 56.0, [22.0, 4.0, 3.0]), ("calm", 40.0, [6.0, 4.0, 6.0])];

pub fn bake() -> Vec<Entry> {
    let clouds = FEATURES.map(|feature| Clouds::new(SIZE, feature, feature.x.to_bits()));
    let mask = |(name, depth, amounts): (&str, f32, [f32; 3])| {
        let level = |x: i32, y: i32| {
            let place = Vec2::new(x as f32, y as f32);
            let noise: f32 = clouds.iter().zip(amounts).map(|(clouds, amount)| clouds.at(place) * amount).sum();
            (depth / 2.0 + noise).clamp(0.0, depth) as u8
        };
        Entry::stored(format!("ground/{name}"), Texture::encode(&Bitmap::from_fn(SIZE.x as u16, SIZE.y as u16, level)))
    };
    MASKS.map(mask).into()
}
