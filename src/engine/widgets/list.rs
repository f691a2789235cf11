//! A scrolling list with one chosen item: a list widget, or what drops from a menu.

use formats::Ramp;
use formats::palette::BLACK;

use super::scroll_bar::{self, ScrollBar};
use crate::text::{Ink, LINE_HEIGHT, Size};
use crate::{Align, Key, Pen, Point, Rect};

const BORDER: i32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Item {
    pub text: String,
    /// Set against the right edge.
    pub detail: String,
    /// A colour shown in place of words.
    pub swatch: Option<u8>,
}

impl From<String> for Item {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

/// What a press took hold of.
#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Rows,
    /// So far below its top.
    Thumb(i32),
    /// An arrow or the track, which repeat while held.
    Bar,
}

#[derive(Clone, Default)]
pub struct List {
    items: Vec<Item>,
    pub chosen: usize,
    first: usize,
}

pub fn height_of(rows: usize) -> i32 {
    rows as i32 * LINE_HEIGHT + 2 * BORDER
}

fn rows_in(area: Rect) -> usize {
    ((area.h - 2 * BORDER) / LINE_HEIGHT).max(1) as usize
}

impl List {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn fill(&mut self, items: Vec<Item>, chosen: usize, area: Rect) {
        let is_same_place = chosen == self.chosen && items.len() == self.items.len();
        self.items = items;
        if !is_same_place {
            self.choose(chosen, area);
        }
    }

    /// Chooses an item, and scrolls it into view.
    pub fn choose(&mut self, index: usize, area: Rect) {
        self.chosen = index.min(self.len().saturating_sub(1));
        self.first = self.first.clamp((self.chosen + 1).saturating_sub(rows_in(area)), self.chosen);
        self.scroll(0, area);
    }

    pub fn scroll(&mut self, rows: isize, area: Rect) {
        self.first = self.first.saturating_add_signed(rows).min(self.len().saturating_sub(rows_in(area)));
    }

    fn bar(&self, area: Rect) -> Option<ScrollBar> {
        let (inside, visible) = (area.inset(BORDER), rows_in(area));
        let area = Rect { x: inside.right() - scroll_bar::WIDTH, w: scroll_bar::WIDTH, ..inside };
        (self.len() > visible).then_some(ScrollBar { area, first: self.first, visible, total: self.len() })
    }

    fn rows(&self, area: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let inside = area.inset(BORDER);
        let width = inside.w - self.bar(area).map_or(0, |bar| bar.area.w);
        let places = (0..).map(move |row| Rect::new(inside.x, inside.y + row * LINE_HEIGHT, width, LINE_HEIGHT));
        (self.first..self.len()).take(rows_in(area)).zip(places)
    }

    pub fn item_at(&self, at: Point, area: Rect) -> Option<usize> {
        self.rows(area).find(|(_, row)| row.contains(at)).map(|(index, _)| index)
    }

    pub fn grip_at(&self, at: Point, area: Rect) -> Grip {
        match self.bar(area).filter(|bar| bar.area.contains(at)) {
            Some(bar) if bar.thumb().contains(at) => Grip::Thumb(at.y - bar.thumb().y),
            Some(_) => Grip::Bar,
            None => Grip::Rows,
        }
    }

    /// Follows the pointer with whatever is held.
    pub fn pull(&mut self, grip: Grip, at: Point, area: Rect) {
        match (grip, self.bar(area)) {
            (Grip::Rows, _) => self.chosen = self.item_at(at, area).unwrap_or(self.chosen),
            (Grip::Thumb(below_top), Some(bar)) => self.first = bar.first_at(at.y - below_top),
            (Grip::Bar, Some(bar)) if bar.area.contains(at) => self.scroll(bar.step_at(at), area),
            _ => {}
        }
    }

    /// Moves the choice by a key, if it is one that does.
    pub fn navigate(&mut self, key: Key, area: Rect) -> bool {
        let index = match key {
            Key::Up => self.chosen.saturating_sub(1),
            Key::Down => self.chosen + 1,
            Key::PageUp => self.chosen.saturating_sub(rows_in(area)),
            Key::PageDown => self.chosen + rows_in(area),
            Key::Home => 0,
            Key::End => usize::MAX,
            _ => return false,
        };
        self.choose(index, area);
        true
    }

    pub fn draw(&self, pen: &mut Pen, area: Rect) {
        pen.frame("frame/well", area);
        for (index, row) in self.rows(area) {
            if index == self.chosen {
                pen.fill(row, Ramp::Lacquer.shade(3));
            }
            draw_item(pen, &self.items[index], row, if index == self.chosen { Ink::GOLD } else { Ink::PLAIN });
        }
        if let Some(bar) = self.bar(area) {
            bar.draw(pen);
        }
    }

    pub fn draw_chosen(&self, pen: &mut Pen, area: Rect, ink: Ink) {
        if let Some(item) = self.items.get(self.chosen) {
            draw_item(pen, item, area, ink);
        }
    }
}

fn draw_item(pen: &mut Pen, item: &Item, row: Rect, ink: Ink) {
    let mut room = Rect { x: row.x + 4, w: row.w - 8, ..row };
    if let Some(colour) = item.swatch {
        let patch = Rect { y: row.centre().y - 6, h: 12, ..room };
        pen.fill(patch, colour);
        pen.fill(Rect { h: 3, ..patch }, colour + 1);
        return pen.outline(patch, BLACK);
    }
    if !item.detail.is_empty() {
        pen.text(&item.detail, room, Align::Right, ink);
        room.w -= pen.kit.typeface.width(&item.detail, Size::Normal) + 4;
    }
    pen.text(&item.text, room, Align::Left, ink);
}
