//! A set of widgets with one focus. Its owner sets their values, and hears signals when the player changes them.

use std::time::Duration;

use serde::de::DeserializeOwned;

use super::list::{Grip, List};
use super::widget::{Body, Look, Widget};
use super::{Tooltip, layout};
use crate::text::{Ink, Typeface};
use crate::{Input, Pen, Point, Reaction, Rect, SCREEN};

const TIP_DELAY: Duration = Duration::from_millis(450);
pub(super) const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_STEP: Duration = Duration::from_millis(60);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// A button was pressed, or a list's item opened.
    Pressed,
    Checked(bool),
    Chosen(usize),
    Typed(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signal<Id> {
    pub id: Id,
    /// Which copy, of a widget that the layout repeats.
    pub row: usize,
    pub change: Change,
}

/// What came of some input.
#[must_use]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heard<T> {
    Nothing,
    /// Only the form's look has changed.
    Redraw,
    Signal(T),
}

impl<T> Heard<T> {
    /// Lets the form's owner answer a signal, perhaps by leaving.
    pub fn react<Route>(self, answer: impl FnOnce(T) -> Option<Route>) -> Reaction<Route> {
        match self {
            Self::Nothing => Reaction::Nothing,
            Self::Redraw => Reaction::Redraw,
            Self::Signal(signal) => answer(signal).map_or(Reaction::Redraw, Reaction::Go),
        }
    }
}

#[derive(Clone)]
pub struct Form<Id> {
    pub(super) widgets: Vec<Widget<Id>>,
    pub(super) pointer: Point,
    pub(super) hot: Option<usize>,
    pub(super) held: Option<(usize, Grip)>,
    pub(super) focus: Option<usize>,
    /// The ring appears once the keyboard has moved the focus.
    pub(super) shows_focus: bool,
    /// An open menu, and the copy of its list in which the player is browsing.
    pub(super) dropped: Option<(usize, List)>,
    /// The time until a tooltip shows, or a held scroll bar repeats.
    pub(super) timer: Option<Duration>,
    pub(super) shows_tip: bool,
}

impl<Id: Copy + Eq> Form<Id> {
    pub fn parse(source: &str) -> Result<Self, toml::de::Error>
    where
        Id: DeserializeOwned,
    {
        Ok(Self {
            widgets: layout::parse(source)?,
            pointer: Point::default(),
            hot: None,
            held: None,
            focus: None,
            shows_focus: false,
            dropped: None,
            timer: None,
            shows_tip: false,
        })
    }

    pub fn hear(&mut self, input: &Input, typeface: &Typeface) -> Heard<Signal<Id>> {
        match input {
            Input::Mouse(mouse) => self.mouse(*mouse, typeface),
            Input::Keyboard(keyboard) => self.key(keyboard, typeface),
            _ => Heard::Nothing,
        }
    }

    /// Sets up every widget with an id, each with its row.
    pub fn set_rows(&mut self, id: Id, mut set: impl FnMut(usize, &mut Widget<Id>) -> &mut Widget<Id>) {
        self.widgets.iter_mut().filter(|widget| widget.id == Some(id)).for_each(|widget| _ = set(widget.row, widget));
    }

    pub fn set(&mut self, id: Id, mut set: impl FnMut(&mut Widget<Id>) -> &mut Widget<Id>) {
        self.set_rows(id, |_, widget| set(widget));
    }

    /// Where the visible widgets with an id are, top row first.
    pub fn areas(&self, id: Id) -> impl Iterator<Item = Rect> {
        self.widgets.iter().filter(move |widget| widget.id == Some(id) && widget.is_visible).map(|widget| widget.area)
    }

    /// Where its menus are.
    pub fn menus(&self) -> impl Iterator<Item = Rect> {
        self.widgets.iter().filter(|widget| matches!(widget.body, Body::Menu(_))).map(|widget| widget.area)
    }

    pub fn typing_in(&self) -> Option<Rect> {
        let focused = &self.widgets[self.focus?];
        (matches!(focused.body, Body::Field(_)) && focused.takes_input()).then_some(focused.area)
    }

