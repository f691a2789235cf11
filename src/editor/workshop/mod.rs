//! The editor as a whole: the desk, any page open over it, and the questions that guard unsaved work.

mod deeds;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use control::{Bindings, Scroller};
use engine::widgets::{Answer, Change, Dialog, Form, Heard, Signal};
use engine::{Input, Key, Keyboard, Kit, Modifiers, Pen, Point, Reaction, Showing};
use library::{Fault, Library};
use rules::{Rules, Setup};

use crate::bench::{Bench, meadow};
use crate::desk::Desk;
use crate::document::Document;
use crate::pages::{Deed, Events, Files, Id, Layouts, Next, Page, Settings, Warnings};
use crate::{Shelf, shelf};

const DRAFT_DELAY: Duration = Duration::from_secs(2);
const FRAME: Duration = Duration::from_millis(16);
const SCROLL_SPEED: u32 = 900;

pub enum Exit {
    Play(Setup),
    Leave,
    /// The window is being closed.
    Close,
}

pub struct Workshop {
    /// Set whenever a widget answers, for whoever makes the sounds.
    pub has_clicked: bool,
    bench: Bench,
    layouts: Layouts,
    desk: Desk,
    form: Form<Id>,
    page: Option<(Box<dyn Page>, Form<Id>)>,
    /// With what a yes does.
    dialog: Option<(Dialog, Option<Deed>)>,
    scroller: Scroller,
    /// The state of the document that the draft or its own file holds.
    kept_state: u64,
    until_draft: Duration,
    /// A draft that cannot be written is told of once.
    has_lost_draft: bool,
}

impl Workshop {
    /// Opens a map, or a new one. Work that a crash left behind comes first, and a broken file is told of.
    pub fn open(
        library: Library,
        rules: Arc<Rules>,
        layouts: Layouts,
        shelf: Option<Shelf>,
        map: Option<&Path>,
        kit: &Kit,
    ) -> Result<Self, Fault> {
        let draft = shelf.as_ref().and_then(|shelf| shelf.draft(&rules));
        let mut notice = matches!(draft, Some(Ok(_))).then(|| kit.words.get("editor.recovered"));
        let opened = draft.or_else(|| map.map(|map| shelf::open(&library, &rules, map)));
        let document = (opened.and_then(|opened| opened.map_err(|fault| notice = Some(fault.told(&kit.words))).ok()))
            .unwrap_or_else(|| Document::new(meadow(64, &rules), kit.words.get("editor.untitled"), None));
        let bench = Bench { document, rules, library, shelf };
        Ok(Self {
            desk: Desk::new(&kit.files, &bench)?,
            form: layouts.desk.clone(),
            page: None,
            dialog: notice.map(|notice| (layouts.dialog.notice(&kit.words.get("editor.heading"), &notice), None)),
            scroller: Scroller::default(),
            kept_state: 0,
            until_draft: DRAFT_DELAY,
            has_lost_draft: false,
            has_clicked: false,
            bench,
            layouts,
        })
    }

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

    fn follow(&mut self, kit: &Kit, next: Next) -> Option<Exit> {
        let document = &self.bench.document;
        let (question, deed) = match next {
            Next::Stay => return None,
            Next::Close => return self.show_page(None),
            Next::Open(page) => return self.show_page(Some(page)),
            Next::Tell(message) => return self.tell(kit, &message),
            Next::Do(deed @ (Deed::Quit(_) | Deed::Replace(_))) if !document.is_saved() => ("editor.discard", deed),
            Next::Do(Deed::Save(file)) if file.exists() && document.file.as_ref() != Some(&file) => {
                ("editor.overwrite", Deed::Save(file))
            }
            Next::Do(deed) => return self.carry_out(kit, deed),
        };
        self.let_go();
        self.dialog = Some((
            self.layouts.dialog.question(&kit.words.get("editor.heading"), &kit.words.get(question)),
            Some(deed),
        ));
        None
    }

    fn show_page(&mut self, page: Option<Box<dyn Page>>) -> Option<Exit> {
        self.let_go();
        self.page = page.map(|page| {
            let form = page.layout(&self.layouts).clone();
            (page, form)
        });
        None
    }

    fn tell(&mut self, kit: &Kit, message: &str) -> Option<Exit> {
        self.let_go();
        self.dialog = Some((self.layouts.dialog.notice(&kit.words.get("fault.heading"), message), None));
        None
    }

    /// Forgets every key and button that is held.
    pub fn let_go(&mut self) {
        self.scroller = Scroller::default();
        self.desk.let_go();
        self.form.let_go();
        self.bench.document.commit();
    }

    /// Says whether there is anything new to show.
    pub fn update(&mut self, kit: &Kit, elapsed: Duration) -> bool {
        let is_scrolling = self.scroller.is_moving();
        if is_scrolling {
            self.desk.tableau.scroll(self.scroller.step(elapsed, SCROLL_SPEED));
            self.desk.follow_pointer(&mut self.bench);
        }
        self.until_draft = if self.is_draft_stale() { self.until_draft.saturating_sub(elapsed) } else { DRAFT_DELAY };
        let keeps_draft = self.until_draft.is_zero();
        if keeps_draft {
            self.keep_draft(kit);
        }
        self.page.as_mut().map_or(&mut self.form, |(_, form)| form).update(elapsed) || is_scrolling || keeps_draft
    }

    pub fn draw(&mut self, pen: &mut Pen) {
        let (words, document) = (&pen.kit.words, &self.bench.document);
        self.desk.fill(&self.bench, words, &mut self.form);
        self.form.set(Id::Undo, |button| button.enable(document.can_undo()));
        self.form.set(Id::Redo, |button| button.enable(document.can_redo()));
        self.form.set(Id::Document, |label| {
            label.say(format!("{}{}", if document.is_saved() { "" } else { "*" }, document.name))
        });
        self.desk.draw(pen, &self.bench);
        self.form.draw(pen, |_| {});
        if let Some((page, form)) = &mut self.page {
            page.fill(&self.bench, words, form);
            form.draw(pen, |_| {});
        }
        if let Some((dialog, _)) = &self.dialog {
            dialog.draw(pen, |_| {});
        }
    }

    pub fn showing(&self, kit: &Kit) -> Showing<'_> {
        let form = self.page.as_ref().map_or(&self.form, |(_, form)| form);
        let rests = [
            self.scroller.is_moving().then_some(FRAME),
            self.is_draft_stale().then_some(self.until_draft),
            form.rest(),
        ];
        Showing {
            rest: rests.into_iter().flatten().min(),
            cursor: kit.sprite("cursor/arrow", 0),
            typing_in: form.typing_in().filter(|_| self.dialog.is_none()),
            ..Showing::default()
        }
    }
}
