//! A box of explanation beside what the pointer rests on.

use crate::text::{Ink, LINE_HEIGHT, Size};
use crate::{Align, Pen, Point, Rect};

const TEXT_WIDTH: i32 = 264;
const PADDING: i32 = 7;
const MARK_WIDTH: i32 = 18;
const FIGURE_GAP: i32 = 8;

pub enum TipLine {
    /// Wrapped as needed.
    Text(String, Ink),
    /// Small pictures, each followed by a few words or a number.
    Figures(Vec<(String, String, Ink)>),
}

#[derive(Default)]
pub struct Tooltip(pub Vec<TipLine>);

impl Tooltip {
    pub fn text(mut self, text: String, ink: Ink) -> Self {
        self.0.push(TipLine::Text(text, ink));
        self
    }

    pub fn figures(mut self, figures: Vec<(String, String, Ink)>) -> Self {
        self.0.extend((!figures.is_empty()).then_some(TipLine::Figures(figures)));
        self
    }

    /// Draws it below `subject`, or above if there is no room, and keeps it `within`.
    pub fn draw(&self, pen: &mut Pen, subject: Rect, within: Rect) {
        let typeface = pen.kit.typeface;
        let width = |text: &str| typeface.width(text, Size::Normal);
        let widths = self.0.iter().flat_map(|line| match line {
            TipLine::Text(text, _) => typeface.wrap(text, TEXT_WIDTH).into_iter().map(width).collect(),
            TipLine::Figures(all) => vec![all.iter().map(|(_, text, _)| MARK_WIDTH + width(text) + FIGURE_GAP).sum()],
        });
        let (rows, widest) = widths.fold((0, 0), |(rows, widest), width| (rows + 1, width.max(widest)));
        let (w, h) = (widest + 2 * PADDING, rows * LINE_HEIGHT + 2 * PADDING - 2);
        let is_beside = !subject.overlaps(within);
        let y = match subject.bottom() + 2 {
            _ if is_beside => subject.y,
            below if below + h <= within.bottom() => below,
            _ => subject.y - h - 2,
        };
        let area =
            Rect::new(subject.x.min(within.right() - w).max(within.x), y.min(within.bottom() - h).max(within.y), w, h);
        pen.frame("frame/tip", area);

        let mut at = area.corner() + Point::new(PADDING, PADDING - 1);
        for line in &self.0 {
            match line {
                TipLine::Text(text, ink) => {
                    at.y += pen.paragraph(text, Rect::new(at.x, at.y, TEXT_WIDTH, h), Align::Left, *ink)
                }
                TipLine::Figures(figures) => {
                    let mut at_figure = at + Point::new(0, 1);
                    for (mark, text, ink) in figures {
                        pen.sprite(mark, 0, at_figure);
                        at_figure.x += MARK_WIDTH;
                        at_figure.x += pen.text_at(text, at_figure, *ink) + FIGURE_GAP;
                    }
                    at.y += LINE_HEIGHT;
                }
            }
        }
    }
}
