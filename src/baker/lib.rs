//! Models and paintings to sprites, and recipes and scores to sound, at build time.
//!
//! No rule of the game depends on what it makes.

mod cache;
mod effect;
mod files;
mod films;
mod font;
mod job;
mod model;
mod noise;
mod paint;
mod score;
mod script;
mod sound;

pub use cache::{CACHE_VARIABLE, Cache};
pub use files::{FOLDERS, Files};
pub use job::{BakeError, Content, Entry, Job};

/// Folders that hold the sources of art, which the game never reads.
const ART_SOURCES: [&str; 4] = ["data/models/", "data/art/", "data/sounds/", "data/music/"];

/// Every job of a full bake.
pub fn jobs(files: &Files) -> Result<Vec<Job>, BakeError> {
    let computed = [font::job(), effect::job(), films::job(files)?, sound::job(), score::job()];
    Ok(computed.into_iter().chain(paint::jobs(files)?).chain(model::jobs(files)?).collect())
}

/// The files that the game reads as they are, each under its path in the repository.
pub fn plain_files(files: &Files) -> impl Iterator<Item = Entry> {
    let all = FOLDERS.into_iter().flat_map(|folder| files.under(folder));
    all.filter(|(path, _)| !ART_SOURCES.iter().any(|folder| path.starts_with(folder)))
        .map(|(path, bytes)| Entry::bytes(path, bytes.to_vec()))
}
