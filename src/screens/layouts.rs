//! Every form, read once at the start so that a broken layout is met before any screen needs it.

use engine::widgets::{Dialog, Form};
use library::{Fault, Library};

use crate::battle::{CompanyId, DuelId, PauseId, ViewerId};
use crate::campaign::{AtlasId, DebriefId};
use crate::meeting::{FinderId, LobbyId};
use crate::menus::{ExtrasId, HelpId, KeysId, OptionsId, ResultsId, SkirmishId, SoundId, TitleId};
use crate::records::{RecoveryId, ShelfId};

pub struct Layouts {
    pub dialog: Dialog,
    pub title: Form<TitleId>,
    pub campaign: Form<AtlasId>,
    pub debrief: Form<DebriefId>,
    pub skirmish: Form<SkirmishId>,
    pub network: Form<FinderId>,
    pub lobby: Form<LobbyId>,
    pub chat: Form<CompanyId>,
    pub missing: Form<CompanyId>,
    pub options: Form<OptionsId>,
    pub keys: Form<KeysId>,
    pub sound: Form<SoundId>,
    pub extras: Form<ExtrasId>,
    pub help: Form<HelpId>,
    pub results: Form<ResultsId>,
    pub shelf: Form<ShelfId>,
    pub recovery: Form<RecoveryId>,
    pub viewer: Form<ViewerId>,
    pub pause: Form<PauseId>,
    pub duel: Form<DuelId>,
    pub duel_inset: Form<DuelId>,
}

impl Layouts {
    pub fn read(library: &Library) -> Result<Self, Fault> {
        Ok(Self {
            dialog: library.form("dialog")?,
            title: library.form("title")?,
            campaign: library.form("campaign")?,
            debrief: library.form("debrief")?,
            skirmish: library.form("skirmish")?,
            network: library.form("network")?,
            lobby: library.form("lobby")?,
            chat: library.form("chat")?,
            missing: library.form("missing")?,
            options: library.form("options")?,
            keys: library.form("keys")?,
            sound: library.form("sound")?,
            help: library.form("help")?,
            results: library.form("results")?,
            shelf: library.form("shelf")?,
            recovery: library.form("recovery")?,
            viewer: library.form("viewer")?,
            pause: library.form("pause")?,
            duel: library.form("duel")?,
            duel_inset: library.form("duel-inset")?,
            extras: library.form("extras")?,
        })
    }
}
