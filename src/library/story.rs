//! The scripts of story scenes, and of the subtitles of the built-in films.

use std::time::Duration;

use rules::{Cause, Problem, Rules};
use serde::Deserialize;
use toml::Spanned;

use crate::{Fault, Library};

const FOLDER: &str = "data/stories/";
const MOST_BEATS: usize = 200;
const SECONDS: std::ops::RangeInclusive<f32> = 0.5..=120.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Script {
    music: Option<Spanned<String>>,
    beats: Spanned<Vec<ScriptedBeat>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScriptedBeat {
    words: String,
    picture: Option<Spanned<String>>,
    speaker: Option<Spanned<String>>,
    seconds: Option<Spanned<f32>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    pub music: Option<String>,
    pub beats: Vec<Beat>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Beat {
    /// The key of a string, or else the words themselves.
    pub words: String,
    /// The name of a sheet: this beat's, or the last that was named.
    pub picture: Option<String>,
    /// A general's id.
    pub speaker: Option<String>,
    /// With none, it lasts as long as its words take to read.
    pub length: Option<Duration>,
}

impl Library {
    pub fn story_names(&self) -> Vec<String> {
        self.stems(FOLDER, ".toml")
    }

    pub fn story(&self, name: &str, rules: &Rules) -> Result<Story, Fault> {
        let file = format!("{FOLDER}{name}.toml");
        let text = self.files.text(&file)?;
        let script: Script =
            toml::from_str(&text).map_err(|error| self.located(Problem::from_toml(&file, &text, &error)))?;
        let fault = |span, cause| self.fault_at(&file, &text, span, cause);
        let known = |name: Option<Spanned<String>>, exists: &dyn Fn(&str) -> bool| {
            let checked =
                name.map(|name| Some(name.get_ref().to_lowercase()).filter(|it| exists(it)).ok_or(name.span()));
            checked.transpose().map_err(|span| fault(span, Cause::UnknownName))
        };
        if !(1..=MOST_BEATS).contains(&script.beats.get_ref().len()) {
            return Err(fault(script.beats.span(), Cause::OutOfRange));
        }
        let (mut beats, mut shown) = (Vec::new(), None);
        for ScriptedBeat { words, picture, speaker, seconds } in script.beats.into_inner() {
            if let Some(seconds) = seconds.as_ref().filter(|seconds| !SECONDS.contains(seconds.get_ref())) {
                return Err(fault(seconds.span(), Cause::OutOfRange));
            }
            shown =
                known(picture, &|name| self.files.archive().names(name).next() == Some(name) && !name.contains('.'))?
                    .or(shown);
            let speaker = known(speaker, &|id| rules.generals.find(id).is_some())?;
            let length = seconds.map(|seconds| Duration::from_secs_f32(seconds.into_inner()));
            beats.push(Beat { words, picture: shown.clone(), speaker, length });
        }
        Ok(Story { music: known(script.music, &|_| true)?, beats })
    }
}
