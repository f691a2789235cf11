//! One widget: its values and its look.

use formats::Ramp;

use super::list::{self, Item, List};
use super::text_field::TextField;
use crate::text::Ink;
use crate::{Align, Key, Pen, Point, Rect, SCREEN};

const KNOB_WIDTH: i32 = 12;
const MENU_ROWS: usize = 9;

#[derive(Clone)]
pub(super) enum Body {
    Picture,
    Frame,
    Veil,
    Heading,
    Label,
    Caption,
    Paragraph,
    /// Drawn by the form's owner.
    Area,
    /// Whether it stays down, as the chosen one of several does.
    Button(bool),
    Check(bool),
    List(List),
    Menu(List),
    Slider {
        value: usize,
        last: usize,
    },
    Field(TextField),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    pub is_hot: bool,
    pub is_down: bool,
    pub has_focus: bool,
}

#[derive(Clone)]
pub struct Widget<Id> {
    pub(super) id: Option<Id>,
    pub(super) row: usize,
    pub(super) area: Rect,
    pub(super) text_key: String,
    pub(super) text: Option<String>,
    pub(super) tip: String,
    pub(super) align: Align,
    pub(super) key: Option<Key>,
    pub(super) is_enabled: bool,
    pub(super) is_visible: bool,
    pub(super) body: Body,
}

impl<Id> Widget<Id> {
    pub fn enable(&mut self, is_enabled: bool) -> &mut Self {
        self.is_enabled = is_enabled;
        self
    }

    pub fn show(&mut self, is_visible: bool) -> &mut Self {
        self.is_visible = is_visible;
        self
    }

    /// Replaces what the layout gave it to say or show, or what a field holds.
    pub fn say(&mut self, text: String) -> &mut Self {
        match &mut self.body {
            Body::Field(field) => field.set(text),
            _ => self.text = Some(text),
        }
        self
    }

    pub fn latch(&mut self, is_latched: bool) -> &mut Self {
        if let Body::Button(latched) = &mut self.body {
            *latched = is_latched;
        }
        self
    }

    pub fn check(&mut self, is_checked: bool) -> &mut Self {
        if let Body::Check(checked) = &mut self.body {
            *checked = is_checked;
        }
        self
    }

    /// Fills a list or menu.
    pub fn offer(&mut self, items: impl IntoIterator<Item = impl Into<Item>>, chosen: usize) -> &mut Self {
        if let Body::List(list) | Body::Menu(list) = &mut self.body {
            list.fill(items.into_iter().map(Into::into).collect(), chosen, self.area);
        }
        self
    }

    /// Puts a slider at one of its stops.
    pub fn slide(&mut self, to: usize, stops: usize) -> &mut Self {
        if let Body::Slider { value, last } = &mut self.body {
            (*value, *last) = (to, stops.max(2) - 1);
        }
        self
    }

    pub(super) fn takes_input(&self) -> bool {
        use Body::*;
        self.is_visible
            && self.is_enabled
            && matches!(self.body, Button(_) | Check(_) | List(_) | Menu(_) | Slider { .. } | Field(_))
    }

    /// Where a menu's list drops to: below it, or above if there is no room.
    pub(super) fn drop_area(&self) -> Rect {
        let rows = if let Body::Menu(list) = &self.body { list.len().min(MENU_ROWS) } else { 0 };
        let height = list::height_of(rows);
        let fits_below = self.area.bottom() + height <= SCREEN.h;
        Rect { y: if fits_below { self.area.bottom() } else { self.area.y - height }, h: height, ..self.area }
    }

    pub(super) fn draw(&self, pen: &mut Pen, look: Look) {
        let area = self.area;
        let art = self.text.as_ref().unwrap_or(&self.text_key);
        let kit = pen.kit;
        let words = || self.text.clone().or_else(|| (!art.is_empty()).then(|| kit.words.get(art))).unwrap_or_default();
        let ink = if !self.is_enabled {
            Ink::DIM
        } else if look.is_hot {
            Ink::GOLD
        } else {
            Ink::PLAIN
        };
        match &self.body {
            Body::Picture => pen.sprite(art, 0, area.corner()),
            Body::Frame => pen.frame(art, area),
            Body::Veil => pen.veil(area),
            Body::Heading => {
                pen.frame("frame/plaque", area);
                pen.text(&words(), area.inset(6), Align::Centre, Ink::GOLD);
            }
            Body::Label => pen.text(&words(), area, self.align, ink),
            Body::Caption => pen.text(&words(), area, self.align, Ink::GOLD),
            Body::Paragraph => _ = pen.paragraph(&words(), area, self.align, ink),
            Body::Area => {}
            &Body::Button(is_latched) => {
                let (look, ink) = if is_latched { (Look { is_down: true, ..look }, Ink::GOLD) } else { (look, ink) };
                pen.frame(self.face(look), area);
                let sunk = i32::from(look.is_down);
                pen.text(&words(), area.inset(4).moved(Point::new(sunk, sunk)), Align::Centre, ink);
            }
            Body::Check(is_checked) => {
                pen.centred_sprite("widget/check", (*is_checked).into(), Rect { w: 20, ..area });
                pen.text(&words(), Rect { x: area.x + 24, w: area.w - 24, ..area }, Align::Left, ink);
            }
            Body::List(list) => list.draw(pen, area),
            Body::Menu(list) => {
                pen.frame(self.face(look), area);
                pen.centred_sprite("widget/arrow", 1, Rect { x: area.right() - 18, w: 14, ..area });
                list.draw_chosen(pen, Rect { x: area.x + 2, w: area.w - 16, ..area }, ink);
            }
            Body::Slider { value, last } => {
                let track = Rect::new(area.x, area.centre().y - 3, area.w, 7);
                pen.gauge(track, *value as u32, *last as u32, Ramp::Lacquer);
                let x = area.x + (area.w - KNOB_WIDTH) * *value as i32 / *last as i32;
                pen.centred_sprite("widget/knob", 0, Rect { x, w: KNOB_WIDTH, ..area });
            }
            Body::Field(field) => field.draw(pen, area, look.has_focus),
        }
    }

    fn face(&self, look: Look) -> &'static str {
        match look {
            _ if !self.is_enabled => "frame/button-off",
            Look { is_down: true, .. } => "frame/button-down",
            Look { is_hot: true, .. } => "frame/button-hot",
            _ => "frame/button",
        }
    }
}

/// The stop of a slider that is nearest to the pointer.
pub(super) fn slider_stop(area: Rect, last: usize, at: Point) -> usize {
    let travel = (area.w - KNOB_WIDTH).max(1);
    let along = (at.x - area.x - KNOB_WIDTH / 2).clamp(0, travel);
    ((along * last as i32 + travel / 2) / travel) as usize
}
