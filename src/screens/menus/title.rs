//! The title screen.

use engine::widgets::{Form, Signal};
use formats::Palette;
use serde::Deserialize;

use super::{Menu, Question};
use crate::layouts::Layouts;
use crate::records::Purpose;
use crate::{Game, Route};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TitleId {
    Campaign,
    Skirmish,
    Network,
    Load,
    Replays,
    Extras,
    Help,
    Options,
    Quit,
}

pub struct Title {
    palette: Option<Palette>,
}

impl Title {
    pub fn new(game: &Game) -> Self {
        Self { palette: game.library.palette("picture/title.palette").ok() }
    }
}

impl Menu for Title {
    type Id = TitleId;

    fn layout(layouts: &Layouts) -> &Form<TitleId> {
        &layouts.title
    }

    fn fill(&self, _: &Game, _: &mut Form<TitleId>) {}

    fn answer(&mut self, game: &mut Game, signal: Signal<TitleId>) -> Option<Route> {
        match signal.id {
            TitleId::Campaign => Some(Route::Campaign(None)),
            TitleId::Skirmish => Some(Route::Skirmish),
            TitleId::Network => Some(Route::Network),
            TitleId::Load => Some(game.shelf(Purpose::Load)),
            TitleId::Replays => Some(game.shelf(Purpose::Watch)),
            TitleId::Extras => Some(Route::Extras),
            TitleId::Help => Some(Route::Help),
            TitleId::Options => Some(Route::Options),
            TitleId::Quit => Some(Route::Quit),
        }
    }

    fn question(&self, game: &Game) -> Option<Question> {
        let message = game.meeting.is_asking_to_quit.then(|| game.kit.words.get("network.closing"))?;
        Some(Question { heading: "pause.quit".into(), message })
    }

    fn decide(&mut self, game: &mut Game, is_yes: bool) -> Option<Route> {
        game.meeting.is_asking_to_quit &= is_yes;
        game.meeting.is_asking_to_quit.then_some(Route::Quit)
    }

    fn palette(&self) -> Option<&Palette> {
        self.palette.as_ref()
    }
}
