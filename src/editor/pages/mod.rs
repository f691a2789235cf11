//! The windows that open over the desk.

mod events;
mod files;
mod line;
mod settings;
mod warnings;

use std::path::PathBuf;

use engine::text::Catalog;
use engine::widgets::{Dialog, Form, Signal};
pub use events::Events;
pub use files::Files;
use library::{Fault, Library};
use rules::Cell;
use serde::Deserialize;
pub use settings::Settings;
pub use warnings::Warnings;

use crate::Exit;
use crate::bench::Bench;
use crate::document::Document;

/// The widgets of all the editor's layouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[rustfmt::skip]
pub enum Id {
    Files, Settings, Events, Check, Undo, Redo, Play, Document, Status, Place,
    Layer, OtherLayer, List, SizeCaption, Size, Fill, Mirror, Seat, Name,
    Close, Open, New, Save, Quit, Style, Seats, Seed,
    Light, Wind, Shifts, OtherShifts, Cast, Role, Lord, Team, Opening, Fate,
    Add, Remove, Raise, Repeat, Lines, AddTrigger, AddAction, Edit, RemoveLine, RaiseLine,
    Keyword, Caption, Choice, Typed, Accept, Cancel,
}

#[derive(Clone)]
pub struct Layouts {
    pub(crate) dialog: Dialog,
    pub(crate) desk: Form<Id>,
    files: Form<Id>,
    settings: Form<Id>,
    events: Form<Id>,
    line: Form<Id>,
    warnings: Form<Id>,
}

impl Layouts {
    pub fn read(library: &Library) -> Result<Self, Fault> {
        Ok(Self {
            dialog: library.form("dialog")?,
            desk: library.form("editor")?,
            files: library.form("editor-files")?,
            settings: library.form("editor-settings")?,
            events: library.form("editor-events")?,
            line: library.form("editor-line")?,
            warnings: library.form("editor-warnings")?,
        })
    }
}

pub enum Deed {
    LookAt(Cell),
    Save(PathBuf),
    Replace(Box<Document>),
    Play,
    Quit(Exit),
}

pub enum Next {
    Stay,
    Close,
    Open(Box<dyn Page>),
    Tell(String),
    /// The player is asked first if it would lose work.
    Do(Deed),
}

pub trait Page {
    fn layout<'a>(&self, layouts: &'a Layouts) -> &'a Form<Id>;

    /// The widget that has the keyboard at first.
    fn first_focus(&self) -> Option<Id> {
        None
    }

    fn fill(&self, bench: &Bench, words: &Catalog, form: &mut Form<Id>);

    fn answer(&mut self, bench: &mut Bench, words: &Catalog, signal: Signal<Id>) -> Next;
}
