//! Bakes one file of the drawing language.

use std::collections::BTreeMap;

use formats::{Bitmap, Palette, Texture};

use super::painter::{Painter, Parts, progress};
use super::picture::Picture;
use super::script::{self, Statement};
use crate::{BakeError, Entry, Files};

/// The folder of parts that every drawing may use.
pub const SHARED_PARTS: &str = "data/art/parts";

pub fn bake(files: &Files, path: &str, palette: &Palette) -> Result<Vec<Entry>, BakeError> {
    let mut statements = Vec::new();
    for path in files.under(SHARED_PARTS).map(|(path, _)| path).chain([path]) {
        statements.extend(script::parse(path, files.text(path)?)?);
    }
    let parts = parts(&statements)?;
    let (mut entries, mut sheets) = (Vec::new(), BTreeMap::<String, Vec<Bitmap>>::new());
    for statement in statements.iter().filter(|statement| statement.verb != "part") {
        if !["sheet", "texture"].contains(&statement.verb.as_str()) {
            return Err(statement.error("expected `sheet`, `texture` or `part`"));
        }
        let picture = Picture::read(&statement.words).map_err(|fault| statement.error(fault))?;
        for frame in 0..picture.frames {
            let paper = picture.blank();
            let paper = Painter::paint(&parts, palette, paper, &statement.children, progress(frame, picture.frames))?;
            let (bitmaps, own_palette) = picture.finish(&paper, palette);
            let name = &picture.name;
            entries.extend(own_palette.map(|own| Entry::bytes(format!("{name}.palette"), own.as_bytes().to_vec())));
            if statement.verb == "texture" {
                entries.extend(bitmaps.iter().map(|bitmap| Entry::stored(name, Texture::encode(bitmap))));
            } else {
                sheets.entry(name.clone()).or_default().extend(bitmaps);
            }
        }
    }
    entries.extend(sheets.into_iter().map(|(name, frames)| Entry::sheet(name, frames)));
    Ok(entries)
}

fn parts<'a>(statements: &'a [Statement]) -> Result<Parts<'a>, BakeError> {
    let mut parts = Parts::new();
    for part in statements.iter().filter(|statement| statement.verb == "part") {
        let name = part.words.first().ok_or_else(|| part.error("a part needs a name"))?;
        if parts.insert(name, part).is_some() {
            return Err(part.error(format_args!("there is already a part named `{name}`")));
        }
    }
    Ok(parts)
}
