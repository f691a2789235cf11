//! The bar by which a replay is paused, hurried, wound and seen through any side's eyes.

use chronicle::{Playback, Replay, View};
use control::{Action, Control};
use engine::widgets::{Change, Form, Heard, Signal};
use engine::{Input, Key, Keyboard, MouseAction, Pen};
use formats::{FileError, Files};
use panel::clock;
use panel::places::STATUS_BAR;
use rules::{Side, TICKS_A_SECOND};
use serde::Deserialize;

use super::Session;
use super::turns::Turns;
use crate::Game;

/// In percent.
const SPEEDS: [u16; 6] = [50, 100, 200, 400, 800, 1600];
const USUAL_SPEED: usize = 1;
const SLIDER_STEPS: u32 = 240;
const SKIP_TICKS: u32 = 10 * TICKS_A_SECOND;
/// The most turns that are played in one frame on the way to a wanted tick.
const WINDING_TURNS: u32 = 25;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ViewerId {
    Play,
    Speed,
    Place,
    Clock,
    Eyes,
}

pub struct Viewer {
    form: Form<ViewerId>,
    speed: usize,
    /// The tick that is being wound to. The battle stands still meanwhile.
    wanted: Option<u32>,
}

impl Viewer {
    pub fn new(game: &Game) -> Self {
        Self { form: game.layouts.viewer.clone(), speed: USUAL_SPEED, wanted: None }
    }

    pub fn percent(&self) -> u16 {
        if self.is_winding() { 0 } else { SPEEDS[self.speed] }
    }

    pub fn is_winding(&self) -> bool {
        self.wanted.is_some()
    }

    pub fn rewind(&mut self) {
        self.wanted = Some(0);
    }

    /// Comes before the battle's time passes.
    pub fn update(&mut self, session: &mut Session) {
        self.wanted.take_if(|&mut tick| session.wind(tick));
        session.is_paused |= !self.is_winding() && session.turns.playback().is_some_and(Playback::is_over);
    }

    /// `Signal` if the input was the bar's alone.
    pub fn hear(&mut self, game: &Game, session: &mut Session, input: &Input) -> Heard<()> {
        let was_engaged = self.form.is_engaged();
        let (heard, is_own) = match *input {
            Input::Keyboard(Keyboard::Press { key, .. }) if !was_engaged => {
                return self.hear_key(game, session, key).map_or(Heard::Nothing, Heard::Signal);
            }
            Input::Mouse(mouse) => {
                let is_press = STATUS_BAR.contains(mouse.at) && matches!(mouse.action, MouseAction::Press { .. });
                (game.speakers.echo(self.form.hear(input, &game.kit.typeface)), was_engaged || is_press)
            }
            _ => (game.speakers.echo(self.form.hear(input, &game.kit.typeface)), was_engaged),
        };
        match heard {
            Heard::Signal(signal) => {
                self.answer(session, signal);
                Heard::Signal(())
            }
            _ if is_own => Heard::Signal(()),
            Heard::Redraw => Heard::Redraw,
            Heard::Nothing => Heard::Nothing,
        }
    }

    fn hear_key(&mut self, game: &Game, session: &Session, key: Key) -> Option<()> {
        let now = self.wanted.unwrap_or(session.turns.playback()?.tick());
        match (game.settings.keys.action(key), key) {
            (Some(Action::Faster), _) | (None, Key::PadPlus) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (Some(Action::Slower), _) | (None, Key::PadMinus) => self.speed = self.speed.saturating_sub(1),
            (None, Key::Comma) => self.wanted = Some(now.saturating_sub(SKIP_TICKS)),
            (None, Key::Period) => self.wanted = Some(now + SKIP_TICKS),
            _ => return None,
        }
        Some(())
    }

    fn answer(&mut self, session: &mut Session, signal: Signal<ViewerId>) {
        let Some(playback) = session.turns.playback() else { return };
        let (first, length) = span(playback);
        match (signal.id, signal.change) {
            (ViewerId::Speed, Change::Chosen(speed)) => self.speed = speed,
            (ViewerId::Place, Change::Chosen(step)) => {
                self.wanted = Some(first + (u64::from(length) * step as u64 / u64::from(SLIDER_STEPS)) as u32);
            }
            (ViewerId::Eyes, Change::Chosen(index)) => session.see_as(eyes(session).get(index).copied().flatten()),
            _ => {
                self.wanted = playback.is_over().then_some(first);
                session.is_paused ^= true;
            }
        }
    }

    pub fn draw(&mut self, game: &Game, session: &Session, pen: &mut Pen) {
        let Some(playback) = session.turns.playback() else { return };
        let (words, battle, (first, length)) = (&game.kit.words, session.battle(), span(playback));
        let tick = self.wanted.unwrap_or(playback.tick()).clamp(first, first + length);
        let step = u64::from(tick - first) * u64::from(SLIDER_STEPS) / u64::from(length);
        let name = |side: &Option<Side>| match side.and_then(|side| Some((side, battle.setup().seat(side)?))) {
            Some((side, seat)) => format!("{} {}", side.0 + 1, words.name("lord", &battle.rules()[seat.lord].id)),
            None => words.get("viewer.all"),
        };
        let (eyes, form) = (eyes(session), &mut self.form);
        let chosen = eyes.iter().position(|&side| side == session.viewer).unwrap_or(0);
        let times = format!("{}/{}", clock(tick), clock(playback.replay().last_tick()));
        let speeds = SPEEDS.map(|percent| format!("×{}", f32::from(percent) / 100.0));
        form.set(ViewerId::Play, |it| {
            it.say(words.get(if session.is_paused { "viewer.play" } else { "viewer.pause" }))
        });
        form.set(ViewerId::Speed, |menu| menu.offer(speeds.clone(), self.speed));
        form.set(ViewerId::Place, |slider| slider.slide(step as usize, SLIDER_STEPS as usize + 1));
        form.set(ViewerId::Clock, |label| label.say(times.clone()));
        form.set(ViewerId::Eyes, |menu| menu.offer(eyes.iter().map(name), chosen));
        form.draw(pen, |_| {});
    }
}

impl Session {
    /// Seen at first as the player saw it, if there was one.
    pub fn of_replay(replay: Replay, files: &Files) -> Result<Self, FileError> {
        let playback = Playback::new(replay);
        let View { player, focus, .. } = View::at_home(playback.referee());
        let mut session = Self::of_turns(None, Turns::Replay(Box::new(playback)), files)?;
        session.field.centre_on(focus);
        session.director.take_if(|_| player.is_some());
        session.see_as(player);
        Ok(session)
    }

    /// Goes a part of the way to a tick, and says whether it has arrived.
    fn wind(&mut self, tick: u32) -> bool {
        let Turns::Replay(playback) = &mut self.turns else { return true };
        let has_arrived = playback.wind(tick, WINDING_TURNS);
        if has_arrived {
            self.look_afresh();
        }
        has_arrived
    }

    fn see_as(&mut self, viewer: Option<Side>) {
        (self.viewer, self.control) = (viewer, Control::default());
        self.look_afresh();
    }
}

/// The first tick, and how many follow it, counted as one at least.
fn span(playback: &Playback) -> (u32, u32) {
    let replay = playback.replay();
    (replay.first_tick(), (replay.last_tick() - replay.first_tick()).max(1))
}

/// Whose eyes may be borrowed: first everybody's.
fn eyes(session: &Session) -> Vec<Option<Side>> {
    [None].into_iter().chain(session.battle().setup().sides().map(|(side, _)| Some(side))).collect()
}
