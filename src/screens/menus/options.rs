//! The options screen. Each change takes effect at once.

use engine::widgets::{Change, Form, Signal};
use serde::Deserialize;

use super::Menu;
use crate::layouts::Layouts;
use crate::settings::{FRAME_RATES, GAME_SPEEDS, Within};
use crate::{Game, Route, Settings};

const LARGEST_SCALE: u8 = 8;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OptionsId {
    Language,
    Scale,
    FrameRate,
    GameSpeed,
    GameSpeedValue,
    ScrollSpeed,
    FullScreen,
    EdgeScrolling,
    ConfinePointer,
    ArmyFirst,
    HealthBars,
    Advice,
    Gauges,
    Keys,
    Sound,
    Back,
}

fn switches(settings: &mut Settings) -> [(OptionsId, &mut bool); 7] {
    [
        (OptionsId::FullScreen, &mut settings.full_screen),
        (OptionsId::EdgeScrolling, &mut settings.edge_scrolling),
        (OptionsId::ConfinePointer, &mut settings.confine_pointer),
        (OptionsId::ArmyFirst, &mut settings.army_first),
        (OptionsId::HealthBars, &mut settings.health_bars),
        (OptionsId::Advice, &mut settings.advice),
        (OptionsId::Gauges, &mut settings.gauges),
    ]
}

pub struct Options {
    /// Each language's code, and its name for itself.
    languages: Vec<(String, String)>,
}

impl Options {
    pub fn new(game: &Game) -> Self {
        Self { languages: game.library.language_names() }
    }
}

impl Menu for Options {
    type Id = OptionsId;

    fn layout(layouts: &Layouts) -> &Form<OptionsId> {
        &layouts.options
    }

    fn fill(&self, game: &Game, form: &mut Form<OptionsId>) {
        let (settings, words, language) = (&game.settings, &game.kit.words, game.language());
        let chosen = self.languages.iter().position(|(code, _)| *code == language).unwrap_or(0);
        form.set(OptionsId::Language, |menu| menu.offer(self.languages.iter().map(|(_, name)| name.clone()), chosen));

        let size = |scale: u32| {
            if scale == 0 { words.get("options.largest") } else { format!("{}×{}", 640 * scale, 480 * scale) }
        };
        form.set(OptionsId::Scale, |menu| {
            menu.offer((0..=LARGEST_SCALE.into()).map(size), game.scale().unwrap_or(0).into())
        });

        let chosen = FRAME_RATES.partition_point(|&rate| rate > settings.frame_rate.get());
        form.set(OptionsId::FrameRate, |menu| menu.offer(FRAME_RATES.map(|rate| rate.to_string()), chosen));
        form.set(OptionsId::GameSpeed, |slider| slider.slide(settings.speed_step(), GAME_SPEEDS.len()));
        form.set(OptionsId::GameSpeedValue, |label| label.say(format!("{}%", settings.game_speed.get())));
        form.set(OptionsId::ScrollSpeed, |slider| slider.slide(settings.scroll_speed.index(), 9));
        for (id, is_on) in switches(&mut settings.clone()) {
            form.set(id, |check| check.check(*is_on));
        }
    }

    fn answer(&mut self, game: &mut Game, Signal { id, change, .. }: Signal<OptionsId>) -> Option<Route> {
        let settings = &mut game.settings;
        match (id, change) {
            (OptionsId::Keys, _) => return Some(Route::Keys),
            (OptionsId::Sound, _) => return Some(Route::Sound),
            (OptionsId::Back, _) => return Some(Route::Resume),
            (OptionsId::Language, Change::Chosen(index)) => game.set_language(&self.languages[index].0),
            (OptionsId::Scale, Change::Chosen(scale)) => {
                (game.launch.scale, settings.scale) = (None, Within::clamped(scale))
            }
            (OptionsId::FrameRate, Change::Chosen(index)) => {
                settings.frame_rate = Within::clamped(FRAME_RATES[index].into())
            }
            (OptionsId::GameSpeed, Change::Chosen(step)) => settings.set_speed_step(step),
            (OptionsId::ScrollSpeed, Change::Chosen(step)) => settings.scroll_speed = Within::clamped(step + 1),
            (_, Change::Checked(is_on)) => *switches(settings).into_iter().find(|(switch, _)| *switch == id)?.1 = is_on,
            _ => {}
        }
        None
    }
}
