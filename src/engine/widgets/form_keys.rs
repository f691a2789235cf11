//! How a form answers the keyboard.

use super::widget::Body;
use super::{Change, Form, Heard, Signal};
use crate::text::Typeface;
use crate::{Key, Keyboard, Modifiers};

impl<Id: Copy + Eq> Form<Id> {
    pub(super) fn key(&mut self, keyboard: &Keyboard, typeface: &Typeface) -> Heard<Signal<Id>> {
        self.focus = self.focus.filter(|&index| self.widgets[index].takes_input());
        if let Some(heard) = self.key_in_field(keyboard, typeface) {
            return heard;
        }
        let &Keyboard::Press { key, modifiers, repeat } = keyboard else { return Heard::Nothing };
        let key = if key == Key::PadEnter { Key::Enter } else { key };
        // A key held down must not press its way through one screen after another.
        if repeat && matches!(key, Key::Enter | Key::Space | Key::Escape) {
            return Heard::Nothing;
        }
        self.key_in_menu(key).or_else(|| self.key_in_focus(key)).unwrap_or_else(|| self.key_in_form(key, modifiers))
    }

    fn key_in_field(&mut self, keyboard: &Keyboard, typeface: &Typeface) -> Option<Heard<Signal<Id>>> {
        let index = self.focus?;
        let widget = &mut self.widgets[index];
        let Body::Field(field) = &mut widget.body else { return None };
        let before = field.text().to_owned();
        match keyboard {
            Keyboard::Text(text) => field.insert(text, typeface, widget.area),
            Keyboard::Composing(composition) => field.compose(composition),
            // The keys belong to the input method until it commits.
            _ if field.is_composing() => {}
            Keyboard::Press { key, modifiers, .. } if field.edit(*key, *modifiers) => {}
            _ => return None,
        }
        let after = field.text().to_owned();
        Some(if after == before { Heard::Redraw } else { self.signal(index, Change::Typed(after)) })
    }

    fn key_in_menu(&mut self, key: Key) -> Option<Heard<Signal<Id>>> {
        let (index, list) = self.dropped.as_mut()?;
        match key {
            Key::Enter | Key::Space | Key::Tab => return Some(self.accept_dropped()),
            Key::Escape => self.let_go(),
            _ => _ = list.navigate(key, self.widgets[*index].drop_area()),
        }
        Some(Heard::Redraw)
    }

    fn key_in_focus(&mut self, key: Key) -> Option<Heard<Signal<Id>>> {
        let index = self.focus?;
        let widget = &mut self.widgets[index];
        let chosen = match (&mut widget.body, key) {
            (Body::Button(_) | Body::Check(_) | Body::Menu(_), Key::Space) => return Some(self.activate(index)),
            (Body::Button(_) | Body::List(_), Key::Enter) => return Some(self.activate(index)),
            (Body::List(list) | Body::Menu(list), _) => list.navigate(key, widget.area).then_some(list.chosen)?,
            (Body::Slider { value, last }, _) => {
                *value = match key {
                    Key::Left => value.saturating_sub(1),
                    Key::Right => (*value + 1).min(*last),
                    Key::Home => 0,
                    Key::End => *last,
                    _ => return None,
                };
                *value
            }
            _ => return None,
        };
        Some(self.signal(index, Change::Chosen(chosen)))
    }

    fn key_in_form(&mut self, key: Key, modifiers: Modifiers) -> Heard<Signal<Id>> {
        let mut takers = (0..self.widgets.len()).filter(|&index| self.widgets[index].takes_input());
        let is_backwards = match key {
            Key::Tab => modifiers.shift,
            Key::Up | Key::Left => true,
            Key::Down | Key::Right => false,
            _ => {
                let shortcut = takers.find(|&index| self.widgets[index].key == Some(key));
                return shortcut.map_or(Heard::Nothing, |index| self.activate(index));
            }
        };
        // Repeated widgets are visited row by row, as they are read.
        let mut order: Vec<_> = takers.collect();
        order.sort_by_key(|&index| (self.widgets[index].area.y, self.widgets[index].area.x));
        if is_backwards {
            order.reverse();
        }
        let next = order.iter().position(|&index| Some(index) == self.focus).map_or(0, |place| place + 1);
        (self.focus, self.shows_focus) = (order.get(next).or(order.first()).copied(), true);
        if let Some(Body::Field(field)) = self.focus.map(|index| &mut self.widgets[index].body) {
            field.select_all();
        }
        Heard::Redraw
    }
}
