//! The battle screen.

mod company;
mod director;
mod duel;
mod hearing;
mod keeping;
mod keys;
mod overlay;
mod plot;
mod pointer;
mod session;
mod sketch;
mod time;
mod turns;
mod verdict;
mod viewer;

use std::time::Duration;

use company::Company;
pub use company::CompanyId;
use control::Scroller;
pub use duel::DuelId;
use engine::widgets::{Form, Heard};
use engine::{Drawing, Input, Keyboard, Mouse, MouseAction, Point, Reaction, Screen, Showing, State};
use formats::Sprite;
use overlay::Overlay;
pub use overlay::PauseId;
use panel::Panel;
use pointer::{Drag, Pointing};
pub use session::Session;
pub use verdict::Verdict;
use viewer::Viewer;
pub use viewer::ViewerId;

use crate::{Game, Route};

/// How often the panel is sketched again when only the battle has changed.
const SKETCH_TIME: Duration = Duration::from_millis(120);
/// How long a paused battle goes on drawing after input, for the mark of an order to play out.
const AFTERGLOW: Duration = Duration::from_millis(700);
/// A replay is wound as fast as can be, with input heard between its parts.
const WINDING_REST: Duration = Duration::from_millis(1);

pub struct BattleScreen {
    session: Session,
    panel: Panel,
    scroller: Scroller,
    /// The pointer's latest state, while it is in the window.
    mouse: Option<Mouse>,
    drag: Option<Drag>,
    /// What the last frame showed the pointer to be on.
    pointing: Pointing,
    cursor: Option<Sprite<'static>>,
    overlay: Option<Overlay>,
    /// There is one for a replay.
    viewer: Option<Viewer>,
    company: Company,
    duel_form: Form<DuelId>,
    /// Where the duel's scene was last drawn.
    duel_area: Option<engine::Rect>,
    since_verdict: Option<Duration>,
    since_input: Duration,
    /// None asks for a sketch in the next frame.
    since_sketch: Option<Duration>,
}

impl BattleScreen {
    pub fn new(session: Session, game: &Game) -> Self {
        let layouts = &game.layouts;
        Self {
            duel_form: if session.battle().setup().duels_halt { &layouts.duel } else { &layouts.duel_inset }.clone(),
            viewer: session.turns.playback().map(|_| Viewer::new(game)),
            session,
            panel: Panel::default(),
            scroller: Scroller::default(),
            mouse: None,
            drag: None,
            pointing: Pointing::default(),
            cursor: None,
            overlay: None,
            company: Company::default(),
            duel_area: None,
            since_verdict: None,
            since_input: Duration::ZERO,
            since_sketch: None,
        }
    }

    /// Gives input to the foremost thing that wants it.
    fn hear(&mut self, game: &mut Game, input: Input) -> Reaction<Route> {
        let is_motion = matches!(input, Input::Mouse(Mouse { action: MouseAction::Move, .. }));
        let viewer = self.viewer.as_mut().filter(|_| self.overlay.is_none() && self.drag.is_none());
        let in_viewer = viewer.map_or(Heard::Nothing, |viewer| viewer.hear(game, &mut self.session, &input));
        let reaction = match input {
            _ if in_viewer == Heard::Signal(()) => Reaction::Redraw,
            Input::Keyboard(ref keyboard) if game.hear_anywhere(keyboard) => Reaction::Redraw,
            _ if self.overlay.is_some() => self.hear_in_overlay(game, &input),
            _ => match (self.hear_in_duel(game, &input), input) {
                (Heard::Redraw | Heard::Signal(()), Input::Keyboard(_)) => Reaction::Redraw,
                (_, Input::Keyboard(keyboard)) => self.hear_key(game, &keyboard),
                (heard, Input::Mouse(mouse)) if self.duel_covers(mouse.at) => {
                    self.let_go();
                    heard.react(|()| None)
                }
                (_, Input::Mouse(mouse)) => self.hear_mouse(game, mouse),
                _ => Reaction::Nothing,
            },
        };
        if !matches!(reaction, Reaction::Nothing) || in_viewer == Heard::Redraw {
            self.since_sketch = None;
            self.since_input = if is_motion { self.since_input } else { Duration::ZERO };
        }
        reaction
    }

    /// Forgets every key and button that is held.
    fn let_go(&mut self) {
        (self.scroller, self.mouse, self.drag) = (Scroller::default(), None, None);
        (self.panel.pointer, self.panel.is_pressed) = (None, false);
    }

