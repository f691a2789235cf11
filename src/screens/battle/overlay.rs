//! The battle's menu, and the questions that guard a match from being thrown away.

use engine::widgets::{Answer, Dialog, Form};
use engine::{Input, Pen, Reaction};
use network::Wish;
use rules::{Command, Object, Verb};
use serde::Deserialize;
use strum::IntoStaticStr;

use super::{BattleScreen, CompanyId};
use crate::loading::Start;
use crate::records::{Purpose, ShelfMenu};
use crate::{Game, Route};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum PauseId {
    Resume,
    Survey,
    Save,
    Load,
    /// It has a key, but no button.
    QuickLoad,
    Options,
    Help,
    Restart,
    Resign,
    Leave,
    Quit,
}

/// While there is one, the battle stands still, unless it is played over a network.
pub enum Overlay {
    Menu(Form<PauseId>),
    Question(Dialog, PauseId),
    Notice(Dialog),
    Chat(Form<CompanyId>),
    Missing(Form<CompanyId>),
}

impl Overlay {
    pub fn draw(&self, pen: &mut Pen) {
        match self {
            Self::Menu(form) => form.draw(pen, |_| {}),
            Self::Chat(form) | Self::Missing(form) => form.draw(pen, |_| {}),
            Self::Question(dialog, _) | Self::Notice(dialog) => dialog.draw(pen, |_| {}),
        }
    }
}

impl BattleScreen {
    pub(super) fn open_menu(&mut self, game: &Game) {
        let mut menu = game.layouts.pause.clone();
        menu.set(PauseId::Resign, |button| button.enable(self.session.player.is_some()));
        menu.set(PauseId::Save, |button| button.enable(self.session.may_save()));
        menu.set(PauseId::Restart, |button| button.enable(!self.session.is_networked()));
        if self.session.player.is_none() {
            menu.set(PauseId::Survey, |button| button.say(game.kit.words.get("action.pause")));
        }
        self.let_go();
        self.overlay = Some(Overlay::Menu(menu));
    }

    pub(super) fn hear_in_overlay(&mut self, game: &mut Game, input: &Input) -> Reaction<Route> {
        match &mut self.overlay {
            Some(Overlay::Menu(form)) => {
                game.speakers.echo(form.hear(input, &game.kit.typeface)).react(|signal| self.choose(game, signal.id))
            }
            &mut Some(Overlay::Question(ref mut dialog, choice)) => {
                game.speakers.echo(dialog.hear(input, &game.kit.typeface)).react(|signal| {
                    self.overlay = None;
                    if choice != PauseId::QuickLoad {
                        self.open_menu(game);
                    }
                    (signal.id == Answer::Yes).then(|| self.carry_out(game, choice))?
                })
            }
            Some(Overlay::Notice(dialog)) => game.speakers.echo(dialog.hear(input, &game.kit.typeface)).react(|_| {
                self.overlay = None;
                None
            }),
            Some(Overlay::Chat(_) | Overlay::Missing(_)) => self.hear_in_company(game, input),
            None => Reaction::Nothing,
        }
    }

    /// Asks first, if the choice would lose the match, or play that is not saved.
    pub(super) fn choose(&mut self, game: &mut Game, choice: PauseId) -> Option<Route> {
        let costs = match choice {
            PauseId::Resign => self.session.verdict().is_none(),
            PauseId::Restart | PauseId::Leave | PauseId::Quit | PauseId::QuickLoad => {
                self.would_lose_play(game) || self.session.would_end_it_for_others()
            }
            _ => false,
        };
        let is_asked = matches!(self.overlay, Some(Overlay::Question(_, asked)) if asked == choice);
        if !costs || is_asked {
            return self.carry_out(game, choice);
        }
        let key = format!("pause.{}", <&str>::from(choice));
        let question = match choice {
            PauseId::Resign => game.kit.words.name(&key, "question"),
            _ => self.session.leaving_question(&key, &game.kit.words),
        };
        self.let_go();
        self.overlay = Some(Overlay::Question(game.layouts.dialog.question(&game.kit, &key, &question), choice));
        None
    }

    fn carry_out(&mut self, game: &mut Game, choice: PauseId) -> Option<Route> {
        self.overlay = None;
        // Coming back from another screen, the player is given time to look before the battle goes on.
        self.session.is_paused =
            matches!(choice, PauseId::Survey | PauseId::Save | PauseId::Load | PauseId::Options | PauseId::Help);
        match choice {
            PauseId::Resume | PauseId::Survey => {
                let (is_paused, line) = (self.session.is_paused, self.session.turns.line_mut()?);
                line.guest.wish(Wish::Pause(is_paused));
                None
            }
            PauseId::Save => Some(Route::Shelf(Box::new(ShelfMenu::for_saving(game, self.session.battle())))),
            PauseId::Load => Some(game.shelf(Purpose::Load)),
            PauseId::QuickLoad => self.quick_load(game),
            PauseId::Restart if let Some(viewer) = &mut self.viewer => {
                viewer.rewind();
                None
            }
            PauseId::Options => Some(Route::Options),
            PauseId::Help => Some(Route::Help),
            PauseId::Restart => Some(Route::Begin(Start::New(self.session.terms()))),
            PauseId::Leave => Some(Route::Title),
            PauseId::Quit => Some(Route::Quit),
            PauseId::Resign => {
                self.session.send(Ok(vec![Command::new([], Verb::Resign, Object::None)]));
                None
            }
        }
    }
}
