//! Adds strokes to a drawing.

use std::rc::Rc;

use formats::Ramp;
use formats::palette::BLACK;
use serde::Deserialize;

use crate::drawing::{Mark, Stroke};
use crate::text::{Ink, LINE_HEIGHT};
use crate::{Drawing, Flaw, Kit, Point, Rect, SCREEN, Surface};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

pub struct Pen<'a> {
    pub kit: &'a Kit,
    drawing: Drawing,
}

impl<'a> Pen<'a> {
    pub fn new(kit: &'a Kit) -> Self {
        Self { kit, drawing: Drawing::default() }
    }

    pub fn finish(self) -> Drawing {
        self.drawing
    }

    fn stroke(&mut self, bounds: Rect, mark: Mark) {
        if !bounds.is_empty() {
            self.drawing.strokes.push(Stroke { bounds, mark });
        }
    }

    pub fn fill(&mut self, area: Rect, colour: u8) {
        self.stroke(area, Mark::Fill(colour));
    }

    pub fn outline(&mut self, area: Rect, colour: u8) {
        self.stroke(area, Mark::Outline(colour));
    }

    pub fn veil(&mut self, area: Rect) {
        self.stroke(area, Mark::Veil);
    }

    pub fn picture(&mut self, picture: &Rc<Surface>, at: Point) {
        self.stroke(picture.bounds().moved(at), Mark::Picture(picture.clone()));
    }

    pub fn sprite(&mut self, name: &str, frame: usize, at: Point) {
        self.team_sprite(name, frame, at, 0);
    }

    pub fn team_sprite(&mut self, name: &str, frame: usize, at: Point, team: u8) {
        self.place(name, frame, at, team, SCREEN);
    }

    /// As much of a sheet's first sprite as falls `within`.
    pub fn cropped_sprite(&mut self, name: &str, at: Point, team: u8, within: Rect) {
        self.place(name, 0, at, team, within);
    }

    fn place(&mut self, name: &str, frame: usize, at: Point, team: u8, within: Rect) {
        match self.kit.sprite(name, frame) {
            Some(sprite) => {
                self.stroke(Rect::of_sprite(sprite, at).intersection(within), Mark::Sprite { sprite, at, team })
            }
            None => self.drawing.flaws.push(Flaw::MissingArt(name.to_owned())),
        }
    }

    /// Draws a sprite with its visible part in the middle of an area.
    pub fn centred_sprite(&mut self, name: &str, frame: usize, area: Rect) {
        let middle = self.kit.sprite(name, frame).map(|sprite| Rect::of_sprite(sprite, Point::default()).centre());
        self.sprite(name, frame, area.centre() - middle.unwrap_or_default());
    }

    /// Covers an area with a nine-slice sheet.
    pub fn frame(&mut self, name: &str, area: Rect) {
        match self.kit.sheet(name).filter(|sheet| sheet.len() == 9) {
            Some(sheet) => self.stroke(area, Mark::NineSlice(sheet)),
            None => self.drawing.flaws.push(Flaw::MissingArt(name.to_owned())),
        }
    }

    /// A bar filled from the left by `part` of `whole`, rounded like a rod.
    pub fn gauge(&mut self, area: Rect, part: u32, whole: u32, ramp: Ramp) {
        self.fill(area, BLACK);
        self.outline(area, Ramp::Gold.shade(4));
        let inside = area.inset(1);
        let width = (u64::from(part.min(whole)) * inside.w as u64).div_ceil(whole.max(1).into()) as i32;
        self.fill(Rect { w: width, ..inside }, ramp.shade(6));
        self.fill(Rect { w: width, h: (inside.h / 4).max(1), ..inside }, ramp.shade(8));
        self.fill(Rect { y: inside.bottom() - inside.h / 3, w: width, h: inside.h / 3, ..inside }, ramp.shade(4));
    }

    /// One line from its top left corner. Returns its width.
    pub fn text_at(&mut self, text: &str, at: Point, ink: Ink) -> i32 {
        if self.kit.typeface.missing_glyph(text, ink.size).is_some() {
            self.drawing.flaws.push(Flaw::MissingGlyph(text.to_owned()));
        }
        let bounds = self.kit.typeface.bounds(text, at, ink.size);
        self.stroke(bounds, Mark::Text { text: text.to_owned(), at, ink });
        self.kit.typeface.width(text, ink.size)
    }

    /// One line, halfway down an area. What does not fit gives way to an ellipsis.
    pub fn text(&mut self, text: &str, area: Rect, align: Align, ink: Ink) {
        let typeface = self.kit.typeface;
        let spare = area.w - typeface.width(text, ink.size);
        let y = area.y + (area.h - ink.size.height()) / 2;
        if spare < 0 {
            self.drawing.flaws.push(Flaw::Overflow(text.to_owned()));
            let start = typeface.prefix_within(text, area.w - typeface.width("...", ink.size));
            self.text_at(&format!("{start}..."), Point::new(area.x, y), ink);
            return;
        }
        let indent = match align {
            Align::Left => 0,
            Align::Centre => spare / 2,
            Align::Right => spare,
        };
        self.text_at(text, Point::new(area.x + indent, y), ink);
    }

    /// Wrapped lines from the top of an area. Returns the height taken.
    pub fn paragraph(&mut self, text: &str, area: Rect, align: Align, ink: Ink) -> i32 {
        let lines = self.kit.typeface.wrap(text, area.w);
        let room = (area.h / LINE_HEIGHT).max(0) as usize;
        if lines.len() > room {
            self.drawing.flaws.push(Flaw::Overflow(text.to_owned()));
        }
        for (row, line) in (0..).zip(lines.iter().take(room)) {
            self.text(line, Rect { y: area.y + row * LINE_HEIGHT, h: LINE_HEIGHT, ..area }, align, ink);
        }
        lines.len().min(room) as i32 * LINE_HEIGHT
    }
}
