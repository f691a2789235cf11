//! Art that is painted in two dimensions, from the drawings in `data/art`.

mod brush;
mod coat;
pub(crate) mod drawing;
mod field;
mod masks;
mod painter;
pub(crate) mod palette;
mod paper;
mod picture;
mod quantise;
pub(crate) mod script;
mod shape;
#[cfg(test)]
mod tests;
pub(crate) mod words;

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
    [palette, Job::new("art/ground-masks", CODE, |_| Ok(masks::bake()))].into_iter().chain(drawings).collect()
}
