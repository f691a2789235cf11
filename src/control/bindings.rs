//! Which key does what in battle.

use std::collections::BTreeMap;

use engine::Key;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[rustfmt::skip]
pub enum Action {
    Slot1, Slot2, Slot3, Slot4, Slot5, Slot6, Slot7, Slot8, Slot9,
    Group1, Group2, Group3, Group4, Group5, Group6, Group7, Group8, Group9,
    IdleWorker, Army, NextTroop, Headquarters, LastAlert,
    ScrollUp, ScrollDown, ScrollLeft, ScrollRight,
    Pause, Faster, Slower, Back, Menu, Help, FullScreen, QuickSave, QuickLoad, Gauges,
}

/// In the order of [`Action`].
#[rustfmt::skip]
const DEFAULTS: [Key; Action::VARIANTS.len()] = {
    use Key::*;
    [
        Q, W, E, A, S, D, Z, X, C,
        Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
        F, R, Tab, H, Space,
        Up, Down, Left, Right,
        P, Equals, Minus, Escape, F10, F1, F11, F5, F9, F3,
    ]
};

impl Action {
    pub fn of_slot(slot: usize) -> Self {
        Self::VARIANTS[Self::Slot1 as usize + slot]
    }

    /// The place in the command grid, from 0.
    pub fn slot(self) -> Option<usize> {
        (self <= Self::Slot9).then_some(self as usize)
    }

    /// The control group, from 0.
    pub fn group(self) -> Option<usize> {
        (Self::Group1..=Self::Group9).contains(&self).then(|| self as usize - Self::Group1 as usize)
    }
}

/// Every action has one key, and no two share one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Action, Key>", into = "BTreeMap<Action, Key>")]
pub struct Bindings([Key; Action::VARIANTS.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(DEFAULTS)
    }
}

impl Bindings {
    pub fn key(&self, action: Action) -> Key {
        self.0[action as usize]
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        self.0.iter().position(|&bound| bound == key).map(|index| Action::VARIANTS[index])
    }

    /// An action that had the key takes this one's old key.
    pub fn bind(&mut self, action: Action, key: Key) {
        match self.action(key) {
            Some(holder) => self.0.swap(holder as usize, action as usize),
            None => self.0[action as usize] = key,
        }
    }
}

impl TryFrom<BTreeMap<Action, Key>> for Bindings {
    type Error = String;

    fn try_from(listed: BTreeMap<Action, Key>) -> Result<Self, String> {
        let mut bindings = Self::default();
        listed.iter().for_each(|(&action, &key)| bindings.bind(action, key));
        match listed.into_iter().find(|&(action, key)| bindings.key(action) != key) {
            Some((_, key)) => Err(format!("two actions have the key {key:?}")),
            None => Ok(bindings),
        }
    }
}

impl From<Bindings> for BTreeMap<Action, Key> {
    fn from(bindings: Bindings) -> Self {
        Action::VARIANTS.iter().copied().zip(bindings.0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_another_actions_key_swaps_the_two() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::Pause, Key::Space);
        assert_eq!(
            [Key::Space, Key::P].map(|key| bindings.action(key)),
            [Some(Action::Pause), Some(Action::LastAlert)]
        );
        assert_eq!(Bindings::try_from(BTreeMap::from(bindings.clone())), Ok(bindings));
    }

    #[test]
    fn one_key_listed_twice_is_refused() {
        assert!(Bindings::try_from(BTreeMap::from([(Action::Pause, Key::K), (Action::Army, Key::K)])).is_err());
    }
}
