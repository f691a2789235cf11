//! The main loop: sleeps, hears input, updates the state, draws what changed and presents it.

use std::ops::ControlFlow;
use std::time::Duration;

use formats::Palette;

use crate::gauges::Gauges;
use crate::{
    Drawing, Host, HostError, Input, MouseAction, Point, Program, Reaction, Screen, State, WindowWish, lighting,
};

/// Input brings a frame forward, but no closer than this to the last.
const SHORTEST_FRAME: Duration = Duration::from_millis(8);
/// After a longer stall, such as a suspended machine, the lost time is dropped.
const LONGEST_STALL: Duration = Duration::from_millis(250);

pub struct Stage<P: Program> {
    program: P,
    /// None only between states, and at the end.
    state: Option<Box<dyn State<P>>>,
    route: Option<P::Route>,
    screen: Screen,
    gauges: Option<Gauges>,
    pointer: Option<Point>,
    has_focus: bool,
    is_visible: bool,
    is_stale: bool,
    is_exposed: bool,
    cycle_steps: usize,
    entered: Duration,
    updated: Duration,
    framed: Duration,
    update_due: Option<Duration>,
    cycle_due: Option<Duration>,
}

impl<P: Program> Stage<P> {
    pub fn new(program: P, first: P::Route) -> Self {
        Self {
            program,
            state: None,
            route: Some(first),
            screen: Screen::new(),
            gauges: None,
            pointer: None,
            has_focus: true,
            is_visible: true,
            is_stale: true,
            is_exposed: true,
            cycle_steps: 0,
            entered: Duration::ZERO,
            updated: Duration::ZERO,
            framed: Duration::ZERO,
            update_due: None,
            cycle_due: None,
        }
    }

