//! Renders every frame of a model's sheets.

use rayon::prelude::*;

use super::language::{Program, Sheet};
use super::render::{Frame, View, render};
use crate::{BakeError, Entry};

pub fn bake(program: &Program) -> Result<Vec<Entry>, BakeError> {
    let sheets: Vec<Vec<Entry>> = program.sheets()?.par_iter().map(bake_sheet).collect::<Result<_, _>>()?;
    Ok(sheets.into_iter().flatten().collect())
}

fn bake_sheet(sheet: &Sheet) -> Result<Vec<Entry>, BakeError> {
    let poses = (0..sheet.frames).map(|step| sheet.pose(step)).collect::<Result<Vec<_>, _>>()?;
    let frames = (0..usize::from(sheet.facings) * poses.len()).into_par_iter().map(|frame| {
        let turn = sheet.view.turn + (frame / poses.len()) as f32 * sheet.apart;
        let Frame { sprite, shadow } = render(&poses[frame % poses.len()], &View { turn, ..sheet.view })?;
        Ok((sprite, shadow))
    });
    let (sprites, shadows) = frames.collect::<Result<_, String>>().map_err(|cause| sheet.error(cause))?;
    let mut entries = vec![Entry::sheet(&sheet.name, sprites)];
    if sheet.view.shadow && sheet.view.window.is_none() {
        entries.push(Entry::sheet(format!("{}.shadow", sheet.name), shadows));
    }
    Ok(entries)
}
