//! A list of strokes. Comparing one with the last tells which parts of the screen to paint again.

use std::rc::Rc;

use formats::{Sheet, Sprite};

use crate::text::Ink;
use crate::{Canvas, Kit, Point, Rect, Surface};

#[derive(Clone, PartialEq)]
pub(crate) enum Mark {
    Fill(u8),
    Outline(u8),
    Veil,
    Sprite { sprite: Sprite<'static>, at: Point, team: u8 },
    NineSlice(Sheet<'static>),
    Picture(Rc<Surface>),
    Text { text: String, at: Point, ink: Ink },
}

#[derive(Clone, PartialEq)]
pub(crate) struct Stroke {
    /// The mark is clipped to this.
    pub bounds: Rect,
    pub mark: Mark,
}

/// Something that could not be drawn as asked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    MissingArt(String),
    MissingGlyph(String),
    Overflow(String),
}

#[derive(Default)]
pub struct Drawing {
    pub(crate) strokes: Vec<Stroke>,
    pub(crate) flaws: Vec<Flaw>,
}

impl Drawing {
    pub fn flaws(&self) -> &[Flaw] {
        &self.flaws
    }

    /// Each line of text, and where it is.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.strokes.iter().filter_map(|stroke| match &stroke.mark {
            Mark::Text { text, .. } => Some((text.as_str(), stroke.bounds)),
            _ => None,
        })
    }

    /// Reports the bounds of every stroke that the two do not share in the same order.
    pub(crate) fn changes_from(&self, old: &Self, mut changed: impl FnMut(Rect)) {
        let mut unmatched = old.strokes.as_slice();
        for stroke in &self.strokes {
            match unmatched.iter().position(|old| old == stroke) {
                Some(found) => {
                    unmatched[..found].iter().for_each(|gone| changed(gone.bounds));
                    unmatched = &unmatched[found + 1..];
                }
                None => changed(stroke.bounds),
            }
        }
        unmatched.iter().for_each(|gone| changed(gone.bounds));
    }

    pub(crate) fn paint(&self, canvas: &mut Canvas, kit: &Kit) {
        let clip = canvas.clip();
        for Stroke { bounds, mark } in self.strokes.iter().filter(|stroke| stroke.bounds.overlaps(clip)) {
            let mut canvas = canvas.clipped(*bounds);
            match mark {
                Mark::Fill(colour) => canvas.fill(*bounds, *colour),
                Mark::Outline(colour) => canvas.outline(*bounds, *colour),
                Mark::Veil => canvas.tint(*bounds, &kit.veil),
                Mark::Sprite { sprite, at, team } => canvas.blit_team(*sprite, *at, *team),
                Mark::NineSlice(sheet) => paint_nine_slice(&mut canvas, *sheet, *bounds),
                Mark::Picture(picture) => canvas.copy_from(picture, picture.bounds(), bounds.corner()),
                Mark::Text { text, at, ink } => kit.typeface.draw(&mut canvas, text, *at, *ink),
            }
        }
    }
}

/// Corners stay as they are; edges and the centre repeat.
fn paint_nine_slice(canvas: &mut Canvas, sheet: Sheet, area: Rect) {
    let extent = |frame| {
        let (width, height) = sheet.frame(frame).size();
        Point::new(width.max(1), height.max(1))
    };
    let (near, far) = (extent(0), extent(8));
    let columns = [area.x, area.x + near.x, area.right() - far.x, area.right()];
    let rows = [area.y, area.y + near.y, area.bottom() - far.y, area.bottom()];
    for frame in 0..9 {
        let (column, row) = (frame % 3, frame / 3);
        let part =
            Rect::new(columns[column], rows[row], columns[column + 1] - columns[column], rows[row + 1] - rows[row]);
        let step_x = if column == 1 { extent(frame).x } else { area.w };
        let step_y = if row == 1 { extent(frame).y } else { area.h };
        let mut canvas = canvas.clipped(part);
        for y in (part.y..part.bottom()).step_by(step_y as usize) {
            for x in (part.x..part.right()).step_by(step_x as usize) {
                canvas.blit(sheet.frame(frame), Point::new(x, y));
            }
        }
    }
}
