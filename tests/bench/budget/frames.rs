//! The frames that the 486 budget limits, drawn by the game's own battle screen.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use engine::{Input, Key, Keyboard, Modifiers, Mouse, MouseAction, Point, Stage};
use formats::Ramp;
use formats::palette::{BLACK, TEAM_BASE};
use library::Library;
use panel::places::FIELD;
use platform::Headless;
use rules::{Level, Light, Map, Setup};
use screens::{Game, Launch, Route};

use crate::scenes::Counter;

const SECOND: Duration = Duration::from_secs(1);
/// Two armies meet beside a burning wood. Some 160 companies are in view, and with pennants and flames 350 sprites.
const MELEE: &str = "start = 6 6\nstart = 57 57\n[scenario]
seat = 0 player liu 0 0 bare endures\nseat = 1 scripted cao 1 1 bare endures
region = ours 23 25 29 36\nregion = theirs 31 25 38 36\nregion = wood 28 22 33 23\nregion = view 33 30 33 30
event = melee\ndo = camera view\ndo = fire 0 wood
do = reinforce 0 80 spearmen ours -\ndo = reinforce 1 90 swordsmen theirs -
do = attack 0 all anywhere theirs\ndo = attack 1 all anywhere ours\n[terrain]\n";

pub struct Window {
    stage: Stage<Game>,
    host: Headless,
}

impl Window {
    pub fn on_a_melee(library: Library, light: Light) -> Self {
        let rules = library.rules().unwrap();
        let row = |y| format!("{0}{1}{0}\n", ".".repeat(24), if (20..24).contains(&y) { "t" } else { "." }.repeat(16));
        let text = MELEE.to_owned() + &(0..64).map(row).collect::<String>();
        let map = Map { light, ..Map::parse("melee", &text, &rules).unwrap() };
        let setup = Setup::scenario(&rules, Arc::new(map), 1, Level::Normal);
        let stage = Stage::new(Game::new(library, Launch::default()).unwrap(), Route::Load(setup));
        let mut window = Self { stage, host: Headless::default() };
        window.send([], 3 * SECOND);
        window
    }

    fn send<const N: usize>(&mut self, inputs: [Input; N], time: Duration) {
        self.host.inputs.extend(inputs);
        assert!(self.host.run(&mut self.stage, time).unwrap().is_continue());
    }

    /// Every frame scrolls, at the default speed and frame rate.
    pub fn scroll(mut self, counted: Counter) -> u32 {
        let (keys, frames) = ([Key::Left, Key::Right].repeat(8), 6);
        for &key in &keys {
            let [press, release] = stroke(key);
            self.send([press], Duration::ZERO);
            (0..frames).for_each(|_| counted(&mut || self.send([], SECOND / 60)));
            self.host.inputs.push_back(release);
        }
        let flames = Ramp::Flame.shade(0)..=Ramp::Flame.shade(10);
        let shares = [BLACK..=BLACK, flames, TEAM_BASE..=u8::MAX].map(|colours| self.percent_in(colours));
        assert!(matches!(shares, [25..=100, 4..=100, 5..=100]), "too little shroud, fire or army in view: {shares:?}");
        keys.len() as u32 * frames
    }

    fn percent_in(&self, colours: RangeInclusive<u8>) -> i32 {
        let pixels = (FIELD.y..FIELD.bottom()).flat_map(|y| self.host.shown.span(FIELD.x, y, FIELD.w));
        100 * pixels.filter(|&pixel| colours.contains(pixel)).count() as i32 / (FIELD.w * FIELD.h)
    }

    /// In a pause, with the army selected: over the panel, and then over open ground.
    pub fn move_cursor(mut self, counted: Counter) -> u32 {
        let to = |at| Input::Mouse(Mouse { at, action: MouseAction::Move, modifiers: Modifiers::default() });
        self.send(stroke(Key::P), SECOND / 10);
        self.send(stroke(Key::R), SECOND / 10);
        let (sweeps, moves) = ([Point::new(520, 318), Point::new(200, 440)], 20);
        for from in sweeps {
            self.send([to(from)], 3 * SECOND);
            (1..=moves)
                .for_each(|step| counted(&mut || self.send([to(from + Point::new(3 * step, 0))], Duration::ZERO)));
        }
        sweeps.len() as u32 * moves.cast_unsigned()
    }
}

fn stroke(key: Key) -> [Input; 2] {
    [Keyboard::Press { key, modifiers: Modifiers::default(), repeat: false }, Keyboard::Release(key)]
        .map(Input::Keyboard)
}
