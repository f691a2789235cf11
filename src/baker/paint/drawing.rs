//! Bakes one file of the drawing language.

use std::collections::BTreeMap;

use formats::{Bitmap, Palette, Texture};

use super::painter::{Painter, Parts, Studio};
use super::palette;
use super::picture::Picture;
use super::scenes;
use crate::script::{self, Statement, progress};
use crate::{BakeError, Entry, Files};

/// The folder of parts that every drawing may use.
pub const SHARED_PARTS: &str = "data/art/parts";
pub const CODE: [&str; 3] = ["src/baker/paint", "src/baker/script", "src/baker/noise.rs"];

/// The files that a drawing's pictures depend on.
pub fn inputs(files: &Files, path: &str) -> Result<Vec<String>, BakeError> {
    let own = CODE.into_iter().chain([path, palette::SOURCE, SHARED_PARTS]).map(String::from);
    Ok(own.chain(scenes::inputs(files, &read(files, path)?)?).collect())
}

/// The shared parts, and then the drawing.
fn read<'a>(files: &'a Files, path: &'a str) -> Result<Vec<Statement<'a>>, BakeError> {
    let mut statements = Vec::new();
    for path in files.under(SHARED_PARTS).map(|(path, _)| path).chain([path]) {
        statements.extend(script::parse(path, files.text(path)?)?);
    }
    Ok(statements)
}

pub fn bake(files: &Files, path: &str, palette: &Palette) -> Result<Vec<Entry>, BakeError> {
    let statements = read(files, path)?;
    let studio =
        Studio { parts: parts(&statements)?, photographs: scenes::photograph(files, &statements, palette)?, palette };
    let (mut entries, mut sheets) = (Vec::new(), BTreeMap::<String, Vec<Bitmap>>::new());
    for statement in statements.iter().filter(|statement| statement.verb != "part") {
        if !["sheet", "texture"].contains(&statement.verb.as_str()) {
            return Err(statement.error("expected `sheet`, `texture` or `part`"));
        }
        let picture = Picture::read(&statement.words).map_err(|fault| statement.error(fault))?;
        for frame in 0..picture.frames {
            let paper = picture.blank();
            let paper = Painter::paint(&studio, paper, &statement.children, progress(frame, picture.frames))?;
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
