//! A message or question that takes all input until it is answered.

use serde::Deserialize;

use super::Form;
use crate::text::LINE_HEIGHT;
use crate::{Kit, SCREEN};

/// The ids of a dialog's layout. Its signals carry only those of the buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answer {
    Heading,
    Message,
    Yes,
    No,
    Ok,
}

const FEWEST_LINES: i32 = 2;

pub type Dialog = Form<Answer>;

impl Dialog {
    /// A copy that tells something, with one button. The heading is the key of a string.
    pub fn notice(&self, kit: &Kit, heading: &str, message: &str) -> Self {
        self.worded(kit, heading, message, false)
    }

    /// The same, but asking something, with two.
    pub fn question(&self, kit: &Kit, heading: &str, message: &str) -> Self {
        self.worded(kit, heading, message, true)
    }

    fn worded(&self, kit: &Kit, heading: &str, message: &str, asks: bool) -> Self {
        let mut dialog = self.clone();
        dialog.set(Answer::Heading, |widget| widget.say(kit.words.get(heading)));
        dialog.set(Answer::Message, |widget| widget.say(message.to_owned()));
        for button in [Answer::Yes, Answer::No, Answer::Ok] {
            dialog.set(button, |widget| widget.show(asks != (button == Answer::Ok)));
        }
        dialog.shrink_to(kit, message);
        dialog
    }

    /// The layout has room for the longest message, which a short one gives back from both ends.
    fn shrink_to(&mut self, kit: &Kit, message: &str) {
        let Some(room) = self.areas(Answer::Message).next() else { return };
        let lines = (kit.typeface.wrap(message, room.w).len() as i32).max(FEWEST_LINES);
        let spare = ((room.h - lines * LINE_HEIGHT) / 2 - LINE_HEIGHT / 4).max(0);
        for area in self.widgets.iter_mut().map(|widget| &mut widget.area).filter(|area| **area != SCREEN) {
            if area.intersection(room) == room {
                area.h -= 2 * spare;
            }
            area.y += if area.y <= room.y { spare } else { -spare };
        }
    }
}
