//! How a form answers the mouse.

use super::form::REPEAT_DELAY;
use super::list::Grip;
use super::widget::{Body, slider_stop};
use super::{Change, Form, Heard, Signal};
use crate::text::Typeface;
use crate::{Button, Mouse, MouseAction};

impl<Id: Copy + Eq> Form<Id> {
    pub(super) fn mouse(&mut self, mouse: Mouse, typeface: &Typeface) -> Heard<Signal<Id>> {
        self.pointer = mouse.at;
        if self.dropped.is_some() {
            return self.mouse_in_menu(mouse);
        }
        let under = self.widgets.iter().rposition(|widget| {
            widget.area.contains(mouse.at) && (widget.takes_input() || (widget.is_visible && !widget.tip.is_empty()))
        });
        let has_changed = self.set_hot(under.filter(|_| mouse.action != MouseAction::Leave));
        let under = under.filter(|&index| self.widgets[index].takes_input());
        match (mouse.action, self.held, under) {
            (MouseAction::Move, Some((held, grip)), _) if grip != Grip::Bar => self.pull(held, grip, Some(typeface)),
            (MouseAction::Press { button: Button::Left, double }, _, Some(index)) => {
                self.press(index, double, mouse.modifiers.shift, typeface)
            }
            (MouseAction::Release(Button::Left), Some((held, _)), _) => {
                (self.held, self.timer) = (None, None);
                let is_click =
                    under == Some(held) && matches!(self.widgets[held].body, Body::Button(_) | Body::Check(_));
                if is_click { self.activate(held) } else { Heard::Redraw }
            }
            (MouseAction::Wheel(notches), _, Some(index)) => {
                let widget = &mut self.widgets[index];
                if let Body::List(list) = &mut widget.body {
                    list.scroll(3 * notches as isize, widget.area);
                }
                Heard::Redraw
            }
            _ if has_changed => Heard::Redraw,
            _ => Heard::Nothing,
        }
    }

    fn press(&mut self, index: usize, is_double: bool, selects: bool, typeface: &Typeface) -> Heard<Signal<Id>> {
        (self.focus, self.shows_focus, self.shows_tip, self.timer) = (Some(index), false, false, None);
        let widget = &mut self.widgets[index];
        let mut grip = Grip::Rows;
        match &mut widget.body {
            Body::Menu(_) => return self.activate(index),
            Body::List(list) if is_double && list.item_at(self.pointer, widget.area) == Some(list.chosen) => {
                return self.activate(index);
            }
            Body::Field(field) if is_double => {
                field.select_all();
                return Heard::Redraw;
            }
            Body::List(list) => grip = list.grip_at(self.pointer, widget.area),
            Body::Field(field) => field.point_at(self.pointer, selects, typeface, widget.area),
            _ => {}
        }
        self.hold(index, grip)
    }

    fn hold(&mut self, index: usize, grip: Grip) -> Heard<Signal<Id>> {
        self.held = Some((index, grip));
        self.timer = (grip == Grip::Bar).then_some(REPEAT_DELAY);
        self.pull(index, grip, None)
    }

    /// Drags whatever is held to the pointer. A field's selection needs the typeface.
    pub(super) fn pull(&mut self, index: usize, grip: Grip, typeface: Option<&Typeface>) -> Heard<Signal<Id>> {
        let widget = &mut self.widgets[index];
        if let Some((_, list)) = &mut self.dropped {
            list.pull(grip, self.pointer, widget.drop_area());
            return Heard::Redraw;
        }
        let (before, after) = match (&mut widget.body, typeface) {
            (Body::List(list), _) => {
                let before = list.chosen;
                list.pull(grip, self.pointer, widget.area);
                (before, list.chosen)
            }
            (Body::Slider { value, last }, _) => {
                let stop = slider_stop(widget.area, *last, self.pointer);
                (std::mem::replace(value, stop), stop)
            }
            (Body::Field(field), Some(typeface)) => {
                field.point_at(self.pointer, true, typeface, widget.area);
                return Heard::Redraw;
            }
            _ => return Heard::Redraw,
        };
        if before == after { Heard::Redraw } else { self.signal(index, Change::Chosen(after)) }
    }

    /// An item is chosen when the button comes up on it, so both two clicks and one drag work.
    fn mouse_in_menu(&mut self, mouse: Mouse) -> Heard<Signal<Id>> {
        let Some((index, list)) = &mut self.dropped else { return Heard::Nothing };
        let (index, area) = (*index, self.widgets[*index].drop_area());
        let grip = self.held.map_or(Grip::Rows, |(_, grip)| grip);
        match mouse.action {
            MouseAction::Move if grip != Grip::Bar => list.pull(grip, mouse.at, area),
            MouseAction::Wheel(notches) => list.scroll(notches as isize, area),
            MouseAction::Press { button: Button::Left, .. } if area.contains(mouse.at) => {
                let grip = list.grip_at(mouse.at, area);
                return self.hold(index, grip);
            }
            MouseAction::Press { .. } => self.dropped = None,
            MouseAction::Release(Button::Left) => {
                (self.held, self.timer) = (None, None);
                if let Some(item) = list.item_at(mouse.at, area).filter(|_| grip == Grip::Rows) {
                    list.chosen = item;
                    return self.accept_dropped();
                }
            }
            _ => {}
        }
        Heard::Redraw
    }
}
