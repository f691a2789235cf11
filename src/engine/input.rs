//! What the player does, as the program hears it.

use serde::{Deserialize, Serialize};
use strum::{EnumString, FromRepr, IntoStaticStr, VariantArray};

use crate::Point;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Mouse(Mouse),
    Keyboard(Keyboard),
    /// Whether the window has the keyboard.
    Focus(bool),
    /// Whether the window can be seen at all.
    Visible(bool),
    /// What was presented has been lost.
    Exposed,
    /// There is no sound device, or no longer.
    SoundLost,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mouse {
    /// Always on the screen: a pointer beside the picture counts as on its edge.
    pub at: Point,
    pub action: MouseAction,
    pub modifiers: Modifiers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAction {
    Move,
    Press {
        button: Button,
        double: bool,
    },
    Release(Button),
    /// Notches towards the user.
    Wheel(i32),
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub shift: bool,
    pub ctrl: bool,
    pub alt: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keyboard {
    Press {
        key: Key,
        modifiers: Modifiers,
        repeat: bool,
    },
    Release(Key),
    Text(String),
    /// What an input method holds and has not yet committed.
    Composing(String),
}

/// A place on the keyboard, named as on a US layout and numbered as USB numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[derive(EnumString, FromRepr, IntoStaticStr, VariantArray)]
#[serde(try_from = "String", into = "&str")]
#[strum(ascii_case_insensitive)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Key {
    A = 4, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
    Enter, Escape, Backspace, Tab, Space, Minus, Equals, LeftBracket, RightBracket, Backslash,
    Semicolon = 51, Quote, Grave, Comma, Period, Slash, CapsLock,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    Pause = 72, Insert, Home, PageUp, Delete, End, PageDown, Right, Left, Down, Up,
    PadDivide = 84, PadTimes, PadMinus, PadPlus, PadEnter,
    Pad1, Pad2, Pad3, Pad4, Pad5, Pad6, Pad7, Pad8, Pad9, Pad0, PadPeriod,
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse().map_err(|_| format!("no key is called `{name}`"))
    }
}
