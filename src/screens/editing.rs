//! The map editor as a program state. It stays open behind a trial of its map.

use std::path::Path;
use std::time::Duration;

use editor::{Exit, Layouts, Shelf, Workshop};
use engine::{Input, Key, Keyboard, Mouse, Pen, Reaction, Screen, Showing, State};
use library::Fault;
use sound::Effect;

use crate::{Game, Route};

/// Plays the map, and comes back from it.
pub const TRIAL_KEY: Key = Key::F12;

impl Game {
    /// Opens the editor on a map, or on a new one.
    pub fn edit(&mut self, map: Option<&Path>) -> Result<Route, Fault> {
        let shelf = self.launch.home.as_ref().map(|home| Shelf(home.data_folder().to_owned()));
        let layouts = Layouts::read(&self.library)?;
        self.workshop =
            Some(Box::new(Workshop::open(self.library.clone(), self.rules.clone(), layouts, shelf, map, &self.kit)?));
        Ok(Route::Editor)
    }
}

/// Empty once the player has left.
pub struct Editing(pub Option<Box<Workshop>>);

impl Editing {
    fn hear(&mut self, game: &mut Game, input: &Input) -> Reaction<Route> {
        if matches!(input, Input::Keyboard(keyboard) if game.hear_anywhere(keyboard)) {
            return Reaction::Redraw;
        }
        let reaction = self.0.as_mut().map(|workshop| workshop.hear(&game.kit, &game.settings.keys, input));
        if self.0.as_mut().is_some_and(|workshop| std::mem::take(&mut workshop.has_clicked)) {
            game.speakers.effects.play(Effect::Click);
        }
        match reaction {
            None | Some(Reaction::Nothing) => Reaction::Nothing,
            Some(Reaction::Redraw) => Reaction::Redraw,
            Some(Reaction::Go(Exit::Play(setup))) => Reaction::Go(Route::Load(setup)),
            Some(Reaction::Go(exit)) => {
                self.0 = None;
                Reaction::Go(if matches!(exit, Exit::Close) || game.launch.is_editor {
                    Route::Quit
                } else {
                    Route::Title
                })
            }
        }
    }
}

impl State<Game> for Editing {
    fn release(self: Box<Self>, game: &mut Game) {
        game.workshop = self.0;
    }

    fn update(&mut self, game: &mut Game, elapsed: Duration) -> Reaction<Route> {
        Reaction::redraw_if(self.0.as_mut().is_some_and(|workshop| workshop.update(&game.kit, elapsed)))
    }

    fn draw(&mut self, game: &Game, screen: &mut Screen) {
        let mut pen = Pen::new(&game.kit);
        self.0.iter_mut().for_each(|workshop| workshop.draw(&mut pen));
        screen.compose(&game.kit, Some(pen.finish()), |_, _| {});
    }

    fn mouse(&mut self, game: &mut Game, mouse: Mouse) -> Reaction<Route> {
        self.hear(game, &Input::Mouse(mouse))
    }

    fn key(&mut self, game: &mut Game, keyboard: Keyboard) -> Reaction<Route> {
        self.hear(game, &Input::Keyboard(keyboard))
    }

    fn focus(&mut self, _: bool) {
        self.0.iter_mut().for_each(|workshop| workshop.let_go());
    }

    fn close(&mut self, game: &mut Game) -> Reaction<Route> {
        self.hear(game, &Input::Close)
    }

    fn showing(&self, game: &Game) -> Showing<'_> {
        self.0.as_ref().map(|workshop| workshop.showing(&game.kit)).unwrap_or_default()
    }
}
