//! Carries out statements: repeats and places them, expands parts, and lays shapes on the paper.

use std::collections::BTreeMap;

use formats::Palette;
use glam::{Affine2, Vec2};

use super::brush::{Brush, Ink};
use super::coat::Coat;
use super::field::Field;
use super::paper::Paper;
use super::scenes::Photographs;
use super::shape::Shape;
use crate::BakeError;
use crate::noise::hash;
use crate::script::{Fault, MAX_DEPTH, Scope, Statement, Words, progress};

const MAX_REPEATS: u16 = 4096;
/// The most work that a frame may take, in samples covered.
const MAX_WORK: usize = 100_000_000;
/// What reading one statement counts as.
const STATEMENT_WORK: usize = 500;
const FLIP: Vec2 = Vec2::new(-1.0, 1.0);

pub type Parts<'a> = BTreeMap<&'a str, &'a Statement<'a>>;

/// What the pictures of one drawing are painted with.
pub struct Studio<'a> {
    pub parts: Parts<'a>,
    pub photographs: Photographs,
    pub palette: &'a Palette,
}

pub struct Painter<'a> {
    studio: &'a Studio<'a>,
    paper: Paper,
    work: usize,
}

/// What a statement inherits from those round it.
#[derive(Clone, Copy)]
struct Setting<'a> {
    scope: Scope<'a>,
    placing: Affine2,
    clip: Option<&'a Field>,
    depth: usize,
}

enum Action<'a> {
    Group,
    Use(&'a Statement<'a>, Vec<(&'a str, String)>),
    Lay(Shape, Brush),
}

impl<'a> Painter<'a> {
    /// Paints one frame, which lies `progress` of the way from the first to the last.
    pub fn paint(
        studio: &'a Studio,
        paper: Paper,
        statements: &[Statement],
        progress: f32,
    ) -> Result<Paper, BakeError> {
        let placing = Affine2::from_scale(Vec2::splat(paper.fineness as f32));
        let mut painter = Self { studio, paper, work: 0 };
        let scope = Scope { arguments: &[], progress, seed: 0 };
        painter.run_all(statements, Setting { scope, placing, clip: None, depth: 0 })?;
        Ok(painter.paper)
    }

    fn run_all(&mut self, statements: &[Statement], setting: Setting) -> Result<(), BakeError> {
        for statement in statements {
            let (words, repeats) = split_repeat(statement, setting.scope).map_err(|fault| statement.error(fault))?;
            for turn in 0..repeats.unwrap_or(1) {
                self.work += STATEMENT_WORK;
                if self.work > MAX_WORK {
                    return Err(statement.error(format_args!("a frame may paint at most {MAX_WORK} samples")));
                }
                if setting.depth > MAX_DEPTH {
                    return Err(statement.error(format_args!("nested more than {MAX_DEPTH} deep")));
                }
                let progress = repeats.map_or(setting.scope.progress, |repeats| progress(turn, repeats));
                let seed = hash(setting.scope.seed, statement.seed, turn.into()).cast_signed();
                let scope = Scope { progress, seed, ..setting.scope };
                self.run(statement, words, Setting { scope, depth: setting.depth + 1, ..setting })?;
            }
        }
        Ok(())
    }

    fn run(&mut self, statement: &Statement, words: &[String], setting: Setting) -> Result<(), BakeError> {
        let (action, placings) = self.read(&statement.verb, words, setting).map_err(|fault| statement.error(fault))?;
        for placing in placings {
            let setting = Setting { placing, ..setting };
            match &action {
                Action::Group => self.run_all(&statement.children, setting)?,
                Action::Use(part, arguments) => {
                    self.run_all(&part.children, Setting { scope: Scope { arguments, ..setting.scope }, ..setting })?;
                    self.run_all(&statement.children, setting)?;
                }
                Action::Lay(shape, brush) => {
                    let Setting { clip, scope: Scope { seed, .. }, .. } = setting;
                    let Studio { palette, photographs, .. } = self.studio;
                    let photograph =
                        if let Ink::Scene(exposure) = &brush.ink { photographs.get(exposure) } else { None };
                    let covered = Coat { brush, palette, photograph, placing, clip, seed }.lay(shape, &mut self.paper);
                    self.work += covered.len();
                    self.run_all(&statement.children, Setting { clip: Some(&covered), ..setting })?;
                }
            }
        }
        Ok(())
    }

    /// What a statement does, and where: in two places if it is mirrored.
    fn read(&self, verb: &str, words: &[String], setting: Setting) -> Result<(Action<'a>, Vec<Affine2>), Fault> {
        let mut words = Words::new(words, setting.scope)?;
        let mut action = match verb {
            "group" => Action::Group,
            "use" => {
                let name = words.word("the name of a part")?;
                let part = *self.studio.parts.get(name.as_str()).ok_or_else(|| format!("no part is named `{name}`"))?;
                let argument = |name: &'a String| Ok((name.as_str(), words.word(&format!("the part's `{name}`"))?));
                Action::Use(part, part.words[1..].iter().map(argument).collect::<Result<_, Fault>>()?)
            }
            _ => Action::Lay(Shape::read(verb, &mut words)?, Brush::read(&mut words)?),
        };
        let mut placings = vec![setting.placing];
        while let Some(word) = words.next() {
            let step = match (word.as_str(), &mut action) {
                ("at", _) => Affine2::from_translation(words.point()?),
                ("turn", _) => Affine2::from_angle(words.number()?.to_radians()),
                ("scale", _) => Affine2::from_scale(words.point()?),
                ("flip", _) => Affine2::from_scale(FLIP),
                ("mirror", _) if placings.len() == 1 => {
                    placings.push(placings[0] * Affine2::from_scale(FLIP));
                    continue;
                }
                ("sym", Action::Lay(shape, _)) => {
                    shape.make_symmetric();
                    continue;
                }
                (effect, Action::Lay(_, brush)) => {
                    brush.add(effect, &mut words)?;
                    continue;
                }
                _ => return Err(format!("`{word}` is not a way to place something")),
            };
            placings.iter_mut().for_each(|placing| *placing *= step);
        }
        Ok((action, placings))
    }
}

/// Takes `repeat COUNT` off the end of a statement.
fn split_repeat<'a>(statement: &'a Statement, scope: Scope) -> Result<(&'a [String], Option<u16>), Fault> {
    match &statement.words[..] {
        [words @ .., keyword, count] if keyword == "repeat" => {
            Ok((words, Some(Words::new(std::slice::from_ref(count), scope)?.count(MAX_REPEATS)?)))
        }
        words => Ok((words, None)),
    }
}
