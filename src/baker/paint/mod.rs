//! Art that is painted in two dimensions, from the drawings in `data/art`.

mod brush;
mod coat;
pub mod drawing;
mod field;
mod masks;
mod painter;
pub mod palette;
mod paper;
mod picture;
mod quantise;
mod scenes;
mod shape;
#[cfg(test)]
mod tests;

use crate::{BakeError, Entry, Files, Job};
use drawing::CODE;

/// The palette, the ground's masks, and a job for each drawing.
pub fn jobs(files: &Files) -> Result<Vec<Job>, BakeError> {
    let palette = Job::new("palette", CODE.into_iter().chain([palette::SOURCE]), |files| {
        Ok(vec![Entry::bytes("palette", palette::read(files)?.as_bytes().to_vec())])
    });
    let drawings = files.under("data/art").filter(|(path, _)| !path.starts_with(drawing::SHARED_PARTS));
    let drawings = drawings.filter_map(|(path, _)| Some((path.strip_prefix("data/")?.strip_suffix(".art")?, path)));
    let drawings = drawings.map(|(name, path)| {
        let (inputs, path) = (drawing::inputs(files, path)?, path.to_owned());
        Ok(Job::new(name, inputs, move |files| drawing::bake(files, &path, &palette::read(files)?)))
    });
    [palette, Job::new("art/ground-masks", CODE, |_| Ok(masks::bake()))].map(Ok).into_iter().chain(drawings).collect()
}
