//! Translates SDL's events into the engine's input.

use std::mem::MaybeUninit;
use std::time::Duration;

use engine::{Button, Input, Key, Keyboard, Modifiers, Mouse, MouseAction, Point};
use sdl2::EventPump;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Mod, Scancode};
use sdl2::mouse::MouseButton;
use sdl2::sys::{SDL_EventType, SDL_WaitEventTimeout};

use crate::letterbox::Letterbox;

/// Waits for an event. `EventPump` would do, but it panics when SDL cuts a long text within a character.
#[allow(unsafe_code)]
pub fn wait(_initialised: &mut EventPump, timeout: Option<Duration>) -> Option<Event> {
    let milliseconds = timeout.map_or(-1, |timeout| timeout.as_micros().div_ceil(1000).min(i32::MAX as u128) as i32);
    let mut event = MaybeUninit::zeroed();
    // SAFETY: the pump proves that events are initialised on this thread. An event is plain data, valid when
    // zeroed, and its type says which member of the union SDL wrote.
    unsafe {
        if SDL_WaitEventTimeout(event.as_mut_ptr(), milliseconds) == 0 {
            return None;
        }
        let mut event = event.assume_init();
        if event.type_ == SDL_EventType::SDL_TEXTINPUT as u32 {
            end_at_whole_character(&mut event.text.text);
        } else if event.type_ == SDL_EventType::SDL_TEXTEDITING as u32 {
            end_at_whole_character(&mut event.edit.text);
        }
        Some(Event::from_ll(event))
    }
}

fn end_at_whole_character(text: &mut [std::ffi::c_char; 32]) {
    if let Err(error) = str::from_utf8(&text.map(|byte| byte as u8)) {
        text[error.valid_up_to()] = 0;
    }
}

/// What mouse events do not carry themselves.
#[derive(Default)]
pub struct Translator {
    pointer: Point,
    modifiers: Modifiers,
}

impl Translator {
    pub fn translate(&mut self, event: Event, letterbox: Letterbox) -> Option<Input> {
        if let Event::MouseMotion { x, y, .. }
        | Event::MouseButtonDown { x, y, .. }
        | Event::MouseButtonUp { x, y, .. } = event
        {
            self.pointer = letterbox.to_screen(Point::new(x, y));
        }
        if let Event::KeyDown { keymod, .. } | Event::KeyUp { keymod, .. } = event {
            self.modifiers = Modifiers {
                shift: keymod.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD),
                ctrl: keymod.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD),
                alt: keymod.intersects(Mod::LALTMOD | Mod::RALTMOD),
            };
        }
        let Self { pointer: at, modifiers } = *self;
        let mouse = |action| Input::Mouse(Mouse { at, action, modifiers });
        Some(match event {
            Event::Quit { .. } => Input::Close,
            // Device 0 is one that was not in use.
            Event::AudioDeviceRemoved { which: 1.., iscapture: false, .. } => Input::SoundLost,
            Event::MouseMotion { .. } => mouse(MouseAction::Move),
            Event::MouseButtonDown { mouse_btn, clicks, .. } => {
                mouse(MouseAction::Press { button: button(mouse_btn)?, double: clicks % 2 == 0 })
            }
            Event::MouseButtonUp { mouse_btn, .. } => mouse(MouseAction::Release(button(mouse_btn)?)),
            Event::MouseWheel { y, .. } => mouse(MouseAction::Wheel(-y)),
            Event::KeyDown { scancode, repeat, .. } => {
                Input::Keyboard(Keyboard::Press { key: key(scancode?)?, modifiers, repeat })
            }
            Event::KeyUp { scancode, .. } => Input::Keyboard(Keyboard::Release(key(scancode?)?)),
            Event::TextInput { text, .. } => Input::Keyboard(Keyboard::Text(text)),
            Event::TextEditing { text, .. } => Input::Keyboard(Keyboard::Composing(text)),
            Event::Window { win_event, .. } => match win_event {
                WindowEvent::Exposed | WindowEvent::SizeChanged(..) => Input::Exposed,
                WindowEvent::Minimized | WindowEvent::Hidden => Input::Visible(false),
                WindowEvent::Restored | WindowEvent::Shown | WindowEvent::Maximized => Input::Visible(true),
                WindowEvent::Leave => mouse(MouseAction::Leave),
                WindowEvent::FocusGained => Input::Focus(true),
                WindowEvent::FocusLost => {
                    self.modifiers = Modifiers::default();
                    Input::Focus(false)
                }
                _ => return None,
            },
            _ => return None,
        })
    }
}

fn button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Middle => Some(Button::Middle),
        MouseButton::Right => Some(Button::Right),
        _ => None,
    }
}

/// SDL's scancodes are USB's numbers too.
fn key(scancode: Scancode) -> Option<Key> {
    Key::from_repr(u8::try_from(scancode as i32).ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_numbered_as_sdl_numbers_them() {
        use Scancode as S;
        let theirs = [S::Z, S::Num0, S::Backslash, S::CapsLock, S::F12, S::Up, S::KpEnter, S::KpPeriod];
        let ours =
            [Key::Z, Key::Digit0, Key::Backslash, Key::CapsLock, Key::F12, Key::Up, Key::PadEnter, Key::PadPeriod];
        assert_eq!(theirs.map(key), ours.map(Some));
    }

    #[test]
    fn half_a_character_is_dropped() {
        let mut text = std::array::from_fn(|index| "赤壁".as_bytes()[..5].get(index).map_or(0, |&byte| byte as _));
        end_at_whole_character(&mut text);
        assert_eq!(text.iter().position(|&byte| byte == 0), Some("赤".len()));
    }
}