    /// Gives a widget the keyboard. What a field holds is selected, so that typing replaces it.
    pub fn focus_on(&mut self, id: Id) {
        self.focus = self.widgets.iter().position(|widget| widget.id == Some(id));
        if let Some(Body::Field(field)) = self.focus.map(|index| &mut self.widgets[index].body) {
            field.select_all();
        }
    }

    /// Whether a widget is held or a menu is open, so that input is for this form wherever it falls.
    pub fn is_engaged(&self) -> bool {
        self.held.is_some() || self.dropped.is_some()
    }

    /// Takes the keyboard from whichever widget has it.
    pub fn blur(&mut self) {
        self.focus = None;
    }

    /// Forgets the pointer, as when the window loses focus or another form covers this one.
    pub fn let_go(&mut self) {
        (self.hot, self.held, self.dropped, self.timer, self.shows_tip) = (None, None, None, None, false);
    }

    /// The time until [`Self::update`] has something to do.
    pub fn rest(&self) -> Option<Duration> {
        self.timer
    }

    /// Says whether the form's look has changed.
    pub fn update(&mut self, elapsed: Duration) -> bool {
        let Some(timer) = self.timer else { return false };
        self.timer = timer.checked_sub(elapsed).filter(|left| !left.is_zero());
        match self.held {
            _ if self.timer.is_some() => return false,
            Some((index, grip)) => {
                _ = self.pull(index, grip, None);
                self.timer = Some(REPEAT_STEP);
            }
            None => self.shows_tip = true,
        }
        true
    }

    /// `own_areas` draws what the owner adds, beneath any open menu or tooltip.
    pub fn draw(&self, pen: &mut Pen, own_areas: impl FnOnce(&mut Pen)) {
        for (index, widget) in self.widgets.iter().enumerate().filter(|(_, widget)| widget.is_visible) {
            let is_hot = self.hot == Some(index) && widget.takes_input();
            let is_down = is_hot && self.held.is_some_and(|(held, _)| held == index);
            let has_focus = self.focus == Some(index) && widget.takes_input();
            widget.draw(pen, Look { is_hot, is_down, has_focus });
            if has_focus && self.shows_focus {
                pen.outline(widget.area.inset(-1), Ink::GOLD.top);
            }
        }
        own_areas(pen);
        if let Some((index, list)) = &self.dropped {
            list.draw(pen, self.widgets[*index].drop_area());
        } else if let Some(hot) = self.hot.filter(|_| self.shows_tip).map(|index| &self.widgets[index]) {
            Tooltip::default().text(pen.kit.words.get(&hot.tip), Ink::PLAIN).draw(pen, hot.area, SCREEN);
        }
    }

    pub(super) fn set_hot(&mut self, hot: Option<usize>) -> bool {
        let has_changed = std::mem::replace(&mut self.hot, hot) != hot;
        if has_changed && self.held.is_none() {
            self.shows_tip = false;
            self.timer = hot.filter(|&index| !self.widgets[index].tip.is_empty()).map(|_| TIP_DELAY);
        }
        has_changed
    }

    pub(super) fn signal(&self, index: usize, change: Change) -> Heard<Signal<Id>> {
        let widget = &self.widgets[index];
        widget.id.map_or(Heard::Redraw, |id| Heard::Signal(Signal { id, row: widget.row, change }))
    }

    /// Does what a click or the space bar does.
    pub(super) fn activate(&mut self, index: usize) -> Heard<Signal<Id>> {
        let drop_area = self.widgets[index].drop_area();
        let change = match &mut self.widgets[index].body {
            Body::Button(_) | Body::List(_) => Change::Pressed,
            Body::Check(is_checked) => {
                *is_checked = !*is_checked;
                Change::Checked(*is_checked)
            }
            Body::Menu(list) => {
                let mut browsed = list.clone();
                browsed.choose(list.chosen, drop_area);
                self.dropped = Some((index, browsed));
                return Heard::Redraw;
            }
            _ => return Heard::Nothing,
        };
        self.signal(index, change)
    }

    /// Closes the open menu on the item that was being browsed.
    pub(super) fn accept_dropped(&mut self) -> Heard<Signal<Id>> {
        let Some((index, browsed)) = self.dropped.take() else { return Heard::Nothing };
        let chosen = browsed.chosen;
        self.widgets[index].body = Body::Menu(browsed);
        self.signal(index, Change::Chosen(chosen))
    }
}
