//! The model language, which docs/art.md describes.
//!
//! A file is run twice over. The first run only collects its sheets, each with the names that were bound where it
//! stood. A sheet's own block then runs once for each frame, and leaves the solids of that pose. A scene has no
//! sheets, and is run once.

mod arguments;
mod expression;
mod fittings;
mod functions;
mod interpreter;
mod scope;
mod shapes;
mod syntax;
mod value;

use std::collections::HashMap;

use super::FOLDER;
use super::render::{Scene, Solid, View};
use crate::{BakeError, Files};
use interpreter::{Interpreter, Output};
use scope::Scope;
use syntax::{Block, Definition, Line, Source};

/// A model's file after all those that it uses.
pub struct Program {
    sources: Vec<Source>,
    definitions: HashMap<String, Definition>,
}

impl Program {
    pub fn load(files: &Files, name: &str) -> Result<Self, BakeError> {
        let mut program = Self { sources: Vec::new(), definitions: HashMap::new() };
        program.add(files, &path_of(name), &mut Vec::new())?;
        Ok(program)
    }

    fn add(&mut self, files: &Files, path: &str, seen: &mut Vec<String>) -> Result<(), BakeError> {
        seen.push(path.to_owned());
        let (source, definitions) = syntax::parse(path, files.text(path)?)?;
        for (name, place) in &source.uses {
            let used = path_of(name);
            files.text(&used).map_err(|_| place.error(format!("there is no file {used}")))?;
            if !seen.contains(&used) {
                self.add(files, &used, seen)?;
            }
        }
        for definition in definitions {
            let twice = definition.place.error(format!("`{}` is defined twice", definition.name));
            if self.definitions.insert(definition.name.clone(), definition).is_some() {
                return Err(twice);
            }
        }
        self.sources.push(source);
        Ok(())
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.sources.iter().map(|source| &*source.path)
    }

    pub fn sheets(&self) -> Result<Vec<Sheet<'_>>, BakeError> {
        let mut interpreter = Interpreter::new(Scope::new(&self.definitions), Vec::new(), Output::Sheets(Vec::new()));
        for source in &self.sources {
            interpreter.run_lines(&source.lines)?;
        }
        let Output::Sheets(sheets) = interpreter.output else { unreachable!("an output never changes its kind") };
        Ok(sheets)
    }

    pub fn scene(&self) -> Result<Scene, BakeError> {
        let lines = self.sources.iter().map(|source| &source.lines);
        build(Scope::new(&self.definitions).at_frame(0, 1), Vec::new(), lines)
    }
}

fn build<'a>(
    scope: Scope<'a>,
    contents: Vec<&'a Block>,
    blocks: impl IntoIterator<Item = &'a Block>,
) -> Result<Scene, BakeError> {
    let mut interpreter = Interpreter::new(scope, contents, Output::Scene(Scene::default()));
    blocks.into_iter().try_for_each(|block| interpreter.run_lines(block))?;
    let Output::Scene(scene) = interpreter.output else { unreachable!("an output never changes its kind") };
    Ok(scene)
}

pub fn path_of(name: &str) -> String {
    format!("{FOLDER}/{name}.model")
}

/// A sheet that a model asks for.
pub struct Sheet<'a> {
    pub name: String,
    pub frames: u16,
    pub facings: u16,
    /// Degrees from one facing to the next.
    pub apart: f32,
    pub view: View,
    line: &'a Line,
    scope: Scope<'a>,
    contents: Vec<&'a Block>,
}

impl Sheet<'_> {
    pub fn pose(&self, step: u16) -> Result<Vec<Solid>, BakeError> {
        Ok(build(self.scope.at_frame(step, self.frames), self.contents.clone(), [&self.line.block])?.solids)
    }

    pub fn error(&self, cause: String) -> BakeError {
        self.line.place.error(format!("{}: {cause}", self.name))
    }
}
