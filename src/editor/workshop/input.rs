//! Gives input to the foremost of the dialog, the page and the desk.

use control::Bindings;
use engine::widgets::{Answer, Change, Heard, Signal};
use engine::{Input, Key, Keyboard, Kit, Modifiers, Point, Reaction};

use super::{Exit, Workshop};
use crate::pages::{Deed, Events, Files, Id, Next, Settings, Warnings};

impl Workshop {
    pub fn hear(&mut self, kit: &Kit, keys: &Bindings, input: &Input) -> Reaction<Exit> {
        let reaction = if *input == Input::Close {
            self.follow(kit, Next::Do(Deed::Quit(Exit::Close))).map_or(Reaction::Redraw, Reaction::Go)
        } else if let Some((dialog, _)) = &mut self.dialog {
            dialog.hear(input, &kit.typeface).react(|signal| {
                self.has_clicked = true;
                let deed = self.dialog.take()?.1.filter(|_| signal.id == Answer::Yes)?;
                self.carry_out(kit, deed)
            })
        } else if let Some((page, form)) = &mut self.page {
            match form.hear(input, &kit.typeface) {
                Heard::Signal(signal) => {
                    self.has_clicked = !matches!(signal.change, Change::Typed(_));
                    let next = if signal.id == Id::Close {
                        Next::Close
                    } else {
                        page.answer(&mut self.bench, &kit.words, signal)
                    };
                    self.follow(kit, next).map_or(Reaction::Redraw, Reaction::Go)
                }
                heard => heard.react(|_| None),
            }
        } else {
            self.hear_at_desk(kit, keys, input)
        };
        if !self.desk.is_dragging() && !matches!(reaction, Reaction::Nothing) {
            self.bench.document.commit();
        }
        reaction
    }

    fn hear_at_desk(&mut self, kit: &Kit, keys: &Bindings, input: &Input) -> Reaction<Exit> {
        let mut has_changed = false;
        match *input {
            Input::Mouse(mouse) if !self.form.is_engaged() => {
                let dragged = self.scroller.mouse(mouse, false);
                self.desk.tableau.scroll(dragged);
                has_changed = self.desk.mouse(&mut self.bench, mouse) || dragged != Point::default();
                if self.desk.is_dragging() {
                    self.form.blur();
                    return Reaction::redraw_if(has_changed);
                }
            }
            Input::Keyboard(Keyboard::Press { key, modifiers: Modifiers { ctrl: true, shift, .. }, .. }) => {
                let id = match key {
                    Key::Z if !shift => Id::Undo,
                    Key::Z | Key::Y => Id::Redo,
                    Key::S => Id::Save,
                    _ => return self.form.hear(input, &kit.typeface).react(|_| None),
                };
                return self.use_button(kit, id).map_or(Reaction::Redraw, Reaction::Go);
            }
            Input::Keyboard(ref keyboard @ (Keyboard::Press { key, .. } | Keyboard::Release(key)))
                if self.form.typing_in().is_none()
                    && keys.action(key).is_some_and(|action| {
                        self.scroller.key(action, matches!(keyboard, Keyboard::Press { .. }))
                    }) =>
            {
                return Reaction::Redraw;
            }
            _ => {}
        }
        match self.form.hear(input, &kit.typeface) {
            Heard::Nothing => Reaction::redraw_if(has_changed),
            heard => heard.react(|signal: Signal<Id>| {
                self.has_clicked = true;
                self.desk.answer(&mut self.bench, signal.clone());
                self.use_button(kit, signal.id)
            }),
        }
    }

    fn use_button(&mut self, kit: &Kit, id: Id) -> Option<Exit> {
        let can_play = || self.bench.warnings(&kit.words).iter().all(|warning| !warning.is_fatal);
        let next = match (id, &self.bench.document.file) {
            (Id::Save, Some(file)) => Next::Do(Deed::Save(file.clone())),
            (Id::Files | Id::Save, _) => Next::Open(Box::new(Files::new(&self.bench))),
            (Id::Settings, _) => Next::Open(Box::new(Settings)),
            (Id::Events, _) => Next::Open(Box::new(Events::default())),
            (Id::Play, _) if can_play() => Next::Do(Deed::Play),
            (Id::Check | Id::Play, _) => Next::Open(Box::new(Warnings::new(&self.bench, &kit.words))),
            (Id::Undo | Id::Redo, _) => {
                self.form.blur();
                let document = &mut self.bench.document;
                if id == Id::Undo {
                    document.undo()
                } else {
                    document.redo()
                }
                Next::Stay
            }
            _ => Next::Stay,
        };
        self.follow(kit, next)
    }
}
