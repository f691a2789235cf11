//! What a program is made of: states, and one table of the changes between them.

use std::time::Duration;

use formats::{Palette, Sprite};

use crate::{Keyboard, Kit, Mouse, Screen, WindowWish};

/// What the states of a program share.
pub trait Program: Sized {
    /// Names a state, with all that is needed to load it.
    type Route;

    /// The transition table: loads the state at the end of a route, or ends the program with none.
    fn enter(&mut self, route: Self::Route) -> Option<Box<dyn State<Self>>>;

    fn palette(&self) -> &Palette;

    fn window(&self) -> WindowWish;

    /// What to write the overlay of frame time, memory and dirty regions with, while that is wanted.
    fn gauges(&self) -> Option<&Kit> {
        None
    }
}

#[must_use]
pub enum Reaction<Route> {
    Nothing,
    Redraw,
    /// Leaves the state, once the frame is over.
    Go(Route),
}

impl<Route> Reaction<Route> {
    pub fn redraw_if(changed: bool) -> Self {
        if changed { Self::Redraw } else { Self::Nothing }
    }
}

/// How a state wants to be shown until it is next drawn.
#[derive(Default)]
pub struct Showing<'a> {
    /// The time until the next update. With none, the state sleeps until there is input.
    pub rest: Option<Duration>,
    pub cursor: Option<Sprite<'static>>,
    /// In place of the program's.
    pub palette: Option<&'a Palette>,
    /// Stops water and fire.
    pub is_frozen: bool,
    pub confines_pointer: bool,
    pub typing_in: Option<crate::Rect>,
}

/// One screen. It is loaded by [`Program::enter`].
pub trait State<P: Program> {
    /// Comes before the next state is loaded. Whatever is not handed back to the program is freed.
    fn release(self: Box<Self>, _program: &mut P) {}

    fn update(&mut self, program: &mut P, elapsed: Duration) -> Reaction<P::Route>;

    fn draw(&mut self, program: &P, screen: &mut Screen);

    fn mouse(&mut self, program: &mut P, mouse: Mouse) -> Reaction<P::Route>;

    fn key(&mut self, program: &mut P, keyboard: Keyboard) -> Reaction<P::Route>;

    /// The window has gained or lost the keyboard. Releases of what was held may never arrive.
    fn focus(&mut self, has_focus: bool);

    /// The player has asked to close the window.
    fn close(&mut self, program: &mut P) -> Reaction<P::Route>;

    fn showing(&self, program: &P) -> Showing<'_>;

    /// Whether it is updated even while the window is hidden.
    fn runs_unseen(&self, _program: &P) -> bool {
        false
    }
}