    pub fn program(&self) -> &P {
        &self.program
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// The figures of the overlay, while it is shown.
    pub fn gauges(&self) -> Option<&Drawing> {
        self.gauges.as_ref().map(Gauges::figures)
    }

    /// Paints the last frame again, whole, with no time passing. It must come out as it was.
    pub fn repaint(&mut self) {
        let Some(state) = &mut self.state else { return };
        self.screen.begin_frame();
        self.screen.invalidate();
        state.draw(&self.program, &mut self.screen);
        self.screen.end_frame(state.showing(&self.program).cursor.zip(self.pointer));
    }

    pub fn run(&mut self, host: &mut impl Host) -> Result<(), HostError> {
        while self.turn(host)?.is_continue() {}
        Ok(())
    }

    /// Sleeps until a frame is needed, and makes it. Breaks when the program has ended.
    pub fn turn(&mut self, host: &mut impl Host) -> Result<ControlFlow<()>, HostError> {
        self.listen(host);
        let now = host.now();
        if (self.is_visible && self.is_stale) || self.update_due.is_some_and(|due| due <= now) {
            self.update(now);
        }
        if let Some(route) = self.route.take() {
            if let Some(state) = self.state.take() {
                state.release(&mut self.program);
            }
            self.state = self.program.enter(route);
            host.release_memory();
            self.state.iter_mut().for_each(|state| state.focus(self.has_focus));
            self.screen.invalidate();
            self.is_stale = true;
            (self.entered, self.updated, self.cycle_steps) = (host.now(), host.now(), 0);
        }
        if self.is_visible {
            self.show(host)?;
            if let Some(gauges) = self.gauges.as_mut().filter(|_| !self.screen.to_present().is_empty()) {
                gauges.count(host.now() - now);
            }
        } else {
            let running = self.state.as_ref().filter(|state| state.runs_unseen(&self.program));
            self.update_due =
                running.and_then(|state| state.showing(&self.program).rest).map(|rest| self.updated + rest);
        }
        Ok(if self.state.is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    fn listen(&mut self, host: &mut impl Host) {
        let soonest = self.framed + SHORTEST_FRAME;
        let fade_due =
            lighting::is_fading(self.framed.saturating_sub(self.entered)).then_some(soonest + SHORTEST_FRAME);
        let lighting_due = self.cycle_due.into_iter().chain(fade_due).filter(|_| self.is_visible);
        let mut until = lighting_due.chain(self.update_due).min();
        // What follows a change of state is left for the next state to hear.
        while self.route.is_none()
            && let Some(input) = host.next_input(until)
        {
            self.hear(input);
            until = Some(until.map_or(soonest, |until| until.min(soonest)));
        }
    }

    fn hear(&mut self, input: Input) {
        let Some(state) = &mut self.state else { return };
        let reaction = match input {
            Input::Mouse(mouse) => {
                self.pointer = (mouse.action != MouseAction::Leave).then_some(mouse.at);
                state.mouse(&mut self.program, mouse)
            }
            Input::Keyboard(keyboard) => state.key(&mut self.program, keyboard),
            Input::Close => state.close(&mut self.program),
            Input::Focus(has_focus) => {
                self.has_focus = has_focus;
                state.focus(has_focus);
                Reaction::Redraw
            }
            Input::Visible(is_visible) => {
                (self.is_visible, self.update_due) = (is_visible, None);
                Reaction::Redraw
            }
            Input::SoundLost => Reaction::Redraw,
            Input::Exposed => {
                self.is_exposed = true;
                Reaction::Nothing
            }
        };
        self.react(reaction);
    }

    fn react(&mut self, reaction: Reaction<P::Route>) {
        match reaction {
            Reaction::Nothing => {}
            Reaction::Redraw => self.is_stale = true,
            Reaction::Go(route) => self.route = Some(route),
        }
    }

    fn update(&mut self, now: Duration) {
        // No time passes for a state while it sleeps.
        let elapsed = self.update_due.map_or(Duration::ZERO, |due| now.min(due + LONGEST_STALL) - self.updated);
        self.updated = now;
        if let (Some(state), None) = (&mut self.state, &self.route) {
            let reaction = state.update(&mut self.program, elapsed);
            self.react(reaction);
        }
    }

    fn show(&mut self, host: &mut impl Host) -> Result<(), HostError> {
        let Some(state) = &mut self.state else { return Ok(()) };
        let now = host.now();
        self.screen.begin_frame();
        let is_redrawn = std::mem::take(&mut self.is_stale);
        if is_redrawn {
            state.draw(&self.program, &mut self.screen);
        }
        let showing = state.showing(&self.program);
        self.screen.end_frame(showing.cursor.zip(self.pointer));
        self.update_due = showing.rest.map(|rest| self.updated + rest);

        if showing.is_frozen || !self.has_focus {
            self.cycle_due = None;
        } else if self.cycle_due.is_some_and(|due| due <= now) {
            let is_cycling = self.screen.present_cycling();
            self.cycle_steps += usize::from(is_cycling);
            self.cycle_due = is_cycling.then_some(now + lighting::CYCLE_STEP);
        } else if is_redrawn {
            self.cycle_due.get_or_insert(now + lighting::CYCLE_STEP);
        }
        let palette =
            lighting::lit(showing.palette.unwrap_or(self.program.palette()), now - self.entered, self.cycle_steps);
        if std::mem::take(&mut self.is_exposed) || lighting::is_fading(self.framed.saturating_sub(self.entered)) {
            self.screen.present_all();
        }
        self.framed = now;

        if is_redrawn {
            let confines_pointer = showing.confines_pointer && self.has_focus;
            host.arrange(&WindowWish { confines_pointer, typing_in: showing.typing_in, ..self.program.window() })?;
        }
        self.present(host, &palette)
    }

    fn present(&mut self, host: &mut impl Host, palette: &Palette) -> Result<(), HostError> {
        let kit = self.program.gauges();
        if kit.is_some() != self.gauges.is_some() {
            self.gauges = None;
            self.screen.present_all();
        }
        if self.screen.to_present().is_empty() {
            return Ok(());
        }
        let Some(kit) = kit else { return host.present(self.screen.surface(), palette, self.screen.to_present()) };
        let gauges = self.gauges.get_or_insert_with(|| Gauges::new(self.screen.surface()));
        gauges.write(kit, self.framed, || host.memory());
        let (shown, changed) = gauges.lay_over(self.screen.surface(), self.screen.to_present(), kit);
        host.present(shown, palette, &changed)
    }
}
