//! Turns a mod's pictures into sheets, as the text files in `sprites/` describe.

use std::collections::BTreeMap;
use std::ops::Range;

use formats::Bitmap;
use library::{Fault, Library};
use rules::{Cause, Problem};
use serde::Deserialize;
use toml::Spanned;

use crate::Picture;
use crate::colours::palette_entries;

const FOLDER: &str = "sprites/";
const LARGEST_FRAME: (u16, u16) = (640, 480);
/// In all the frames of one mod.
const MOST_PIXELS: usize = 32 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Description {
    /// A file beside this one.
    picture: Spanned<String>,
    frame: Spanned<(u16, u16)>,
    #[serde(default)]
    anchor: (i16, i16),
    /// Each sheet's first frame and number of frames.
    sheets: BTreeMap<String, Spanned<(u16, u16)>>,
}

pub fn import(library: &Library) -> Result<BTreeMap<String, Vec<Bitmap>>, Fault> {
    let (palette, mut sheets, mut room) = (library.palette("palette")?, BTreeMap::new(), MOST_PIXELS);
    for file in library.files.list(FOLDER).iter().filter(|file| file.ends_with(".toml")) {
        let text = library.files.text(file)?;
        let fault = |span: Range<usize>, cause, detail: &dyn ToString| {
            library.located(Problem::new(
                file,
                text[..span.start].matches('\n').count() as u32 + 1,
                cause,
                detail.to_string(),
            ))
        };
        let Description { picture: name, frame, anchor, sheets: listed } =
            toml::from_str(&text).map_err(|error| library.located(Problem::from_toml(file, &text, &error)))?;
        let path = format!("{}{}", &file[..file.rfind('/').map_or(0, |slash| slash + 1)], name.get_ref());
        if !library.files.list(FOLDER).iter().any(|listed| listed.eq_ignore_ascii_case(&path)) {
            return Err(fault(name.span(), Cause::MissingFile, name.get_ref()));
        }
        let picture = Picture::decode(&library.files.bytes(&path)?)
            .map_err(|error| fault(name.span(), Cause::BadValue, &error))?;
        let (width, height) = *frame.get_ref();
        if !(1..=LARGEST_FRAME.0).contains(&width) || !(1..=LARGEST_FRAME.1).contains(&height) {
            return Err(fault(frame.span(), Cause::OutOfRange, &format!("{width} x {height}")));
        }
        let (across, down) = (picture.width / usize::from(width), picture.height / usize::from(height));
        let entries = palette_entries(&picture, &palette);
        for (sheet, span) in listed {
            let (first, count) = (usize::from(span.get_ref().0), usize::from(span.get_ref().1));
            let left = room.checked_sub(count * usize::from(width) * usize::from(height));
            let fitting = left.filter(|_| count > 0 && first + count <= across * down);
            room = fitting.ok_or_else(|| {
                fault(span.span(), Cause::OutOfRange, &format!("{first} + {count} > {}", across * down))
            })?;
            let cut = |index: usize| {
                let corner = index / across * usize::from(height) * picture.width + index % across * usize::from(width);
                Bitmap {
                    anchor,
                    ..Bitmap::from_fn(width, height, |x, y| entries[corner + y as usize * picture.width + x as usize])
                }
            };
            if sheets.insert(sheet.to_lowercase(), (first..first + count).map(cut).collect()).is_some() {
                return Err(fault(span.span(), Cause::Duplicate, &sheet));
            }
        }
    }
    Ok(sheets)
}
