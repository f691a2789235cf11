//! The battle's menu, and the questions that guard a match from being thrown away.

use engine::widgets::{Answer, Dialog, Form};
use engine::{Input, Pen, Reaction};
use rules::{Command, Object, Verb};
use serde::Deserialize;
use strum::IntoStaticStr;

use super::BattleScreen;
use crate::{Game, Route};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum PauseId {
    Resume,
    Survey,
    Options,
    Help,
    Restart,
    Resign,
    Leave,
    Quit,
}

/// While there is one, the battle stands still.
pub enum Overlay {
    Menu(Form<PauseId>),
    Question(Dialog, PauseId),
}

impl Overlay {
    pub fn draw(&self, pen: &mut Pen) {
        match self {
            Self::Menu(form) => form.draw(pen, |_| {}),
            Self::Question(dialog, _) => dialog.draw(pen, |_| {}),
        }
    }
}

impl BattleScreen {
    pub(super) fn open_menu(&mut self, game: &Game) {
        let mut menu = game.layouts.pause.clone();
        menu.set(PauseId::Resign, |button| button.enable(self.session.player.is_some()));
        self.let_go();
        self.overlay = Some(Overlay::Menu(menu));
    }

    pub(super) fn hear_in_overlay(&mut self, game: &Game, input: &Input) -> Reaction<Route> {
        match &mut self.overlay {
            Some(Overlay::Menu(form)) => {
                form.hear(input, &game.kit.typeface).react(|signal| self.choose(game, signal.id))
            }
            &mut Some(Overlay::Question(ref mut dialog, choice)) => {
                dialog.hear(input, &game.kit.typeface).react(|signal| {
                    self.open_menu(game);
                    (signal.id == Answer::Yes).then(|| self.carry_out(choice))?
                })
            }
            None => Reaction::Nothing,
        }
    }

    /// Asks first, if the choice would end a match that the player could still win.
    pub(super) fn choose(&mut self, game: &Game, choice: PauseId) -> Option<Route> {
        let ends_match = matches!(choice, PauseId::Restart | PauseId::Resign | PauseId::Leave | PauseId::Quit);
        let is_asked = matches!(self.overlay, Some(Overlay::Question(_, asked)) if asked == choice);
        if !ends_match || is_asked || self.session.player.is_none() || self.session.verdict().is_some() {
            return self.carry_out(choice);
        }
        let (words, key) = (&game.kit.words, format!("pause.{}", <&str>::from(choice)));
        self.let_go();
        self.overlay = Some(Overlay::Question(
            game.layouts.dialog.question(&words.get(&key), &words.name(&key, "question")),
            choice,
        ));
        None
    }

    fn carry_out(&mut self, choice: PauseId) -> Option<Route> {
        self.overlay = None;
        // Coming back from another screen, the player is given time to look before the battle goes on.
        self.session.is_paused = matches!(choice, PauseId::Survey | PauseId::Options | PauseId::Help);
        match choice {
            PauseId::Resume | PauseId::Survey => None,
            PauseId::Options => Some(Route::Options),
            PauseId::Help => Some(Route::Help),
            PauseId::Restart => Some(Route::Load(self.session.battle().setup().clone())),
            PauseId::Leave => Some(Route::Title),
            PauseId::Quit => Some(Route::Quit),
            PauseId::Resign => {
                self.session.send(Ok(vec![Command::new([], Verb::Resign, Object::None)]));
                None
            }
        }
    }
}
