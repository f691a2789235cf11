//! The keyboard in battle.

use control::Action;
use engine::{Key, Keyboard, Modifiers, Reaction};
use panel::Spot;
use rules::Eyes;

use super::BattleScreen;
use crate::editing::TRIAL_KEY;
use crate::{Game, Route};

impl BattleScreen {
    pub(super) fn hear_key(&mut self, game: &mut Game, keyboard: &Keyboard) -> Reaction<Route> {
        let (&Keyboard::Press { key, .. } | &Keyboard::Release(key)) = keyboard else { return Reaction::Nothing };
        if key == TRIAL_KEY && game.workshop.is_some() && matches!(keyboard, Keyboard::Press { repeat: false, .. }) {
            return Reaction::Go(Route::Editor);
        }
        let is_enter = matches!(keyboard, Keyboard::Press { key: Key::Enter | Key::PadEnter, repeat: false, .. });
        if is_enter && self.session.is_networked() {
            self.open_chat(game);
            return Reaction::Redraw;
        }
        let action = game.settings.keys.action(key).or(second_key(key));
        if is_enter && action.is_none() {
            self.session.narrator.pass();
            return Reaction::Redraw;
        }
        let Some(action) = action else { return Reaction::Nothing };
        match *keyboard {
            // Alt belongs to the desktop: Alt+Tab must not select a troop on the way out.
            Keyboard::Press { modifiers: Modifiers { alt: true, .. }, .. } => Reaction::Nothing,
            _ if self.scroller.key(action, matches!(keyboard, Keyboard::Press { .. })) => Reaction::Redraw,
            Keyboard::Press { modifiers, repeat: false, .. } => {
                self.act(game, action, modifiers).map_or(Reaction::Redraw, Reaction::Go)
            }
            _ => Reaction::Nothing,
        }
    }

    fn act(&mut self, game: &mut Game, action: Action, modifiers: Modifiers) -> Option<Route> {
        let speed = game.settings.speed_step();
        match action {
            Action::Help => return Some(Route::Help),
            Action::Menu => self.open_menu(game),
            Action::Back if !self.session.control.back() => self.open_menu(game),
            Action::QuickSave => self.quick_save(game),
            Action::QuickLoad => return self.ask_to_quick_load(game),
            Action::Pause => self.session.toggle_pause(),
            Action::Faster => game.settings.set_speed_step(speed + 1),
            Action::Slower => game.settings.set_speed_step(speed.saturating_sub(1)),
            _ if self.session.is_in_the_lists() => {}
            Action::IdleWorker => self.use_spot(game, Spot::IdleWorker, modifiers, false),
            Action::Army => self.use_spot(game, Spot::Army, modifiers, false),
            Action::LastAlert => self.session.field.centre_on(self.session.herald.last_place?.centre()),
            _ => match action.slot() {
                Some(slot) => self.use_spot(game, Spot::Slot(slot), modifiers, false),
                None => self.select_by_key(action, modifiers),
            },
        }
        None
    }

    fn select_by_key(&mut self, action: Action, modifiers: Modifiers) {
        let (control, eyes) = self.session.hand(None);
        let look_at = match (action, action.group()) {
            (Action::NextTroop, _) => control.select_next(&eyes, eyes.troops().map(|troop| troop.id)),
            (Action::Headquarters, _) => {
                let halls = eyes.own_buildings().filter(|building| building.kind == eyes.rules().roles.headquarters);
                control.select_next(&eyes, halls.map(|building| building.id))
            }
            (_, Some(group)) => control.group(&eyes, group, modifiers).then(|| control.selection().ids()[0]),
            _ => None,
        };
        drop(eyes);
        look_at.into_iter().for_each(|id| self.session.look_at(id));
    }
}

/// Keys that do what they are labelled, unless they are bound to something else.
fn second_key(key: Key) -> Option<Action> {
    match key {
        Key::Pause => Some(Action::Pause),
        Key::PadPlus => Some(Action::Faster),
        Key::PadMinus => Some(Action::Slower),
        _ => None,
    }
}
