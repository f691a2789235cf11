//! One line of editable text, with a selection and an input method's composition shown in place.

use std::ops::Range;

use formats::Ramp;

use crate::text::{Ink, Size, Typeface};
use crate::{Key, Modifiers, Pen, Point, Rect};

const MARGIN: i32 = 6;
/// The width of the most text that a long field holds.
const LONG_ROOM: i32 = 4096;

#[derive(Clone, Default)]
pub struct TextField {
    text: String,
    caret: usize,
    /// The end of the selection that stays put.
    anchor: usize,
    composition: String,
    is_long: bool,
    is_secret: bool,
}

impl TextField {
    /// A field that scrolls to keep its caret in view.
    pub fn long() -> Self {
        Self { is_long: true, ..Self::default() }
    }

    pub fn password() -> Self {
        Self { is_secret: true, ..Self::long() }
    }

    /// The same field with a star for each character, if it hides what it holds.
    fn starred(&self) -> Option<Self> {
        let count = |end: usize| self.text[..end].chars().count();
        self.is_secret.then(|| Self {
            text: "*".repeat(count(self.text.len())),
            caret: count(self.caret),
            anchor: count(self.anchor),
            composition: self.composition.clone(),
            ..Self::long()
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn set(&mut self, text: String) {
        if text != self.text {
            *self = Self { caret: text.len(), anchor: text.len(), text, composition: String::new(), ..*self };
        }
    }

    pub fn is_composing(&self) -> bool {
        !self.composition.is_empty()
    }

    pub fn compose(&mut self, composition: &str) {
        composition.clone_into(&mut self.composition);
    }

    fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    pub fn select_all(&mut self) {
        (self.anchor, self.caret) = (0, self.text.len());
    }

    fn move_caret(&mut self, to: usize, selects: bool) {
        self.caret = to;
        if !selects {
            self.anchor = to;
        }
    }

    fn replace_selection(&mut self, with: &str) {
        let selection = self.selection();
        self.move_caret(selection.start + with.len(), false);
        self.text.replace_range(selection, with);
    }

    /// Types as much as the field has room for.
    pub fn insert(&mut self, typed: &str, typeface: &Typeface, area: Rect) {
        self.composition.clear();
        self.replace_selection("");
        let room =
            if self.is_long { LONG_ROOM } else { area.w - 2 * MARGIN } - typeface.width(&self.text, Size::Normal);
        self.replace_selection(typeface.prefix_within(&typed.replace(char::is_control, ""), room));
    }

    /// Edits by a key, if it is one that does.
    pub fn edit(&mut self, key: Key, Modifiers { shift, ctrl, .. }: Modifiers) -> bool {
        let before = self.text.floor_char_boundary(self.caret.saturating_sub(1));
        let after = self.text.ceil_char_boundary(self.caret + 1);
        let selection = self.selection();
        let collapses = !shift && !selection.is_empty();
        match key {
            Key::Left => self.move_caret(if collapses { selection.start } else { before }, shift),
            Key::Right => self.move_caret(if collapses { selection.end } else { after }, shift),
            Key::Home => self.move_caret(0, shift),
            Key::End => self.move_caret(self.text.len(), shift),
            Key::A if ctrl => self.select_all(),
            Key::Backspace | Key::Delete => {
                if selection.is_empty() {
                    self.caret = if key == Key::Delete { after } else { before };
                }
                self.replace_selection("");
            }
            _ => return false,
        }
        true
    }

    /// Where the text's start would be drawn, with enough of it off to the left that the composition's end shows.
    fn left(&self, typeface: &Typeface, area: Rect) -> i32 {
        let width = |text| typeface.width(text, Size::Normal);
        (area.x + MARGIN).min(area.right() - MARGIN - width(&self.text[..self.caret]) - width(&self.composition))
    }

    pub fn point_at(&mut self, at: Point, selects: bool, typeface: &Typeface, area: Rect) {
        let starred = self.starred();
        let shown = starred.as_ref().unwrap_or(self);
        let left = shown.left(typeface, area);
        let distance = |end: usize| (left + typeface.width(&shown.text[..end], Size::Normal) - at.x).abs();
        let nearest = self.gaps().zip(shown.gaps()).min_by_key(|&(_, end)| distance(end));
        self.move_caret(nearest.map_or(0, |(gap, _)| gap), selects);
    }

    /// Where the caret may stand.
    fn gaps(&self) -> impl Iterator<Item = usize> {
        self.text.char_indices().map(|(index, _)| index).chain([self.text.len()])
    }

    pub fn draw(&self, pen: &mut Pen, area: Rect, has_focus: bool) {
        if let Some(starred) = self.starred() {
            return starred.draw(pen, area, has_focus);
        }
        pen.frame("frame/well", area);
        let typeface = pen.kit.typeface;
        let (left, top) = (self.left(&typeface, area), area.centre().y - 8);
        let whole = [&self.text[..self.caret], &self.composition, &self.text[self.caret..]].concat();
        let first = typeface.prefix_within(&whole, area.x + MARGIN - left).len();
        let first = whole.ceil_char_boundary(first + usize::from(left < area.x + MARGIN));
        let end = typeface.prefix_within(&whole, area.right() - MARGIN - left).len().max(first);
        let x_of = |index: usize| left + typeface.width(&whole[..index.clamp(first, end)], Size::Normal);
        let over = |part: Range<usize>| Rect::new(x_of(part.start), top, x_of(part.end) - x_of(part.start), 16);
        if has_focus && !self.is_composing() {
            pen.fill(over(self.selection()), Ramp::Lacquer.shade(4));
        }
        pen.text_at(&whole[first..end], Point::new(x_of(first), top), Ink::PLAIN);
        if has_focus {
            let composed = over(self.caret..self.caret + self.composition.len());
            pen.fill(Rect { y: composed.bottom(), h: 1, ..composed }, Ink::GOLD.top);
            pen.fill(Rect { x: composed.right(), w: 1, ..composed }, Ink::GOLD.top);
        }
    }
}
