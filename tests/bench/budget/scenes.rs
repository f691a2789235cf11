//! The work that the 486 budget limits, done by the game's own screens and simulation.

use formats::Files;
use library::Library;
use rules::Light;
use strum::{EnumString, IntoStaticStr};

use crate::frames::Window;
use crate::{strains, ticks};

/// Runs some work, and counts its instructions.
pub type Counter = fn(&mut dyn FnMut());

#[derive(Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
pub enum Scene {
    Scroll,
    Night,
    Cursor,
    Tick,
    /// With 160 units, and with 1,600, which may cost twelve times as much.
    Few,
    Many,
    Strain,
}

impl Scene {
    /// Returns how many frames or ticks were counted.
    pub fn play(self, counted: Counter) -> u32 {
        let library = Library { files: Files::new(content::archive()) };
        match self {
            Self::Scroll => Window::on_a_melee(library, Light::Day).scroll(counted),
            Self::Night => Window::on_a_melee(library, Light::Night).scroll(counted),
            Self::Cursor => Window::on_a_melee(library, Light::Day).move_cursor(counted),
            Self::Tick => ticks::count(&library, counted),
            Self::Few => ticks::count_levy(&library, 160, counted),
            Self::Many => ticks::count_levy(&library, 1600, counted),
            Self::Strain => strains::count(&library, counted),
        }
    }
}
