//! Saving from the battle, and the view that a save gives back.

use chronicle::{Save, Series, View};
use engine::text::{Catalog, Ink};
use formats::{FileError, Files};
use rules::TICKS_A_SECOND;

use super::overlay::{Overlay, PauseId};
use super::turns::Turns;
use super::{BattleScreen, Session};
use crate::{Game, Route};

const AUTOSAVE_TICKS: u32 = 2 * 60 * TICKS_A_SECOND;
/// How often the recording is told of the view, for a recovery to give back.
const VIEW_TICKS: u32 = 10 * TICKS_A_SECOND;

impl Session {
    fn view(&self) -> View {
        let (selection, groups) = (self.control.selection().ids().to_vec(), self.control.groups());
        View { player: self.player, focus: self.field.focus(), selection, groups, untold: self.narrator.untold() }
    }

    /// A player is given time to look before the battle goes on.
    pub fn of_save(Save { referee, view }: Save, files: &Files) -> Result<Self, FileError> {
        let mut session = Self::seen_by(view.player, referee, files)?;
        (session.is_paused, session.is_saved) = (view.player.is_some(), true);
        session.field.centre_on(view.focus);
        let (control, eyes) = session.hand(view.selection.first().copied());
        control.select(&eyes, view.selection);
        control.set_groups(&eyes, view.groups);
        drop(eyes);
        let scenario = &session.turns.referee().battle().setup().map.scenario;
        view.untold.into_iter().for_each(|cued| session.narrator.queue(cued, scenario));
        session.advisor.dismiss();
        Ok(session)
    }

    pub fn recorded(mut self, game: &Game) -> Self {
        let recording = game.vault().map(|vault| vault.record(self.save()));
        if let Turns::Local(_, recorder) = &mut self.turns {
            *recorder = recording;
        }
        self
    }

    pub(super) fn save(&self) -> Save {
        Save { referee: self.turns.referee().clone(), view: self.view() }
    }

    /// A save that the player has asked for. He is taken to have it, unless the scribe says otherwise.
    pub fn save_for_player(&mut self) -> Save {
        self.is_saved = true;
        self.save()
    }

    pub fn may_save(&self) -> bool {
        self.turns.playback().is_none() && self.verdict().is_none()
    }

    pub fn has_unsaved_play(&self) -> bool {
        self.player.is_some() && self.may_save() && !self.is_saved
    }

    /// What is asked before the choice with a key leaves the match.
    pub fn leaving_question(&self, choice: &str, words: &Catalog) -> String {
        if self.would_end_it_for_others() { words.get("network.closing") } else { words.name(choice, "question") }
    }
}

/// However the player leaves a match, its replay is shelved. A panic leaves it to be recovered.
impl Drop for Session {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            let view = self.view();
            self.turns.end(view);
        }
    }
}

impl BattleScreen {
    pub(super) fn quick_save(&mut self, game: &mut Game) {
        match game.vault() {
            _ if !self.session.may_save() => {}
            Some(vault) => vault.save_in(Series::Quick, self.session.save_for_player()),
            None => game.notices.push_back(game.kit.words.get("saves.no-home")),
        }
    }

    pub(super) fn ask_to_quick_load(&mut self, game: &mut Game) -> Option<Route> {
        if game.vault().and_then(|vault| vault.newest(Series::Quick)).is_none() {
            self.announce(game, "saves.no-quick");
            return None;
        }
        self.choose(game, PauseId::QuickLoad)
    }

    pub(super) fn quick_load(&mut self, game: &mut Game) -> Option<Route> {
        Route::of_save(&game.vault()?.newest(Series::Quick)?).map_err(|fault| game.report(&fault)).ok()
    }

    /// A save that is still on its way to the disk may yet fail, so it is waited for.
    pub(super) fn would_lose_play(&mut self, game: &mut Game) -> bool {
        if let Some(vault) = game.vault().filter(|_| self.session.is_saved) {
            vault.wait();
            self.session.is_saved &= game.hear_scribe() != Some(false);
        }
        self.session.has_unsaved_play()
    }

    /// To be called after the battle has gone on from a tick.
    pub(super) fn autosave(&mut self, game: &Game, before: u32) {
        let now = self.session.battle().tick();
        let is_due = |period: u32| now / period > before / period;
        if is_due(VIEW_TICKS) {
            let view = self.session.view();
            self.session.turns.note_view(view);
        }
        if let Some(vault) = game.vault().filter(|_| is_due(AUTOSAVE_TICKS) && self.session.has_unsaved_play()) {
            vault.save_in(Series::Auto, self.session.save());
        }
    }

    /// Tells the player how the writing has gone.
    pub(super) fn hear_scribe(&mut self, game: &mut Game) {
        match game.hear_scribe() {
            Some(true) => self.announce(game, "saves.saved"),
            Some(false) => self.session.is_saved = false,
            None => {}
        }
        if let Some(notice) = game.notices.pop_front() {
            self.let_go();
            self.overlay = Some(Overlay::Notice(game.layouts.dialog.notice(&game.kit, "fault.heading", &notice)));
        }
    }

    fn announce(&mut self, game: &Game, key: &str) {
        let now = self.session.battle().tick();
        self.session.herald.announce(game.kit.words.get(key), Ink::GOOD, now);
        self.since_sketch = None;
    }
}
