//! The screen on which keys are rebound.

use control::{Action, Bindings};
use engine::widgets::{Change, Form, Item, Signal};
use engine::{Input, Key, Keyboard, Mouse, MouseAction};
use serde::Deserialize;
use strum::VariantArray;

use super::Menu;
use crate::layouts::Layouts;
use crate::{Game, Route};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum KeysId {
    Actions,
    Prompt,
    Rebind,
    Defaults,
    Back,
}

#[derive(Default)]
pub struct Keys {
    chosen: usize,
    is_listening: bool,
}

impl Menu for Keys {
    type Id = KeysId;

    fn layout(layouts: &Layouts) -> &Form<KeysId> {
        &layouts.keys
    }

    fn fill(&self, game: &Game, form: &mut Form<KeysId>) {
        let words = &game.kit.words;
        let item = |(index, &action): (usize, &Action)| {
            let text = match (action.slot(), action.group()) {
                (Some(slot), _) => words.fill("action.slot", &[("row", &(slot / 3 + 1)), ("column", &(slot % 3 + 1))]),
                (_, Some(group)) => words.fill("action.group", &[("number", &(group + 1))]),
                _ => words.name("action", action.into()),
            };
            let is_asked = self.is_listening && index == self.chosen;
            Item {
                detail: if is_asked { "?".to_owned() } else { game.kit.key_cap(game.settings.keys.key(action)) },
                ..text.into()
            }
        };
        form.set(KeysId::Actions, |list| list.offer(Action::VARIANTS.iter().enumerate().map(item), self.chosen));
        form.set(KeysId::Prompt, |label| {
            label.say(words.get(if self.is_listening { "keys.listening" } else { "keys.prompt" }))
        });
    }

    fn answer(&mut self, game: &mut Game, signal: Signal<KeysId>) -> Option<Route> {
        match (signal.id, signal.change) {
            (KeysId::Actions, Change::Chosen(index)) => self.chosen = index,
            (KeysId::Actions | KeysId::Rebind, _) => self.is_listening = true,
            (KeysId::Defaults, _) => game.settings.keys = Bindings::default(),
            (KeysId::Back, _) => return Some(Route::Options),
            (KeysId::Prompt, _) => {}
        }
        None
    }

    fn intercept(&mut self, game: &mut Game, input: &Input) -> bool {
        let action = Action::VARIANTS[self.chosen];
        match *input {
            _ if !self.is_listening => return false,
            Input::Keyboard(Keyboard::Press { key, repeat: false, .. })
                if key != Key::Escape || action == Action::Back =>
            {
                game.settings.keys.bind(action, key);
            }
            Input::Keyboard(Keyboard::Press { repeat: false, .. })
            | Input::Mouse(Mouse { action: MouseAction::Press { .. }, .. }) => {}
            _ => return false,
        }
        self.is_listening = false;
        true
    }
}
