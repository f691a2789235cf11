//! The wizard's window, which shows one page at a time.

use std::time::Duration;

use engine::text::{Ink, Size};
use engine::widgets::{Answer, Dialog, Form};
use engine::{Align, Input, Keyboard, Mouse, Pen, Point, Reaction, Screen, Showing, State};
use formats::Ramp;
use serde::de::DeserializeOwned;

use super::pages::{Choices, Id};
use super::{Page, Wizard};

/// Long enough for each file's name to be seen.
const STEP_TIME: Duration = Duration::from_millis(40);

pub struct Sheet {
    page: Page,
    choices: Choices,
    form: Form<Id>,
    dialog: Option<Dialog>,
}

fn layout<Id: Copy + Eq + DeserializeOwned>(wizard: &Wizard, name: &str) -> Form<Id> {
    let text = wizard.kit.files.text(&format!("data/layouts/{name}.toml")).expect("setup's archive holds its layouts");
    Form::parse(&text).expect("the built-in layouts are checked by a test")
}

impl Sheet {
    pub fn new(page: Page, wizard: &mut Wizard) -> Self {
        let mut sheet = Self { page, choices: Choices::default(), form: layout(wizard, "setup"), dialog: None };
        sheet.open(wizard);
        sheet
    }

    fn open(&mut self, wizard: &mut Wizard) {
        self.refresh(wizard);
        let first = [Id::List, Id::Folder].into_iter().find(|&id| self.form.areas(id).next().is_some());
        self.form.focus_on(first.unwrap_or(Id::Next));
    }

    fn refresh(&mut self, wizard: &mut Wizard) {
        self.page.fill(wizard, &self.choices, &mut self.form);
        if let Some(notice) = wizard.notice.take() {
            self.form.let_go();
            self.dialog = Some(layout::<Answer>(wizard, "dialog").notice(&wizard.kit, "setup.title", &notice));
        }
    }

    /// Turns to a page, if there is one to turn to.
    fn turn(&mut self, wizard: &mut Wizard, page: Option<Page>) -> Option<Page> {
        match page {
            Some(Page::Closed) => return page,
            Some(page) => {
                (self.page, self.choices) = (page, Choices::default());
                self.open(wizard);
            }
            None => self.refresh(wizard),
        }
        None
    }

    fn hear(&mut self, wizard: &mut Wizard, input: &Input) -> Reaction<Page> {
        match &mut self.dialog {
            Some(dialog) => dialog.hear(input, &wizard.kit.typeface).react(|_| {
                self.dialog = None;
                None
            }),
            None => self.form.hear(input, &wizard.kit.typeface).react(|signal| {
                let page = self.page.answer(wizard, &mut self.choices, signal);
                let page = page.inspect_err(|trouble| wizard.tell(trouble)).unwrap_or(None);
                self.turn(wizard, page)
            }),
        }
    }
}

impl State<Wizard> for Sheet {
    fn update(&mut self, wizard: &mut Wizard, elapsed: Duration) -> Reaction<Page> {
        let Page::Copying(site, job) = &mut self.page else { return Reaction::redraw_if(self.form.update(elapsed)) };
        let page = match job.step() {
            Ok(()) => job.is_done().then(|| Page::Installed(site.clone())),
            Err(trouble) => {
                wizard.tell(&trouble);
                Some(Page::Folder)
            }
        };
        self.turn(wizard, page).map_or(Reaction::Redraw, Reaction::Go)
    }

    fn draw(&mut self, wizard: &Wizard, screen: &mut Screen) {
        let mut pen = Pen::new(&wizard.kit);
        pen.picture(&wizard.backdrop, Point::default());
        pen.text_at(&wizard.kit.words.get("setup.title"), Point::new(20, 16), Ink::PLAIN.sized(Size::Double));
        self.form.draw(&mut pen, |pen| {
            if let (Page::Copying(_, job), Some(area)) = (&self.page, self.form.areas(Id::Gauge).next()) {
                pen.gauge(area, job.progress(), 100, Ramp::Lacquer);
                pen.text(&format!("{}%", job.progress()), area, Align::Centre, Ink::PLAIN);
            }
        });
        if let Some(dialog) = &self.dialog {
            dialog.draw(&mut pen, |_| {});
        }
        screen.compose(&wizard.kit, Some(pen.finish()), |_, _| {});
    }

    fn mouse(&mut self, wizard: &mut Wizard, mouse: Mouse) -> Reaction<Page> {
        self.hear(wizard, &Input::Mouse(mouse))
    }

    fn key(&mut self, wizard: &mut Wizard, keyboard: Keyboard) -> Reaction<Page> {
        self.hear(wizard, &Input::Keyboard(keyboard))
    }

    fn focus(&mut self, _: bool) {
        self.form.let_go();
    }

    fn close(&mut self, _: &mut Wizard) -> Reaction<Page> {
        if let Page::Copying(_, job) = &mut self.page {
            // There is no window left to tell of a failure in. The manifest lets the next run mend it.
            _ = if job.can_cancel() { job.cancel() } else { job.run(|_| {}) };
        }
        Reaction::Go(Page::Closed)
    }

    fn showing(&self, wizard: &Wizard) -> Showing<'_> {
        Showing {
            rest: matches!(self.page, Page::Copying(..)).then_some(STEP_TIME).or(self.form.rest()),
            cursor: wizard.kit.sprite("cursor/arrow", 0),
            typing_in: self.form.typing_in().filter(|_| self.dialog.is_none()),
            ..Showing::default()
        }
    }
}