    fn scroll(&mut self, by: Point) {
        if by != Point::default() {
            self.session.director = None;
            self.session.field.scroll(by);
            self.keep_markers_in_place();
        }
    }

    fn is_running(&self) -> bool {
        self.overlay.is_none() && !self.session.is_paused
    }

    fn take_sketch(&mut self, game: &Game) -> Option<Drawing> {
        let is_due = self.since_sketch.is_none_or(|since| since >= SKETCH_TIME) || !self.is_running();
        is_due.then(|| {
            self.since_sketch = Some(Duration::ZERO);
            self.sketch(game)
        })
    }
}

impl State<Game> for BattleScreen {
    fn release(self: Box<Self>, game: &mut Game) {
        game.session = Some(self.session);
    }

    fn update(&mut self, game: &mut Game, elapsed: Duration) -> Reaction<Route> {
        if self.overlay.is_some() && !self.session.is_networked() {
            return Reaction::Nothing;
        }
        self.since_input += elapsed;
        self.since_sketch = self.since_sketch.map(|since| since + elapsed);
        let step = self.scroller.step(elapsed, game.settings.scroll_pixels_a_second());
        self.scroll(step);
        self.viewer.iter_mut().for_each(|viewer| viewer.update(&mut self.session));
        let percent = self.viewer.as_ref().map_or(game.settings.game_speed.get(), Viewer::percent);
        let before = self.session.battle().tick();
        self.session.advance(elapsed, percent, &game.kit.words);
        self.session.sound(game);
        self.autosave(game, before);
        let route = self.mind_company(game, elapsed).or_else(|| self.follow_plot(game, elapsed));
        if !matches!(route, Some(Route::Network)) {
            self.hear_scribe(game);
        }
        route.map_or(Reaction::Redraw, Reaction::Go)
    }

    fn draw(&mut self, game: &Game, screen: &mut Screen) {
        let (duel, shown_before) = (self.session.duel(), self.duel_area);
        self.duel_area = duel.and(self.duel_form.areas(DuelId::Scene).next());
        self.pointing = self.pointing();
        self.cursor = match self.pointing.pushing {
            Some(facing) => game.kit.sprite("cursor/scroll", facing.index()),
            None => game.kit.sprite(self.pointing.intent.unwrap_or(control::Intent::Arrow).into(), 0),
        };
        if self.duel_area != shown_before {
            self.since_sketch = None;
        }
        let (drawing, marks) = (self.take_sketch(game), self.marks(game));
        screen.compose(&game.kit, drawing, |surface, dirty| {
            if self.duel_area != shown_before {
                dirty.add(engine::SCREEN);
            }
            if !self.session.is_in_the_lists() {
                self.session.paint_field(surface, dirty, &marks);
            }
            if let Some((duel, area)) = duel.zip(self.duel_area) {
                self.session.paint_duel(surface, dirty, area, &duel);
            }
        });
    }

    fn mouse(&mut self, game: &mut Game, mouse: Mouse) -> Reaction<Route> {
        self.hear(game, Input::Mouse(mouse))
    }

    fn key(&mut self, game: &mut Game, keyboard: Keyboard) -> Reaction<Route> {
        self.hear(game, Input::Keyboard(keyboard))
    }

    fn focus(&mut self, has_focus: bool) {
        if !has_focus {
            self.let_go();
        }
    }

    fn close(&mut self, game: &mut Game) -> Reaction<Route> {
        self.since_sketch = None;
        self.choose(game, PauseId::Quit).map_or(Reaction::Redraw, Reaction::Go)
    }

    fn runs_unseen(&self, _: &Game) -> bool {
        self.session.is_networked()
    }

    fn showing(&self, game: &Game) -> Showing<'_> {
        let is_settling = self.scroller.is_moving()
            || self.since_input < AFTERGLOW
            || self.session.complaint().is_some()
            || game.vault().is_some_and(chronicle::Vault::is_busy);
        let is_moving = self.session.is_networked() || (self.overlay.is_none() && (self.is_running() || is_settling));
        let is_winding = self.overlay.is_none() && self.viewer.as_ref().is_some_and(Viewer::is_winding);
        Showing {
            rest: if is_winding { Some(WINDING_REST) } else { is_moving.then(|| game.settings.frame_time()) },
            typing_in: if let Some(Overlay::Chat(form)) = &self.overlay { form.typing_in() } else { None },
            cursor: self.cursor,
            is_frozen: !self.is_running(),
            confines_pointer: game.settings.confine_pointer && self.is_running() && self.session.player.is_some(),
            ..Showing::default()
        }
    }
}
