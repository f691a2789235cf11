//! Bakes some jobs and writes their sheets as one enlarged picture, with shadows, on grass.

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::process::ExitCode;

use baker::{Cache, Content, Entry, Files};
use formats::palette::{TEAM_BASE, TEAM_SHADES};
use formats::{Bitmap, Palette, Ramp, Rgb};

const USAGE: &str = "usage: sheets JOBS[:SHEETS] OUT.png [SCALE] [STEP]
  JOBS    bake the jobs whose names start with one of these, separated by commas
  SHEETS  show only the sheets whose names contain one of these
  SCALE   enlarge this many times (2)
  STEP    show only every STEPth frame (1)";

const PICTURE_WIDTH: i32 = 1920;
const GAP: i32 = 2;
/// Blue, as a red figure hides which of its parts take the team's colour.
const TEAM: u8 = 1;

struct Placed<'a> {
    frame: &'a Bitmap,
    shadow: Option<&'a Bitmap>,
    anchor: (i32, i32),
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wanted, out, numbers @ ..] = &arguments[..] else { return Err(USAGE.into()) };
    let number = |place: usize, default| match numbers.get(place) {
        Some(text) => text.parse().ok().filter(|number| (1..=64).contains(number)).ok_or(USAGE),
        None => Ok(default),
    };
    let (scale, step) = (number(0, 2)?, number(1, 1)?);
    let (prefixes, parts) = wanted.split_once(':').unwrap_or((wanted, ""));

    let files = Files::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let mut jobs = baker::jobs(&files)?;
    jobs.retain(|job| job.name == "palette" || prefixes.split(',').any(|prefix| job.name.starts_with(prefix)));
    let entries = Cache::of_this_build().bake(&jobs, &files)?;
    let palette = match find(&entries, "palette") {
        Some(Content::Bytes(bytes)) => Palette::from_bytes(bytes),
        _ => None,
    };
    let shown = |name: &str| !name.ends_with(".shadow") && parts.split(',').any(|part| name.contains(part));
    let (placed, size) = lay_out(&entries, shown, step as usize, PICTURE_WIDTH / scale);
    if placed.is_empty() {
        return Err(format!("no sheet matches {wanted}").into());
    }
    let picture = draw(&placed, size, &palette.ok_or("no job makes the palette")?);

    let (width, height) = (size.0 * scale, size.1 * scale);
    let places = (0..height).flat_map(|y| (0..width).map(move |x| y / scale * size.0 + x / scale));
    let enlarged: Vec<u8> = places.flat_map(|place| picture[place as usize]).collect();
    let mut encoder = png::Encoder::new(File::create(out)?, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    Ok(encoder.write_header()?.write_image_data(&enlarged)?)
}

fn find<'a>(entries: &'a [Entry], name: &str) -> Option<&'a Content> {
    entries.iter().find(|entry| entry.name == name).map(|entry| &entry.content)
}

/// Sets the frames out like words on a page, and gives the size that they fill.
fn lay_out(entries: &[Entry], shown: impl Fn(&str) -> bool, step: usize, width: i32) -> (Vec<Placed<'_>>, (i32, i32)) {
    let (mut placed, mut size, mut pen) = (Vec::new(), (0, 0), (GAP, GAP));
    for entry in entries.iter().filter(|entry| shown(&entry.name)) {
        let Content::Sheet(frames) = &entry.content else { continue };
        let shadows = match find(entries, &format!("{}.shadow", entry.name)) {
            Some(Content::Sheet(shadows)) => &shadows[..],
            _ => &[],
        };
        let above = frames.iter().map(|frame| i32::from(frame.anchor.1)).max().unwrap_or(0);
        for (index, frame) in frames.iter().enumerate().step_by(step) {
            if pen.0 > GAP && pen.0 + i32::from(frame.width) > width {
                pen = (GAP, size.1);
            }
            let anchor = (pen.0 + i32::from(frame.anchor.0), pen.1 + above);
            placed.push(Placed { frame, shadow: shadows.get(index), anchor });
            pen.0 += i32::from(frame.width) + GAP;
            let bottom = anchor.1 - i32::from(frame.anchor.1) + i32::from(frame.height);
            size = (size.0.max(pen.0), size.1.max(bottom + GAP));
        }
    }
    (placed, size)
}

fn draw(placed: &[Placed], (width, height): (i32, i32), palette: &Palette) -> Vec<Rgb> {
    let colour = |index: u8| {
        let of_team = (TEAM_BASE..TEAM_BASE + TEAM_SHADES).contains(&index);
        palette.0[usize::from(if of_team { index + TEAM * TEAM_SHADES } else { index })]
    };
    let mut picture = vec![colour(Ramp::Grass.shade(5)); (width * height) as usize];
    let mut stamp = |bitmap: &Bitmap, anchor: (i32, i32), ink: &dyn Fn(u8, Rgb) -> Rgb| {
        let (left, top) = (anchor.0 - i32::from(bitmap.anchor.0), anchor.1 - i32::from(bitmap.anchor.1));
        for y in top.max(0)..height.min(top + i32::from(bitmap.height)) {
            for x in left.max(0)..width.min(left + i32::from(bitmap.width)) {
                let (index, pixel) = (bitmap.get(x - left, y - top), &mut picture[(y * width + x) as usize]);
                if index != 0 {
                    *pixel = ink(index, *pixel);
                }
            }
        }
    };
    for (shadow, anchor) in placed.iter().filter_map(|item| Some((item.shadow?, item.anchor))) {
        stamp(shadow, anchor, &|_, under| under.map(|channel| channel / 8 * 5));
    }
    for item in placed {
        stamp(item.frame, item.anchor, &|index, _| colour(index));
    }
    picture
}
