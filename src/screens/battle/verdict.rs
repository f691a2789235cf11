//! How a match has ended for the one at the screen.

use engine::text::{Ink, Size};
use engine::{Align, Pen, Rect};
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Victory,
    Defeat,
    Draw,
    /// For someone who only watched.
    Over,
}

impl Verdict {
    pub fn picture(self) -> &'static str {
        if matches!(self, Self::Victory | Self::Over) { "picture/victory" } else { "picture/defeat" }
    }

    pub fn draw(self, pen: &mut Pen, plaque: Rect) {
        pen.frame("frame/plaque", plaque);
        pen.text(&pen.kit.words.name("verdict", self.into()), plaque, Align::Centre, Ink::GOLD.sized(Size::Double));
    }
}
