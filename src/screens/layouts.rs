//! Every form, read once at the start so that a broken layout is met before any screen needs it.

use engine::widgets::{Dialog, Form};
use library::{Fault, Library};
use rules::Problem;
use serde::de::DeserializeOwned;

use crate::battle::{DuelId, PauseId, ViewerId};
use crate::menus::{HelpId, KeysId, OptionsId, ResultsId, SkirmishId, SoundId, TitleId};
use crate::records::{RecoveryId, ShelfId};

pub struct Layouts {
    pub dialog: Dialog,
    pub title: Form<TitleId>,
    pub skirmish: Form<SkirmishId>,
    pub options: Form<OptionsId>,
    pub keys: Form<KeysId>,
    pub sound: Form<SoundId>,
    pub help: Form<HelpId>,
    pub results: Form<ResultsId>,
    pub shelf: Form<ShelfId>,
    pub recovery: Form<RecoveryId>,
    pub viewer: Form<ViewerId>,
    pub pause: Form<PauseId>,
    pub duel: Form<DuelId>,
    pub duel_inset: Form<DuelId>,
}

impl Layouts {
    pub fn read(library: &Library) -> Result<Self, Fault> {
        Ok(Self {
            dialog: form(library, "dialog")?,
            title: form(library, "title")?,
            skirmish: form(library, "skirmish")?,
            options: form(library, "options")?,
            keys: form(library, "keys")?,
            sound: form(library, "sound")?,
            help: form(library, "help")?,
            results: form(library, "results")?,
            shelf: form(library, "shelf")?,
            recovery: form(library, "recovery")?,
            viewer: form(library, "viewer")?,
            pause: form(library, "pause")?,
            duel: form(library, "duel")?,
            duel_inset: form(library, "duel-inset")?,
        })
    }
}

fn form<Id: Copy + Eq + DeserializeOwned>(library: &Library, name: &str) -> Result<Form<Id>, Fault> {
    let file = format!("data/layouts/{name}.toml");
    let text = library.files.text(&file)?;
    Form::parse(&text).map_err(|error| library.located(Problem::from_toml(&file, &text, &error)))
}
