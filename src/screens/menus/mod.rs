//! The screens that are one form over a picture.

mod extras;
mod help;
mod keys;
mod options;
pub mod recipe;
mod results;
pub mod seating;
mod skirmish;
mod sound;
mod title;

use std::time::Duration;

pub use self::sound::{SoundId, SoundOptions};
use engine::text::Ink;
use engine::widgets::{Answer, Dialog, Form, Signal};
use engine::{Align, Input, Keyboard, Mouse, Pen, Reaction, Rect, Screen, Showing, State};
pub use extras::{Extras, ExtrasId};
use formats::Palette;
pub use help::{Help, HelpId};
pub use keys::{Keys, KeysId};
pub use options::{Options, OptionsId};
pub use results::{Results, ResultsId};
pub use skirmish::{Skirmish, SkirmishId};
pub use title::{Title, TitleId};

use crate::layouts::Layouts;
use crate::{Game, Route};

pub struct Question {
    /// The key of a string.
    pub heading: String,
    pub message: String,
}

/// How often a network is listened to.
const LIVE_REST: Duration = Duration::from_millis(40);
const ASIDE: Rect = Rect::new(4, 452, 430, 26);

pub trait Menu: 'static {
    type Id: Copy + Eq;

    fn layout(layouts: &Layouts) -> &Form<Self::Id>;

    /// Sets every widget's value: at the start, and again after each answer.
    fn fill(&self, game: &Game, form: &mut Form<Self::Id>);

    fn answer(&mut self, game: &mut Game, signal: Signal<Self::Id>) -> Option<Route>;

    /// Whether it changes with no input, and so needs [`Self::update`].
    fn is_live(&self) -> bool {
        false
    }

    fn update(&mut self, _game: &mut Game, _elapsed: Duration) -> Option<Route> {
        None
    }

    /// What it must ask before it goes on. The answer comes to [`Self::decide`].
    fn question(&self, _game: &Game) -> Option<Question> {
        None
    }

    fn decide(&mut self, _game: &mut Game, _is_yes: bool) -> Option<Route> {
        None
    }

    /// The widget that has the keyboard at first.
    fn first_focus(&self) -> Option<Self::Id> {
        None
    }

    /// Draws the layout's areas.
    fn draw(&self, _game: &Game, _form: &Form<Self::Id>, _pen: &mut Pen) {}

    /// Takes input before the form does, and says whether it did.
    fn intercept(&mut self, _game: &mut Game, _input: &Input) -> bool {
        false
    }

    fn palette(&self) -> Option<&Palette> {
        None
    }
}

pub fn open<M: Menu>(menu: M, game: &mut Game) -> Box<dyn State<Game>> {
    let mut screen =
        MenuScreen { menu, form: M::layout(&game.layouts).clone(), dialog: None, aside: None, is_closing: false };
    screen.refresh(game);
    screen.menu.first_focus().into_iter().for_each(|id| screen.form.focus_on(id));
    Box::new(screen)
}

struct MenuScreen<M: Menu> {
    menu: M,
    form: Form<M::Id>,
    dialog: Option<Dialog>,
    /// News that needs no answer.
    aside: Option<String>,
    /// The dialog asks whether to quit.
    is_closing: bool,
}

impl<M: Menu> MenuScreen<M> {
    fn refresh(&mut self, game: &mut Game) {
        self.menu.fill(game, &mut self.form);
        if self.dialog.is_none() {
            let dialog = &game.layouts.dialog;
            let question = self.menu.question(game).map(|it| dialog.question(&game.kit, &it.heading, &it.message));
            let notice = || game.notices.pop_front().map(|it| dialog.notice(&game.kit, "fault.heading", &it));
            self.dialog = question.or_else(notice).inspect(|_| self.form.let_go());
        }
    }

    fn hear(&mut self, game: &mut Game, input: &Input) -> Reaction<Route> {
        let is_intercepted = self.dialog.is_none() && self.menu.intercept(game, input);
        if is_intercepted || matches!(input, Input::Keyboard(keyboard) if game.hear_anywhere(keyboard)) {
            self.refresh(game);
            return Reaction::Redraw;
        }
        match &mut self.dialog {
            Some(dialog) => game.speakers.echo(dialog.hear(input, &game.kit.typeface)).react(|signal| {
                self.dialog = None;
                let route = match (std::mem::take(&mut self.is_closing), signal.id == Answer::Yes) {
                    (true, is_yes) => is_yes.then_some(Route::Quit),
                    (false, is_yes) => self.menu.decide(game, is_yes),
                };
                route.or_else(|| {
                    self.refresh(game);
                    None
                })
            }),
            None => game.speakers.echo(self.form.hear(input, &game.kit.typeface)).react(|signal| {
                let route = self.menu.answer(game, signal);
                if route.is_none() {
                    self.refresh(game);
                }
                route
            }),
        }
    }
}

impl<M: Menu> State<Game> for MenuScreen<M> {
    fn update(&mut self, game: &mut Game, elapsed: Duration) -> Reaction<Route> {
        self.aside = self.aside.take().or_else(|| game.sound_news());
        game.keep_in_step(elapsed);
        if let Some(route) = self.menu.update(game, elapsed) {
            return Reaction::Go(route);
        }
        if self.menu.is_live() || (self.dialog.is_none() && !game.notices.is_empty()) {
            self.refresh(game);
        }
        Reaction::redraw_if(self.form.update(elapsed) || self.menu.is_live())
    }

    fn draw(&mut self, game: &Game, screen: &mut Screen) {
        let mut pen = Pen::new(&game.kit);
        self.form.draw(&mut pen, |pen| self.menu.draw(game, &self.form, pen));
        if let Some(aside) = &self.aside {
            pen.frame("frame/plaque", ASIDE);
            pen.text(aside, ASIDE.inset(4), Align::Centre, Ink::PLAIN);
        }
        if let Some(dialog) = &self.dialog {
            dialog.draw(&mut pen, |_| {});
        }
        screen.compose(&game.kit, Some(pen.finish()), |_, _| {});
    }

    fn mouse(&mut self, game: &mut Game, mouse: Mouse) -> Reaction<Route> {
        self.hear(game, &Input::Mouse(mouse))
    }

    fn key(&mut self, game: &mut Game, keyboard: Keyboard) -> Reaction<Route> {
        self.hear(game, &Input::Keyboard(keyboard))
    }

    fn focus(&mut self, _: bool) {
        self.form.let_go();
    }

    fn close(&mut self, game: &mut Game) -> Reaction<Route> {
        if !game.has_unsaved_play() || std::mem::replace(&mut self.is_closing, true) {
            return Reaction::Go(Route::Quit);
        }
        self.dialog = Some(game.layouts.dialog.question(&game.kit, "pause.quit", &game.leaving_question("pause.quit")));
        Reaction::Redraw
    }

    fn runs_unseen(&self, game: &Game) -> bool {
        self.menu.is_live() || game.has_network_match()
    }

    fn showing(&self, game: &Game) -> Showing<'_> {
        Showing {
            rest: self.runs_unseen(game).then_some(LIVE_REST).or(self.form.rest()),
            cursor: game.kit.sprite("cursor/arrow", 0),
            palette: self.menu.palette(),
            typing_in: self.form.typing_in().filter(|_| self.dialog.is_none()),
            ..Showing::default()
        }
    }
}
