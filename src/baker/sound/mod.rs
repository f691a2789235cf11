//! Sound effects, synthesised from the recipes in `data/sounds`. `docs/sound.md` describes the language.

mod finish;
mod layer;
#[cfg(test)]
mod tests;

use formats::wave::{WaveFormat, encode_ima};

use self::layer::Layer;
use crate::noise::hash;
use crate::script::{self, Fault, Scope, Statement, Words};
use crate::{BakeError, Entry, Files, Job};

/// Samples a second, in one channel.
pub(crate) const RATE: u32 = 22_050;
const FOLDER: &str = "data/sounds";
/// What a job that makes sounds depends on.
pub(crate) const INPUTS: [&str; 4] = [FOLDER, "src/baker/sound", "src/baker/noise.rs", "src/baker/script"];
const MOST_TAKES: u16 = 8;
const MOST_REPEATS: u16 = 500;
const MOST_LAYERS: usize = 5000;
const LONGEST: f32 = 10.0;

/// Bakes each take of each sound as `sounds/NAME.TAKE.wav`.
pub fn job() -> Job {
    Job::new("sounds", INPUTS, |files| {
        let (book, mut entries) = (Book::read(files)?, Vec::new());
        for sound in book.0.iter().filter(|statement| statement.verb == "sound") {
            let heading = Heading::read(sound).map_err(|fault| sound.error(fault))?;
            for take in 1..=heading.takes {
                let data = encode_ima(&book.render(sound, &heading, take)?);
                let file = [WaveFormat::ima(RATE).file_header(data.len() as u32), data].concat();
                entries.push(Entry::stored(format!("sounds/{}.{take}.wav", heading.name), file));
            }
        }
        Ok(entries)
    })
}

/// The first take of a sound or part.
pub(crate) fn samples(files: &Files, name: &str) -> Result<Vec<i16>, BakeError> {
    let book = Book::read(files)?;
    let sound = book.find(name).ok_or_else(|| BakeError::in_file(FOLDER, format_args!("nothing is named `{name}`")))?;
    book.render(sound, &Heading::read(sound).map_err(|fault| sound.error(fault))?, 1)
}

struct Heading {
    name: String,
    takes: u16,
    /// In decibels under full scale, at its loudest.
    level: f32,
    /// Seconds, and strength.
    echo: Option<(f32, f32)>,
}

impl Heading {
    fn read(sound: &Statement) -> Result<Self, Fault> {
        let mut words = Words::plain(&sound.words)?;
        let mut heading = Self { name: words.word("a name")?, takes: 1, level: -20.0, echo: None };
        while let Some(option) = words.next() {
            match option.as_str() {
                "takes" => heading.takes = words.count(MOST_TAKES)?,
                "level" => heading.level = words.number()?,
                "echo" => heading.echo = Some((seconds(&mut words)?, words.number()?)),
                _ => return Err(format!("a sound has no option `{option}`")),
            }
        }
        Ok(heading)
    }
}

fn seconds(words: &mut Words) -> Result<f32, Fault> {
    let time = words.number()?;
    (0.0..=LONGEST).contains(&time).then_some(time).ok_or_else(|| format!("{time} is not from 0 to {LONGEST} seconds"))
}

/// What the enclosing statements do to a layer.
#[derive(Clone, Copy)]
struct Setting {
    start: f32,
    gain: f32,
    /// Multiplies every frequency.
    scale: f32,
    progress: f32,
    seed: i32,
    depth: usize,
}

/// Every sound and part.
struct Book<'a>(Vec<Statement<'a>>);

impl<'a> Book<'a> {
    fn read(files: &'a Files) -> Result<Self, BakeError> {
        let mut book = Self(Vec::new());
        for (path, _) in files.under(FOLDER) {
            for statement in script::parse(path, files.text(path)?)? {
                match (statement.verb.as_str(), statement.words.first()) {
                    ("sound" | "part", Some(name)) if book.find(name).is_none() => book.0.push(statement),
                    _ => return Err(statement.error("expected `sound` or `part`, with a name that no other has")),
                }
            }
        }
        Ok(book)
    }

    fn find(&self, name: &str) -> Option<&Statement<'a>> {
        self.0.iter().find(|statement| statement.words[0] == name)
    }

    fn render(&self, sound: &Statement, heading: &Heading, take: u16) -> Result<Vec<i16>, BakeError> {
        let setting = Setting { start: 0.0, gain: 1.0, scale: 1.0, progress: 0.0, seed: take.into(), depth: 0 };
        let (mut layers, mut mix) = (Vec::new(), Vec::new());
        self.gather(sound, setting, &mut layers)?;
        layers.iter().for_each(|layer| layer.add_to(&mut mix));
        if let Some((time, strength)) = heading.echo {
            mix = finish::echoed(&mix, time, strength);
        }
        finish::levelled(&mix, heading.level).ok_or_else(|| sound.error("it is silent"))
    }

    fn gather(&self, parent: &Statement, outer: Setting, layers: &mut Vec<Layer>) -> Result<(), BakeError> {
        for (index, line) in (0..).zip(&parent.children) {
            if outer.depth == script::MAX_DEPTH || layers.len() == MOST_LAYERS {
                return Err(line.error(format_args!("it plays itself, or has more than {MOST_LAYERS} layers")));
            }
            let here = Setting { seed: hash(outer.seed, line.seed, index) as i32, depth: outer.depth + 1, ..outer };
            let fail = |fault: Fault| line.error(fault);
            let scope = Scope { arguments: &[], progress: here.progress, seed: here.seed };
            let mut words = Words::new(&line.words, scope).map_err(fail)?;
            match line.verb.as_str() {
                "repeat" => {
                    let count = words.count(MOST_REPEATS).map_err(fail)?;
                    for turn in 0..count {
                        let progress = script::progress(turn, count);
                        let seed = hash(here.seed, turn.into(), 0) as i32;
                        self.gather(line, Setting { progress, seed, ..here }, layers)?;
                    }
                }
                "play" => {
                    let (name, mut setting) = (words.word("a name").map_err(fail)?, here);
                    let part = self.find(&name).ok_or_else(|| fail(format!("no sound or part is named `{name}`")))?;
                    while let Some(option) = words.next() {
                        setting.read(&option, &mut words).map_err(fail)?;
                    }
                    self.gather(part, setting, layers)?;
                }
                source => layers.push(Layer::read(source, words, here).map_err(fail)?),
            }
        }
        Ok(())
    }
}

impl Setting {
    fn read(&mut self, option: &str, words: &mut Words) -> Result<(), Fault> {
        match option {
            "at" => self.start += seconds(words)?,
            "gain" => self.gain *= words.number()?,
            "scale" => self.scale *= words.number()?,
            _ => return Err(format!("there is no option `{option}`")),
        }
        Ok(())
    }
}
