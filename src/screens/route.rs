//! The one table of program states.

use engine::{Program, State, WindowWish};
use formats::Palette;
use rules::Setup;

use crate::Game;
use crate::battle::BattleScreen;
use crate::campaign::{Atlas, Debrief};
use crate::cutscene;
use crate::editing::Editing;
use crate::loading::{Loading, Start};
use crate::meeting::{Finder, Line, Lobby};
use crate::menus::{Extras, Help, Keys, Options, Results, Skirmish, SoundOptions, Title, open};
use crate::records::{Recovery, ShelfMenu};

pub enum Route {
    Title,
    /// The campaign map, at a mission or where the player left off.
    Campaign(Option<String>),
    Skirmish,
    Network,
    Lobby(Box<Line>),
    Options,
    Keys,
    Sound,
    Help,
    Extras,
    /// Sets up a match, then goes to the battle.
    Load(Setup),
    /// The same, from a save, a replay or another match's terms.
    Begin(Start),
    /// The player's saves or replays.
    Shelf(Box<ShelfMenu>),
    Recovery(Box<Recovery>),
    /// The match in progress, or the title if there is none.
    Resume,
    Results,
    /// A film or story scene by name, and where to go after it.
    Cutscene(String, Box<Route>),
    /// The editor that [`Game::edit`] has opened.
    Editor,
    Quit,
}

impl Route {
    pub fn after_cutscene(self, name: &str) -> Self {
        Self::Cutscene(name.into(), Box::new(self))
    }
}

impl Program for Game {
    type Route = Route;

    fn enter(&mut self, route: Route) -> Option<Box<dyn State<Self>>> {
        if !matches!(
            route,
            Route::Shelf(_)
                | Route::Options
                | Route::Keys
                | Route::Sound
                | Route::Help
                | Route::Resume
                | Route::Results
                | Route::Cutscene(..)
        ) {
            self.end_session();
        }
        self.save_settings();
        self.accompany(&route);
        Some(match (route, self.session.is_some()) {
            (Route::Editor | Route::Title | Route::Skirmish, _) if self.workshop.is_some() => {
                Box::new(Editing(self.workshop.take()))
            }
            (Route::Title | Route::Editor, _) | (Route::Resume | Route::Results, false) => open(Title::new(self), self),
            (Route::Campaign(mission), _) => open(Atlas::new(self, mission.as_deref()), self),
            (Route::Skirmish, _) => open(Skirmish::new(self), self),
            (Route::Network, _) => open(Finder::new(self), self),
            (Route::Lobby(line), _) => open(Lobby::new(line), self),
            (Route::Options, _) => open(Options::new(self), self),
            (Route::Keys, _) => open(Keys::default(), self),
            (Route::Sound, _) => open(SoundOptions, self),
            (Route::Extras, _) => open(Extras::new(self), self),
            (Route::Help, _) => open(Help::default(), self),
            (Route::Load(setup), _) => Box::new(Loading::new(Start::New(self.terms(setup)))),
            (Route::Begin(start), _) => Box::new(Loading::new(start)),
            (Route::Shelf(shelf), _) => open(*shelf, self),
            (Route::Recovery(recovery), _) => open(*recovery, self),
            (Route::Resume, true) => Box::new(BattleScreen::new(self.session.take()?, self)),
            (Route::Results, true) => {
                let session = self.end_session()?;
                match Debrief::of(&session) {
                    Some(debrief) => open(debrief, self),
                    None => open(Results::new(&session), self),
                }
            }
            (Route::Cutscene(name, then), _) => cutscene::open(&name, *then, self),
            (Route::Quit, _) if self.meeting.holds_up_quitting() => open(Title::new(self), self),
            (Route::Quit, _) => {
                self.vault().inspect(|vault| vault.wait());
                self.hear_scribe();
                return None;
            }
        })
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }

    fn gauges(&self) -> Option<&engine::Kit> {
        self.settings.gauges.then_some(&self.kit)
    }

    fn window(&self) -> WindowWish {
        let (title, full_screen) = (self.kit.words.get("title.name"), self.settings.full_screen);
        WindowWish { title, scale: self.scale(), full_screen, ..WindowWish::default() }
    }
}
