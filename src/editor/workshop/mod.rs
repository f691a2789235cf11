//! The editor as a whole: the desk, any page open over it, and the questions that guard unsaved work.

mod deeds;
mod input;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use control::Scroller;
use engine::widgets::{Dialog, Form};
use engine::{Kit, Pen, Showing};
use library::{Fault, Library};
use rules::{Rules, Setup};

use crate::bench::{Bench, meadow};
use crate::desk::Desk;
use crate::document::Document;
use crate::pages::{Deed, Id, Layouts, Next, Page};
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
            dialog: notice.map(|notice| (layouts.dialog.notice(kit, "editor.heading", &notice), None)),
            scroller: Scroller::default(),
            kept_state: 0,
            until_draft: DRAFT_DELAY,
            has_lost_draft: false,
            has_clicked: false,
            bench,
            layouts,
        })
    }

    fn follow(&mut self, kit: &Kit, next: Next) -> Option<Exit> {
        let document = &self.bench.document;
        let (question, deed) = match next {
            Next::Stay => return None,
            Next::Close => return self.close_page(),
            Next::Open(page) => return self.open_page(kit, page),
            Next::Tell(message) => return self.tell(kit, &message),
            Next::Do(deed @ (Deed::Quit(_) | Deed::Replace(_))) if !document.is_saved() => ("editor.discard", deed),
            Next::Do(Deed::Save(file)) if file.exists() && document.file.as_ref() != Some(&file) => {
                ("editor.overwrite", Deed::Save(file))
            }
            Next::Do(deed) => return self.carry_out(kit, deed),
        };
        self.let_go();
        self.dialog = Some((self.layouts.dialog.question(kit, "editor.heading", &kit.words.get(question)), Some(deed)));
        None
    }

    fn open_page(&mut self, kit: &Kit, page: Box<dyn Page>) -> Option<Exit> {
        self.let_go();
        let mut form = page.layout(&self.layouts).clone();
        page.fill(&self.bench, &kit.words, &mut form);
        page.first_focus().into_iter().for_each(|id| form.focus_on(id));
        self.page = Some((page, form));
        None
    }

    fn close_page(&mut self) -> Option<Exit> {
        self.let_go();
        self.page = None;
        None
    }

    fn tell(&mut self, kit: &Kit, message: &str) -> Option<Exit> {
        self.let_go();
        self.dialog = Some((self.layouts.dialog.notice(kit, "fault.heading", message), None));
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
