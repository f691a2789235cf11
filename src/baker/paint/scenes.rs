//! The rendered scenes that a drawing uses as inks.

use std::collections::BTreeMap;

use formats::{Palette, Ramp};
use rayon::prelude::*;

use super::palette::Run;
use crate::model::{Paint, Photograph, SceneFile};
use crate::script::Statement;
use crate::{BakeError, Files};

/// A scene as it is, or as water mirrors it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exposure {
    pub scene: String,
    pub mirrored: bool,
}

pub type Photographs = BTreeMap<Exposure, Photograph>;

impl Exposure {
    /// Whether an ink is followed by the name of a scene, and if so whether it mirrors that scene.
    pub fn is_mirrored_by(ink: &str) -> Option<bool> {
        ["scene", "mirrored-scene"].iter().position(|&word| word == ink).map(|place| place == 1)
    }
}

/// Every exposure that some statements name, with one that names it.
fn named_in<'a>(statements: &'a [Statement]) -> BTreeMap<Exposure, &'a Statement<'a>> {
    let mut named = BTreeMap::new();
    for statement in statements {
        for [ink, scene] in statement.words.array_windows() {
            let exposure = Exposure::is_mirrored_by(ink).map(|mirrored| Exposure { scene: scene.clone(), mirrored });
            named.extend(exposure.map(|exposure| (exposure, statement)));
        }
        named.append(&mut named_in(&statement.children));
    }
    named
}

fn open(files: &Files, name: &str, statement: &Statement) -> Result<SceneFile, BakeError> {
    SceneFile::find(files, name)?.ok_or_else(|| statement.error(format_args!("no scene is named `{name}`")))
}

/// The files that the scenes of a drawing depend on.
pub fn inputs(files: &Files, statements: &[Statement]) -> Result<Vec<String>, BakeError> {
    let scenes = named_in(statements).into_iter().map(|(exposure, statement)| open(files, &exposure.scene, statement));
    Ok(scenes.collect::<Result<Vec<_>, _>>()?.iter().flat_map(SceneFile::inputs).collect())
}

pub fn photograph(files: &Files, statements: &[Statement], palette: &Palette) -> Result<Photographs, BakeError> {
    let pigments = |paint, brightness: f32| {
        let run = match paint {
            Paint::Ramp(ramp) => Run::of(ramp),
            Paint::Fire => Run::of(Ramp::Flame),
            Paint::Team => Run::TEAM,
        };
        run.colour(palette, brightness * 10.0)
    };
    let take = |(exposure, statement): (Exposure, &Statement)| {
        let photograph = open(files, &exposure.scene, statement)?.photograph(exposure.mirrored, &pigments)?;
        Ok((exposure, photograph))
    };
    named_in(statements).into_par_iter().map(take).collect()
}
