//! The work that the 486 budget limits, done by the game's own screens and simulation.

use std::sync::Arc;
use std::time::Duration;

use engine::{Input, Key, Keyboard, Modifiers, Mouse, MouseAction, Point, Stage};
use formats::Files;
use library::Library;
use platform::Headless;
use rules::{Level, Map, Setup};
use screens::{Game, Launch, Route};
use strum::{EnumString, IntoStaticStr};

use crate::ticks;

/// Two armies meet beside a burning wood.
const MELEE: &str = "start = 6 6\nstart = 57 57\n[scenario]
seat = 0 player liu 0 0 bare endures\nseat = 1 scripted cao 1 1 bare endures
region = ours 23 25 29 36\nregion = theirs 31 25 38 36\nregion = wood 28 22 33 23\nregion = view 33 30 33 30
event = melee\ndo = camera view\ndo = fire 0 wood
do = reinforce 0 80 spearmen ours -\ndo = reinforce 1 90 swordsmen theirs -
do = attack 0 all anywhere theirs\ndo = attack 1 all anywhere ours\n[terrain]\n";

/// Runs some work, and counts its instructions.
pub type Counter = fn(&mut dyn FnMut());

#[derive(Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
pub enum Scene {
    Scroll,
    Cursor,
    Tick,
}

impl Scene {
    /// Returns how many frames or ticks were counted.
    pub fn play(self, counted: Counter) -> u32 {
        let library = Library { files: Files::new(content::archive()) };
        match self {
            Self::Scroll => Window::on_a_melee(library).scroll(counted),
            Self::Cursor => Window::on_a_melee(library).move_cursor(counted),
            Self::Tick => ticks::count(&library, counted),
        }
    }
}

struct Window {
    stage: Stage<Game>,
    host: Headless,
}

impl Window {
    fn on_a_melee(library: Library) -> Self {
        let rules = library.rules().unwrap();
        let row = |y| format!("{0}{1}{0}\n", ".".repeat(24), if (20..24).contains(&y) { "t" } else { "." }.repeat(16));
        let text = MELEE.to_owned() + &(0..64).map(row).collect::<String>();
        let setup = Setup::scenario(&rules, Arc::new(Map::parse("melee", &text, &rules).unwrap()), 1, Level::Normal);
        let stage = Stage::new(Game::new(library, Launch::default()).unwrap(), Route::Load(setup));
        let mut window = Self { stage, host: Headless::default() };
        window.send([], 3000);
        window
    }

    fn send<const N: usize>(&mut self, inputs: [Input; N], milliseconds: u64) {
        self.host.inputs.extend(inputs);
        assert!(self.host.run(&mut self.stage, Duration::from_millis(milliseconds)).unwrap().is_continue());
    }

    fn scroll(mut self, counted: Counter) -> u32 {
        let before = self.host.wakings;
        for key in [Key::Left, Key::Right].repeat(8) {
            let [press, release] = stroke(key);
            self.send([press], 0);
            counted(&mut || self.send([], 100));
            self.host.inputs.push_back(release);
        }
        self.host.wakings - before
    }

    fn move_cursor(mut self, counted: Counter) -> u32 {
        let to = |x| {
            Input::Mouse(Mouse { at: Point::new(x, 250), action: MouseAction::Move, modifiers: Modifiers::default() })
        };
        self.send(stroke(Key::P), 100);
        self.send([to(520)], 3000);
        let moves = 20;
        (1..=moves).for_each(|step| counted(&mut || self.send([to(520 + 3 * step)], 10)));
        moves.cast_unsigned()
    }
}

fn stroke(key: Key) -> [Input; 2] {
    [Keyboard::Press { key, modifiers: Modifiers::default(), repeat: false }, Keyboard::Release(key)]
        .map(Input::Keyboard)
}
