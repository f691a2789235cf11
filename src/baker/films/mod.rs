//! The logo and the opening, as AVI files: painted layers moved over one another, shot by shot.

mod shot;

use std::collections::BTreeMap;

use film::FilmWriter;
use formats::wave::{WaveFormat, encode_ima};
use formats::{Bitmap, Palette};
use serde::Deserialize;

use self::shot::Shot;
use crate::paint::{drawing, palette};
use crate::{BakeError, Content, Entry, Files, Job, effect, sound};

const FOLDER: &str = "data/art/films";
const LAYERS: &str = "data/art/films/layers.drawing";
const FRAMES_A_SECOND: u32 = 10;
/// Each shot fades in and out by its palette, over this many frames.
const FADE: u32 = 5;

type Sheets = BTreeMap<String, Vec<Bitmap>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Script {
    shots: Vec<Shot>,
}

pub fn job(files: &Files) -> Result<Job, BakeError> {
    let own = ["src/baker/films", "src/baker/effect", FOLDER].into_iter().chain(sound::INPUTS).map(String::from);
    Ok(Job::new("films", own.chain(drawing::inputs(files, LAYERS)?), |files| {
        let palette = palette::read(files)?;
        let entries = drawing::bake(files, LAYERS, &palette)?.into_iter().chain(effect::sheets());
        let sheet =
            |entry: Entry| if let Content::Sheet(frames) = entry.content { Some((entry.name, frames)) } else { None };
        let sheets: Sheets = entries.filter_map(sheet).collect();
        let scripts =
            files.under(FOLDER).filter_map(|(path, _)| Some((path, path.strip_prefix(FOLDER)?.strip_suffix(".toml")?)));
        scripts
            .map(|(path, name)| Ok(Entry::bytes(format!("films{name}.avi"), shoot(files, path, &sheets, &palette)?)))
            .collect()
    }))
}

fn shoot(files: &Files, path: &str, sheets: &Sheets, palette: &Palette) -> Result<Vec<u8>, BakeError> {
    let Script { shots } = files.toml(path)?;
    let format = WaveFormat::ima(sound::RATE);
    let (sound, mut written) = (encode_ima(&soundtrack(files, &shots)?), 0);
    let mut writer = FilmWriter::new(FRAMES_A_SECOND, format.to_bytes());
    let frames = shots.iter().flat_map(|shot| (0..shot.frames()).map(move |frame| (shot, frame)));
    for ((shot, frame), shown) in frames.zip(1..) {
        let light = (frame + 1).min(shot.frames() - frame).min(FADE);
        let faded = Palette(palette.0.map(|colour| colour.map(|part| (u32::from(part) * light / FADE) as u8)));
        let blocks =
            (shown * u64::from(sound::RATE / FRAMES_A_SECOND)).div_ceil(format.frames_in(format.block_size() as u64));
        let due = (blocks as usize * format.block_size()).min(sound.len());
        writer.frame(
            shot.picture(frame, sheets).map_err(|cause| BakeError::in_file(path, cause))?,
            faded,
            &sound[written..due],
        );
        written = due;
    }
    Ok(writer.finish())
}

/// The sound of each shot rings on into the next, and the last fades with the picture.
fn soundtrack(files: &Files, shots: &[Shot]) -> Result<Vec<i16>, BakeError> {
    let samples_in = |frames: u32| (frames * sound::RATE / FRAMES_A_SECOND) as usize;
    let (mut mix, mut start) = (vec![0i16; samples_in(shots.iter().map(Shot::frames).sum())], 0);
    for shot in shots {
        let pairs = mix[samples_in(start)..].iter_mut().zip(sound::samples(files, &shot.sound)?);
        pairs.for_each(|(sum, sample)| *sum = sum.saturating_add(sample));
        start += shot.frames();
    }
    let fade = samples_in(FADE) as i32;
    (0..fade).zip(mix.iter_mut().rev()).for_each(|(left, sample)| *sample = (i32::from(*sample) * left / fade) as i16);
    Ok(mix)
}
