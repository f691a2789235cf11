//! What the battle screen plays.

use rules::Verb;
use sound::{Effect, Piece};

use super::{Session, Verdict};
use crate::Game;

impl Session {
    /// To be called after each update.
    pub fn sound(&mut self, game: &mut Game) {
        if self.player.is_some() {
            self.ear.note_selection(self.control.selection().ids());
        }
        self.ear.play(&game.speakers.effects);
        match self.verdict() {
            None => self.ear.conduct(&mut game.speakers.music),
            Some(Verdict::Victory | Verdict::Over) => game.speakers.music.repeat(Piece::Victory),
            Some(Verdict::Defeat | Verdict::Draw) => game.speakers.music.repeat(Piece::Defeat),
        }
        if let Some(news) = game.sound_news() {
            self.herald.tell(news, self.battle().tick());
        }
    }
}

/// How an order is answered.
pub fn answer_to(verb: Verb) -> Effect {
    match verb {
        Verb::Attack | Verb::Challenge | Verb::Stratagem(_) => Effect::OrderAttack,
        Verb::Move | Verb::Patrol | Verb::Stop | Verb::Hold | Verb::Join | Verb::Board | Verb::Unload => {
            Effect::OrderMove
        }
        Verb::Gather | Verb::Build(_) | Verb::Repair => Effect::OrderWork,
        _ => Effect::Click,
    }
}
