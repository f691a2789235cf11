//! A message or question that takes all input until it is answered.

use serde::Deserialize;

use super::Form;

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

pub type Dialog = Form<Answer>;

impl Dialog {
    /// A copy that tells something, with one button.
    pub fn notice(&self, heading: &str, message: &str) -> Self {
        self.worded(heading, message, false)
    }

    /// A copy that asks something, with two.
    pub fn question(&self, heading: &str, message: &str) -> Self {
        self.worded(heading, message, true)
    }

    fn worded(&self, heading: &str, message: &str, asks: bool) -> Self {
        let mut dialog = self.clone();
        dialog.set(Answer::Heading, |widget| widget.say(heading.to_owned()));
        dialog.set(Answer::Message, |widget| widget.say(message.to_owned()));
        for button in [Answer::Yes, Answer::No, Answer::Ok] {
            dialog.set(button, |widget| widget.show(asks != (button == Answer::Ok)));
        }
        dialog
    }
}
