//! Music, from the scores in `data/music` to standard MIDI files. `docs/music.md` describes the notation.

mod arrangement;
mod part;
mod phrase;
#[cfg(test)]
mod tests;
mod track;

use midly::{Format, Header, Smf, Timing};

use self::arrangement::Arrangement;
use crate::script;
use crate::{BakeError, Entry, Files, Job};

const FOLDER: &str = "data/music";
/// The parts and phrases that every piece may use.
const ENSEMBLE: &str = "data/music/ensemble.score";
const CODE: [&str; 3] = ["src/baker/score", "src/baker/noise.rs", "src/baker/script"];
/// In ticks.
const BEAT: u32 = 480;

/// Bakes each score as `music/NAME.mid`.
pub fn job() -> Job {
    Job::new("music", CODE.into_iter().chain([FOLDER]), |files| {
        let scores = files.under(FOLDER).filter(|(path, _)| *path != ENSEMBLE);
        let named = scores.filter_map(|(path, _)| Some((path, path.strip_prefix("data/")?.strip_suffix(".score")?)));
        named.map(|(path, name)| Ok(Entry::stored(format!("{name}.mid"), bake(files, path)?))).collect()
    })
}

fn bake(files: &Files, path: &str) -> Result<Vec<u8>, BakeError> {
    let mut statements = script::parse(ENSEMBLE, files.text(ENSEMBLE)?)?;
    statements.extend(script::parse(path, files.text(path)?)?);
    let mut arrangement = Arrangement::default();
    statements.iter().try_for_each(|statement| arrangement.read(statement))?;
    let header = Header::new(Format::Parallel, Timing::Metrical((BEAT as u16).into()));
    let mut bytes = Vec::new();
    let written = Smf { header, tracks: arrangement.finish() }.write(&mut bytes);
    written.map(|()| bytes).map_err(|cause| BakeError::in_file(path, cause))
}
