//! Pre-rendered sprites: the files of `data/models`, read by [`language`] and drawn by [`render`].

mod language;
mod render;
mod sheet;
#[cfg(test)]
mod tests;

use crate::{BakeError, Files, Job};
use language::Program;

const FOLDER: &str = "data/models";
const SOURCES: [&str; 4] =
    ["src/baker/model/language", "src/baker/model/render", "src/baker/model/sheet.rs", "src/baker/noise.rs"];

/// One job for each model outside `parts`, named after its file and keyed on the files that it uses.
pub fn jobs(files: &Files) -> Result<Vec<Job>, BakeError> {
    let names = files.under(FOLDER).filter_map(|(path, _)| path[FOLDER.len() + 1..].strip_suffix(".model"));
    let job = |name: &str| {
        let program = Program::load(files, name)?;
        let inputs: Vec<String> = program.paths().chain(SOURCES).map(String::from).collect();
        Ok(Job::new(name, inputs, move |_| sheet::bake(&program)))
    };
    names.filter(|name| !name.starts_with("parts/")).map(job).collect()
}
