//! The rendered scenes that a drawing uses as inks.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Palette, Ramp};
use rayon::prelude::*;

use super::palette::Run;
use super::script::Statement;
use crate::model::{Paint, Photograph, Scene};
use crate::{BakeError, Files};

/// A scene as it is, or as water mirrors it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sight {
    pub scene: String,
    pub mirrored: bool,
}

pub type Photographs = BTreeMap<Sight, Photograph>;

impl Sight {
    /// Whether an ink is followed by the name of a scene, and if so whether it mirrors that scene.
    pub fn is_mirrored_by(ink: &str) -> Option<bool> {
        ["scene", "mirrored-scene"].iter().position(|&word| word == ink).map(|place| place == 1)
    }

    pub fn all_in(statements: &[Statement]) -> BTreeSet<Self> {
        let pairs = statements.iter().flat_map(|statement| statement.words.windows(2));
        let own =
            pairs.filter_map(|pair| Some(Self { mirrored: Self::is_mirrored_by(&pair[0])?, scene: pair[1].clone() }));
        own.chain(statements.iter().flat_map(|statement| Self::all_in(&statement.children))).collect()
    }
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
    let take = |sight: Sight| {
        let photograph = Scene::load(files, &sight.scene)?.photograph(sight.mirrored, &pigments)?;
        Ok((sight, photograph))
    };
    Sight::all_in(statements).into_par_iter().map(take).collect()
}
