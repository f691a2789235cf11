//! Reads rules, maps and languages from the archive, a mod or a file.
//!
//! It shows nothing: what is wrong comes back as a [`Fault`] that names the file.

mod campaign;
mod fault;
mod fonts;
mod language;
mod maps;
mod proofreading;
mod story;

use std::sync::Arc;

pub use campaign::{Campaign, Mission};
use engine::widgets::Form;
pub use fault::{Fault, reason};
use formats::{Files, Palette};
pub use language::{ENGLISH, SETUP_CHOICE, preferred_locale};
pub use maps::{map_name, map_size, maps_in};
use rules::{Cause, Problem, Rules};
use serde::de::DeserializeOwned;
pub use story::{Beat, Story};
use strategy::Doctrine;

#[derive(Clone)]
pub struct Library {
    pub files: Files,
}

impl Library {
    pub fn rules(&self) -> Result<Arc<Rules>, Fault> {
        let texts =
            Rules::FILES.iter().map(|&name| Ok((name, self.files.text(name)?))).collect::<Result<Vec<_>, Fault>>()?;
        let rules = Rules::parse(|wanted| texts.iter().find(|(name, _)| *name == wanted).map(|(_, text)| text));
        rules.map(Arc::new).map_err(|problem| self.located(problem))
    }

    pub fn doctrine(&self, rules: &Rules) -> Result<Arc<Doctrine>, Fault> {
        Doctrine::parse(&self.files.text(Doctrine::FILE)?, rules).map(Arc::new).map_err(|problem| self.located(problem))
    }

    pub fn palette(&self, name: &str) -> Result<Palette, Fault> {
        Palette::from_bytes(&self.files.bytes(name)?).ok_or_else(|| self.malformed(name))
    }

    /// The form that `data/layouts/<name>.toml` lays out.
    pub fn form<Id: Copy + Eq + DeserializeOwned>(&self, name: &str) -> Result<Form<Id>, Fault> {
        let file = format!("data/layouts/{name}.toml");
        let text = self.files.text(&file)?;
        Form::parse(&text).map_err(|error| self.located(Problem::from_toml(&file, &text, &error)))
    }

    /// Names the file of a problem by where it really is.
    pub fn located(&self, problem: Problem) -> Fault {
        Fault::Problem(Problem { file: self.files.origin(&problem.file), ..problem })
    }

    /// A fault at a span of a file's text.
    fn fault_at(&self, file: &str, text: &str, span: std::ops::Range<usize>, cause: Cause) -> Fault {
        let line = 1 + text[..span.start].matches('\n').count() as u32;
        self.located(Problem::new(file, line, cause, text[span].lines().next().unwrap_or_default()))
    }

    fn malformed(&self, name: &str) -> Fault {
        self.located(Problem::new(name, 1, Cause::Syntax, name))
    }

    /// The names of the files in a folder that have an extension, without either.
    fn stems(&self, folder: &str, extension: &str) -> Vec<String> {
        let names = self.files.list(folder);
        names.iter().filter_map(|name| Some(name.strip_prefix(folder)?.strip_suffix(extension)?.to_owned())).collect()
    }
}
