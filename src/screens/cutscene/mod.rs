//! Films and story scenes. Either ends by going on to a route that it was given.

mod film;
mod projector;
mod story;

use std::time::Duration;

use engine::{Button, Key, Keyboard, Mouse, MouseAction, Reaction, Screen, Showing, State};
use library::Fault;
use sound::Piece;

use self::film::FilmScene;
use self::story::StoryScene;
pub use self::story::sketch;
use crate::{Game, Route};

/// What has become of a scene.
#[derive(PartialEq, Eq)]
enum Progress {
    Same,
    Changed,
    Over,
}

trait Scene {
    fn update(&mut self, game: &mut Game, elapsed: Duration) -> Progress;

    /// Passes over the present line, or over all of a scene that has no lines.
    fn hasten(&mut self, game: &Game) -> Progress;

    fn draw(&mut self, game: &Game, screen: &mut Screen);

    fn showing(&self, game: &Game) -> Showing<'_>;
}

struct Cutscene {
    /// `None` if it could not be opened.
    scene: Option<Box<dyn Scene>>,
    then: Option<Route>,
}

/// A film of this name if there is one that opens, or else the story scene.
pub fn open(name: &str, then: Route, game: &mut Game) -> Box<dyn State<Game>> {
    let film = FilmScene::open(name, game).map_err(|fault| game.report(&fault));
    let scene: Result<Option<Box<dyn Scene>>, Fault> = match film {
        Ok(Some(film)) => Ok(Some(Box::new(film))),
        Err(()) if !game.library.story_names().iter().any(|story| story == name) => Ok(None),
        _ => game.library.story(name, &game.rules).map(|story| {
            game.speakers
                .music
                .repeat(story.music.as_ref().and_then(|name| name.parse().ok()).unwrap_or(Piece::Council));
            Some(Box::new(StoryScene::new(story, game)) as _)
        }),
    };
    Box::new(Cutscene { scene: scene.map_err(|fault| game.report(&fault)).ok().flatten(), then: Some(then) })
}

impl Cutscene {
    fn act(&mut self, action: impl FnOnce(&mut dyn Scene) -> Progress) -> Reaction<Route> {
        match self.scene.as_mut().map_or(Progress::Over, |scene| action(scene.as_mut())) {
            Progress::Over => self.then.take().map_or(Reaction::Nothing, Reaction::Go),
            progress => Reaction::redraw_if(progress == Progress::Changed),
        }
    }
}

impl State<Game> for Cutscene {
    fn update(&mut self, game: &mut Game, elapsed: Duration) -> Reaction<Route> {
        self.act(|scene| scene.update(game, elapsed))
    }

    fn draw(&mut self, game: &Game, screen: &mut Screen) {
        self.scene.iter_mut().for_each(|scene| scene.draw(game, screen));
    }

    fn mouse(&mut self, game: &mut Game, mouse: Mouse) -> Reaction<Route> {
        match mouse.action {
            MouseAction::Press { button: Button::Left, .. } => self.act(|scene| scene.hasten(game)),
            MouseAction::Press { .. } => self.act(|_| Progress::Over),
            _ => Reaction::Nothing,
        }
    }

    fn key(&mut self, game: &mut Game, keyboard: Keyboard) -> Reaction<Route> {
        match keyboard {
            _ if game.hear_anywhere(&keyboard) => Reaction::Redraw,
            Keyboard::Press { key: Key::Escape, repeat: false, .. } => self.act(|_| Progress::Over),
            Keyboard::Press { repeat: false, modifiers, .. } if !modifiers.alt => self.act(|scene| scene.hasten(game)),
            _ => Reaction::Nothing,
        }
    }

    fn focus(&mut self, _: bool) {}

    /// In the midst of a match, it leaves the battle to ask whether to quit.
    fn close(&mut self, game: &mut Game) -> Reaction<Route> {
        if game.session.is_some() { self.act(|_| Progress::Over) } else { Reaction::Go(Route::Quit) }
    }

    fn showing(&self, game: &Game) -> Showing<'_> {
        let at_once = || Showing { rest: Some(Duration::ZERO), ..Showing::default() };
        self.scene.as_ref().map_or_else(at_once, |scene| scene.showing(game))
    }
}
