//! Offers back a match that was cut short.

use std::path::PathBuf;

use chronicle::{Abandoned, Save};
use engine::Pen;
use engine::widgets::{Form, Signal};
use serde::Deserialize;

use super::cover::Cover;
use super::label;
use crate::layouts::Layouts;
use crate::menus::Menu;
use crate::{Game, Route};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RecoveryId {
    Cover,
    Crash,
    Resume,
    Later,
}

pub struct Recovery {
    save: Save,
    crash: Option<PathBuf>,
    cover: Cover,
    /// Its journal stays where it is until the player has answered.
    abandoned: Option<Abandoned>,
}

impl Recovery {
    pub fn new(game: &Game, save: Save, crash: Option<PathBuf>) -> Self {
        Self { cover: Cover::new(&label(&game.library, &save.referee, &save.view)), save, crash, abandoned: None }
    }

    pub fn of(game: &Game, abandoned: Abandoned) -> Self {
        let offer = Self::new(game, abandoned.save.clone(), abandoned.crash.clone());
        Self { abandoned: Some(abandoned), ..offer }
    }
}

impl Menu for Recovery {
    type Id = RecoveryId;

    fn layout(layouts: &Layouts) -> &Form<RecoveryId> {
        &layouts.recovery
    }

    fn fill(&self, game: &Game, form: &mut Form<RecoveryId>) {
        let told = self.crash.as_ref().map(|file| game.kit.words.fill("recovery.crash", &[("file", &file.display())]));
        form.set(RecoveryId::Crash, |paragraph| paragraph.say(told.clone().unwrap_or_default()));
    }

    fn answer(&mut self, game: &mut Game, signal: Signal<RecoveryId>) -> Option<Route> {
        if let Some((vault, abandoned)) = game.vault().zip(self.abandoned.take()) {
            vault.retire(abandoned);
        }
        Some(match signal.id {
            RecoveryId::Resume => Route::resuming(self.save.clone()),
            _ => Route::Title,
        })
    }

    fn draw(&self, _: &Game, form: &Form<RecoveryId>, pen: &mut Pen) {
        form.areas(RecoveryId::Cover).for_each(|area| self.cover.draw(pen, area));
    }
}
