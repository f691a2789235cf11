//! Art that is painted in two dimensions, from the drawings in `data/art`.

mod brush;
mod coat;
mod drawing;
mod field;
mod painter;
mod palette;
mod paper;
mod picture;
mod quantise;
mod script;
mod shape;
#[cfg(test)]
mod tests;
mod words;

use formats::{Bitmap, Texture};
use glam::Vec2;

use crate::noise::Clouds;
use crate::{Entry, Files, Job};

const CODE: [&str; 2] = ["src/baker/paint", "src/baker/noise.rs"];

/// The palette, the ground's masks, and a job for each drawing.
pub fn jobs(files: &Files) -> Vec<Job> {
    let palette = Job::new("palette", CODE.into_iter().chain([palette::SOURCE]), |files| {
        Ok(vec![Entry::bytes("palette", palette::read(files)?.as_bytes().to_vec())])
    });
    let drawings = files.under("data/art").filter(|(path, _)| !path.starts_with(drawing::SHARED_PARTS));
    let drawings = drawings.filter_map(|(path, _)| {
        let name = path.strip_prefix("data/")?.strip_suffix(".art")?;
        let (inputs, path) = ([path, palette::SOURCE, drawing::SHARED_PARTS], path.to_owned());
        let work = move |files: &Files| drawing::bake(files, &path, &palette::read(files)?);
        Some(Job::new(name, CODE.into_iter().chain(inputs), work))
    });
    [palette, Job::new("art/ground-masks", CODE, |_| Ok(ground_masks()))].into_iter().chain(drawings).collect()
}

/// Noise that bends the borders between kinds of ground, and noise that picks a row of a border's picture.
fn ground_masks() -> Vec<Entry> {
    let mask = |name: &str, (width, height): (u16, u16), levels: u8, layers: [(Vec2, f32); 2]| {
        let size = Vec2::new(width.into(), height.into());
        let layers = layers.map(|(feature, amount)| (Clouds::new(size, feature, feature.x.to_bits()), amount));
        let level = |x: i32, y: i32| {
            let noise: f32 =
                layers.iter().map(|(clouds, amount)| clouds.at(Vec2::new(x as f32, y as f32)) * amount).sum();
            ((0.5 + noise.tanh() / 2.0) * f32::from(levels)).min(f32::from(levels - 1)) as u8
        };
        Entry::stored(name, Texture::encode(&Bitmap::from_fn(width, height, level)))
    };
    vec![
        mask("ground/ragged", (600, 300), 112, [(Vec2::new(60.0, 30.0), 0.8), (Vec2::new(10.0, 5.0), 0.12)]),
        mask("ground/calm", (360, 180), 112, [(Vec2::new(72.0, 36.0), 0.22), (Vec2::new(8.0, 4.0), 0.07)]),
        mask("ground/speck", (168, 84), 16, [(Vec2::new(2.2, 1.6), 1.7), (Vec2::new(7.0, 4.0), 0.9)]),
    ]
}
