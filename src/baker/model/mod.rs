//! Pre-rendered sprites: the files of `data/models`, read by [`language`] and drawn by [`render`].

mod language;
mod render;
mod sheet;
#[cfg(test)]
mod tests;

pub use render::{Paint, Photograph, Pigments};

use crate::{BakeError, Files, Job};
use language::Program;

const FOLDER: &str = "data/models";
const SOURCES: [&str; 5] = [
    "src/baker/model/language",
    "src/baker/model/mod.rs",
    "src/baker/model/render",
    "src/baker/model/sheet.rs",
    "src/baker/noise.rs",
];

/// One job for each model that is no part and no scene, named after its file.
pub fn jobs(files: &Files) -> Result<Vec<Job>, BakeError> {
    let names = files.under(FOLDER).filter_map(|(path, _)| path[FOLDER.len() + 1..].strip_suffix(".model"));
    let job = |name: &str| {
        let program = Program::load(files, name)?;
        Ok(Job::new(name, inputs(&program), move |_| sheet::bake(&program)))
    };
    names.filter(|name| !name.starts_with("parts/") && !name.starts_with("scenes/")).map(job).collect()
}

fn inputs(program: &Program) -> Vec<String> {
    program.paths().chain(SOURCES).map(String::from).collect()
}

/// A model in `data/models/scenes`, which a drawing may paint with.
pub struct SceneFile {
    program: Program,
    name: String,
}

impl SceneFile {
    pub fn find(files: &Files, name: &str) -> Result<Option<Self>, BakeError> {
        let name = format!("scenes/{name}");
        let exists = files.text(&language::path_of(&name)).is_ok();
        exists.then(|| Ok(Self { program: Program::load(files, &name)?, name })).transpose()
    }

    /// The files that its picture depends on.
    pub fn inputs(&self) -> Vec<String> {
        inputs(&self.program)
    }

    /// With `mirrored`, it is the scene as still water shows it.
    pub fn photograph(&self, mirrored: bool, pigments: &Pigments) -> Result<Photograph, BakeError> {
        let photograph = self.program.scene()?.photograph(mirrored, pigments);
        photograph.map_err(|cause| BakeError::in_file(language::path_of(&self.name), cause))
    }
}
