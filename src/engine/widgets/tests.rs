//! Widgets, driven as a player would drive them.

use std::time::Duration;

use serde::Deserialize;

use super::*;
use crate::testing::typeface;
use crate::{Button, Key, Keyboard, Modifiers, Mouse, MouseAction, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
enum Id {
    Go,
    Tick,
    Maps,
    Level,
    Speed,
    Name,
}

const LAYOUT: &str = r#"widgets = [
    { kind = "button", id = "Go", at = [0, 0, 100, 20], key = "escape" },
    { kind = "check", id = "Tick", at = [0, 20, 100, 20], rows = [2, 20] },
    { kind = "list", id = "Maps", at = [0, 100, 100, 96] },
    { kind = "menu", id = "Level", at = [0, 200, 100, 20] },
    { kind = "slider", id = "Speed", at = [0, 300, 112, 20] },
    { kind = "field", id = "Name", at = [0, 400, 76, 20] },
]"#;
const PRESS: MouseAction = MouseAction::Press { button: Button::Left, double: false };
const RELEASE: MouseAction = MouseAction::Release(Button::Left);

struct Player {
    form: Form<Id>,
    heard: Vec<(Id, usize, Change)>,
}

impl Player {
    fn new() -> Self {
        let mut form = Form::parse(LAYOUT).unwrap();
        for (id, count) in [(Id::Maps, 20), (Id::Level, 3)] {
            form.set(id, |widget| widget.offer((0..count).map(|n: u8| n.to_string()), 0));
        }
        form.set(Id::Speed, |slider| slider.slide(0, 5));
        Self { form, heard: Vec::new() }
    }

    fn note(&mut self, heard: Heard<Signal<Id>>) -> &mut Self {
        if let Heard::Signal(Signal { id, row, change }) = heard {
            self.heard.push((id, row, change));
        }
        self
    }

    fn mouse(&mut self, action: MouseAction, x: i32, y: i32) -> &mut Self {
        let heard =
            self.form.mouse(Mouse { at: Point::new(x, y), action, modifiers: Modifiers::default() }, &typeface());
        self.note(heard)
    }

    fn click(&mut self, x: i32, y: i32) -> &mut Self {
        self.mouse(PRESS, x, y).mouse(RELEASE, x, y)
    }

    fn send(&mut self, keyboard: Keyboard) -> &mut Self {
        let heard = self.form.key(&keyboard, &typeface());
        self.note(heard)
    }

    fn keys(&mut self, keys: &[Key]) -> &mut Self {
        for &key in keys {
            self.send(Keyboard::Press { key, modifiers: Modifiers::default(), repeat: false });
        }
        self
    }
}

#[test]
fn a_button_fires_only_when_released_on_it_and_enabled() {
    let mut player = Player::new();
    player.mouse(PRESS, 5, 5).mouse(RELEASE, 300, 5).mouse(PRESS, 300, 5).mouse(RELEASE, 5, 5).click(5, 5);
    player.form.set(Id::Go, |button| button.enable(false));
    assert_eq!(player.click(5, 5).keys(&[Key::Escape]).heard, [(Id::Go, 0, Change::Pressed)]);
}

#[test]
fn the_keyboard_reaches_every_widget() {
    use Key::*;
    let heard = Player::new()
        .keys(&[Tab, Tab, Tab, Space, Tab, End, Tab, Space, Down, Enter, Tab, Right, Escape])
        .heard
        .clone();
    let chosen = |id, index| (id, 0, Change::Chosen(index));
    let ticked = (Id::Tick, 1, Change::Checked(true));
    assert_eq!(
        heard,
        [ticked, chosen(Id::Maps, 19), chosen(Id::Level, 1), chosen(Id::Speed, 1), (Id::Go, 0, Change::Pressed)]
    );
}

#[test]
fn a_menu_is_left_unchanged_by_escape_or_a_click_outside() {
    let mut player = Player::new();
    player.click(5, 205).mouse(MouseAction::Move, 5, 250).keys(&[Key::Escape]).click(5, 205).click(5, 5);
    assert_eq!(player.heard, []);
    assert_eq!(player.mouse(PRESS, 5, 205).mouse(RELEASE, 5, 265).heard, [(Id::Level, 0, Change::Chosen(2))]);
}

#[test]
fn a_list_scrolls_by_wheel_held_arrow_track_and_thumb() {
    let top_item = |scroll: fn(&mut Player)| {
        let mut player = Player::new();
        scroll(&mut player);
        player.click(10, 110).heard.pop().map(|(.., change)| change)
    };
    assert_eq!(top_item(|p| _ = p.mouse(MouseAction::Wheel(1), 10, 110)), Some(Change::Chosen(3)));
    assert_eq!(top_item(|p| _ = p.click(90, 170)), Some(Change::Chosen(5)));
    let drag = |p: &mut Player| _ = p.mouse(PRESS, 90, 122).mouse(MouseAction::Move, 300, 400).mouse(RELEASE, 300, 400);
    assert_eq!(top_item(drag), Some(Change::Chosen(15)));
    let hold = |p: &mut Player| {
        p.mouse(PRESS, 90, 188).form.update(Duration::from_secs(1));
        p.mouse(RELEASE, 90, 188);
    };
    assert_eq!(top_item(hold), Some(Change::Chosen(2)));
}

#[test]
fn a_slider_follows_the_pointer_past_its_ends() {
    let mut player = Player::new();
    player.mouse(PRESS, 56, 310).mouse(MouseAction::Move, 600, 0);
    assert_eq!(player.heard, [(Id::Speed, 0, Change::Chosen(2)), (Id::Speed, 0, Change::Chosen(4))]);
}

#[test]
fn a_field_edits_whole_characters_and_leaves_keys_to_the_input_method() {
    let mut player = Player::new();
    player.click(5, 405).send(Keyboard::Composing("chibi".into())).keys(&[Key::Escape]);
    assert!(player.heard.is_empty() && player.form.typing_in().is_some());
    player.send(Keyboard::Text("赤\n壁之战役".into())).keys(&[Key::Left, Key::Backspace]);
    assert_eq!(player.heard, ["赤壁之战", "赤壁战"].map(|text| (Id::Name, 0, Change::Typed(text.into()))));
}

#[test]
fn a_layout_off_the_screen_or_with_an_unknown_id_is_refused() {
    for (good, bad) in [("[0, 400,", "[0, 470,"), ("\"Go\"", "\"Stop\""), ("rows", "rose")] {
        assert!(Form::<Id>::parse(&LAYOUT.replace(good, bad)).is_err());
    }
}
