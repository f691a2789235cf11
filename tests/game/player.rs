//! A player at the headless window, who knows only what the screen shows.

use std::path::Path;
use std::time::Duration;

use chronicle::Vault;
use engine::{Button, Input, Key, Keyboard, Modifiers, Mouse, MouseAction, Point, Rect, Stage};
use formats::Files;
use library::Library;
use panel::places::FIELD;
use platform::Headless;
use screens::{Game, Home, Launch, Route};

pub const SHIFT: Modifiers = Modifiers { shift: true, ctrl: false, alt: false };
pub const CTRL: Modifiers = Modifiers { shift: false, ctrl: true, alt: false };
pub const ALT: Modifiers = Modifiers { shift: false, ctrl: false, alt: true };

pub fn library() -> Library {
    Library { files: Files::new(content::archive()) }
}

pub struct Player {
    pub stage: Stage<Game>,
    pub host: Headless,
    /// Held during whatever is done next.
    pub modifiers: Modifiers,
    pub has_quit: bool,
}

impl Player {
    /// Before the first frame.
    pub fn before(game: Game, route: Route) -> Self {
        let mut host = Headless::default();
        host.tape.mixer = game.mixer();
        Self { stage: Stage::new(game, route), host, modifiers: Modifiers::default(), has_quit: false }
    }

    pub fn new(game: Game, route: Route) -> Self {
        let mut player = Self::before(game, route);
        player.wait(0.4);
        player
    }

    pub fn at_title(home: Option<&Path>) -> Self {
        Self::new(Game::new(library(), Launch { home: home.map(Home::at), ..Launch::default() }).unwrap(), Route::Title)
    }

    /// At the start of a skirmish with the default set-up.
    pub fn in_battle() -> Self {
        let mut player = Self::at_title(None);
        player.choose("title.skirmish").choose("skirmish.start").wait(0.4);
        player
    }

    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        if !self.has_quit {
            self.has_quit = self.host.run(&mut self.stage, Duration::from_secs_f32(seconds)).unwrap().is_break();
        }
        self
    }

    pub fn vault(&self) -> &Vault {
        self.stage.program().vault().unwrap()
    }

    /// The headless clock does not wait for the disk.
    pub fn settle(&mut self) -> &mut Self {
        self.vault().wait();
        self.wait(0.3)
    }

    pub fn send(&mut self, input: Input) -> &mut Self {
        self.host.inputs.push_back(input);
        self.wait(0.02)
    }

    pub fn mouse(&mut self, action: MouseAction, at: Point) -> &mut Self {
        self.send(Input::Mouse(Mouse { at, action, modifiers: self.modifiers }))
    }

    pub fn point(&mut self, at: Point) -> &mut Self {
        self.mouse(MouseAction::Move, at)
    }

    pub fn drag_with(&mut self, button: Button, from: Point, to: Point) -> &mut Self {
        self.point(from).mouse(MouseAction::Press { button, double: false }, from).point(to);
        self.mouse(MouseAction::Release(button), to).wait(0.15)
    }

    pub fn drag(&mut self, from: Point, to: Point) -> &mut Self {
        self.drag_with(Button::Left, from, to)
    }

    pub fn click(&mut self, at: Point) -> &mut Self {
        self.drag(at, at)
    }

    pub fn right_click(&mut self, at: Point) -> &mut Self {
        self.drag_with(Button::Right, at, at)
    }

    pub fn hold(&mut self, key: Key) -> &mut Self {
        self.send(Input::Keyboard(Keyboard::Press { key, modifiers: self.modifiers, repeat: false }))
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.hold(key).send(Input::Keyboard(Keyboard::Release(key))).wait(0.15)
    }

    pub fn with(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.modifiers = modifiers;
        act(self).modifiers = Modifiers::default();
        self
    }

    /// The string with a key, in the game's present language.
    pub fn word(&self, key: &str) -> String {
        self.stage.program().kit().words.get(key)
    }

    pub fn texts(&self) -> Vec<(&str, Rect)> {
        self.stage.screen().drawing().texts().collect()
    }

    /// The topmost line that reads exactly so.
    pub fn find(&self, text: &str) -> Option<Point> {
        self.texts().into_iter().rfind(|(shown, _)| *shown == text).map(|(_, area)| area.centre())
    }

    /// Whether some words are on the screen, on one line or wrapped over several.
    pub fn reads(&self, text: &str) -> bool {
        let unspaced = |text: &str| text.replace(char::is_whitespace, "");
        self.texts().iter().map(|(shown, _)| unspaced(shown)).collect::<String>().contains(&unspaced(text))
    }

    pub fn sees(&self, key: &str) -> bool {
        self.reads(&self.word(key))
    }

    #[track_caller]
    pub fn click_text(&mut self, text: &str) -> &mut Self {
        let Some(at) = self.find(text) else { panic!("{text:?} is not among {:?}", self.texts()) };
        self.click(at)
    }

    /// Clicks the words of a string.
    #[track_caller]
    pub fn choose(&mut self, key: &str) -> &mut Self {
        self.click_text(&self.word(key))
    }

    /// Sweeps the pointer over the field until the status bar names something.
    #[track_caller]
    pub fn seek(&mut self, key: &str) -> Point {
        let wanted = self.word(key);
        let rows = (FIELD.y + 70..FIELD.bottom()).step_by(12);
        for at in rows.flat_map(|y| (8..FIELD.w).step_by(10).map(move |x| Point::new(x, y))) {
            if self.point(at).texts().iter().any(|(shown, area)| *shown == wanted && area.y >= FIELD.bottom()) {
                return at;
            }
        }
        panic!("{key} is not in view");
    }

    /// Gold, food, wood and iron, as the top bar has them.
    pub fn stock(&self) -> [u32; 4] {
        let numbers =
            self.texts().into_iter().filter(|(_, area)| area.y < FIELD.y).filter_map(|(text, _)| text.parse().ok());
        numbers.collect::<Vec<_>>().try_into().unwrap()
    }

    /// The game time on the top bar, if a battle is shown.
    pub fn clock(&self) -> Option<String> {
        let is_time = |text: &str| text.contains(':') && text.split(':').all(|part| part.parse::<u32>().is_ok());
        Some(self.texts().into_iter().find(|(text, area)| area.y < FIELD.y && is_time(text))?.0.to_owned())
    }

    /// The presented pixels of an area.
    pub fn pixels(&self, area: Rect) -> Vec<u8> {
        (area.y..area.bottom()).flat_map(|y| self.host.shown.span(area.x, y, area.w).to_vec()).collect()
    }
}
