//! Sets up a match a step at a time, showing how far it has come.

use std::time::Duration;

use engine::text::Ink;
use engine::{Align, Keyboard, Mouse, Pen, Point, Reaction, Rect, Screen, Showing, State};
use formats::Ramp;
use referee::Match;
use rules::Setup;

use crate::battle::Session;
use crate::{Game, Route};

const WINDOW: Rect = Rect::new(170, 196, 300, 88);

enum Step {
    Mustering(Setup),
    Painting(Box<Match>),
    Done,
}

pub struct Loading(Step);

impl Loading {
    pub fn new(setup: Setup) -> Self {
        Self(Step::Mustering(setup))
    }
}

impl State<Game> for Loading {
    fn update(&mut self, game: &mut Game, _: Duration) -> Reaction<Route> {
        match std::mem::replace(&mut self.0, Step::Done) {
            Step::Mustering(setup) => {
                self.0 = Step::Painting(Box::new(Match::new(game.rules.clone(), game.doctrine.clone(), setup)))
            }
            Step::Painting(referee) => match Session::new(*referee, &game.library.files) {
                Ok(session) => game.session = Some(session),
                Err(error) => game.report(&error.into()),
            },
            Step::Done => return Reaction::Go(Route::Resume),
        }
        Reaction::Redraw
    }

    fn draw(&mut self, game: &Game, screen: &mut Screen) {
        let percent = match self.0 {
            Step::Mustering(_) => 0,
            Step::Painting(_) => 50,
            Step::Done => 100,
        };
        let mut pen = Pen::new(&game.kit);
        pen.sprite("picture/backdrop", 0, Point::default());
        pen.frame("frame/window", WINDOW);
        let inside = WINDOW.inset(22);
        pen.text(
            &game.kit.words.fill("loading.progress", &[("percent", &percent)]),
            Rect { h: 20, ..inside },
            Align::Centre,
            Ink::GOLD,
        );
        pen.gauge(Rect { y: inside.bottom() - 14, h: 14, ..inside }, percent, 100, Ramp::Lacquer);
        screen.compose(&game.kit, Some(pen.finish()), |_, _| {});
    }

    fn mouse(&mut self, _: &mut Game, _: Mouse) -> Reaction<Route> {
        Reaction::Nothing
    }

    fn key(&mut self, _: &mut Game, _: Keyboard) -> Reaction<Route> {
        Reaction::Nothing
    }

    fn focus(&mut self, _: bool) {}

    fn close(&mut self, _: &mut Game) -> Reaction<Route> {
        Reaction::Go(Route::Quit)
    }

    fn showing(&self, _: &Game) -> Showing<'_> {
        Showing { rest: Some(Duration::from_millis(1)), is_frozen: true, ..Showing::default() }
    }
}
