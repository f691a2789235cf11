//! Sets up a match a step at a time, showing how far it has come.

use std::time::Duration;

use chronicle::{Replay, Save};
use engine::text::Ink;
use engine::{Align, Keyboard, Mouse, Pen, Point, Reaction, Rect, Screen, Showing, State};
use formats::{FileError, Ramp};
use referee::{Match, Terms};

use crate::battle::Session;
use crate::meeting::Line;
use crate::{Game, Route};

const WINDOW: Rect = Rect::new(170, 196, 300, 88);

/// What a match is taken up from.
pub enum Start {
    New(Terms),
    /// The demonstration, which is not recorded.
    Show(Terms),
    Saved(Box<Save>),
    Replay(Box<Replay>),
    Network(Box<Match>, Box<Line>),
}

/// What is left to do once the match itself is ready.
type Painting = Box<dyn FnOnce(&Game) -> Result<Session, FileError>>;

enum Step {
    Mustering(Start),
    Painting(Painting),
    Done,
}

pub struct Loading(Step);

impl Loading {
    pub fn new(start: Start) -> Self {
        Self(Step::Mustering(start))
    }
}

fn muster(start: Start) -> Painting {
    let begin = |Terms { rules, doctrine, setup }| Match::new(rules, doctrine, setup);
    match start {
        Start::New(terms) => {
            let referee = begin(terms);
            Box::new(|game| Ok(Session::new(referee, &game.library.files)?.recorded(game)))
        }
        Start::Show(terms) => {
            let referee = begin(terms);
            Box::new(|game| Session::new(referee, &game.library.files))
        }
        Start::Saved(save) => Box::new(|game| Ok(Session::of_save(*save, &game.library.files)?.recorded(game))),
        Start::Network(referee, line) => Box::new(|game| Session::of_network(referee, line, &game.library.files)),
        Start::Replay(replay) => Box::new(|game| Session::of_replay(*replay, &game.library.files)),
    }
}

impl State<Game> for Loading {
    fn update(&mut self, game: &mut Game, _: Duration) -> Reaction<Route> {
        match std::mem::replace(&mut self.0, Step::Done) {
            Step::Mustering(start) => self.0 = Step::Painting(muster(start)),
            Step::Painting(paint) => match paint(game) {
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

    /// Others may be waiting for it.
    fn runs_unseen(&self, _: &Game) -> bool {
        true
    }

    fn showing(&self, _: &Game) -> Showing<'_> {
        Showing { rest: Some(Duration::from_millis(1)), is_frozen: true, ..Showing::default() }
    }
}
