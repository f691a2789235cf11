//! The game's sound: its settings, the music of each screen, and what the player is told when it fails.

use std::path::PathBuf;
use std::rc::Rc;

use engine::widgets::{Change, Heard, Signal};
use formats::Files;
use library::Fault;
use media::{Bus, Mixer, Output};
use serde::{Deserialize, Serialize};
use sound::{Effect, Effects, Music, Piece, Shelf, Tracks};

use crate::settings::Within;
use crate::{Game, Route};

pub const LOUDEST: u16 = 10;
/// At this volume, sounds play as they were made.
const USUAL: u16 = 8;

pub type Volume = Within<0, LOUDEST>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MusicSource {
    Synthesiser,
    Tracks,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SoundSettings {
    pub music: Volume,
    pub effects: Volume,
    pub films: Volume,
    pub source: MusicSource,
}

impl Default for SoundSettings {
    fn default() -> Self {
        let usual = Volume::clamped(USUAL.into());
        Self { music: usual, effects: usual, films: usual, source: MusicSource::Synthesiser }
    }
}

pub struct Speakers {
    pub effects: Effects,
    pub music: Music,
    shelf: Rc<Shelf>,
    has_told_of_loss: bool,
}

impl Speakers {
    pub fn new(files: &Files, mixer: &Mixer) -> Result<Self, Fault> {
        let shelf = Rc::new(Shelf::new(files)?);
        let (effects, music) = (Effects::new(mixer.clone(), shelf.clone()), Music::new(mixer.clone(), shelf.clone()));
        Ok(Self { effects, music, shelf, has_told_of_loss: false })
    }

    /// Sounds whatever a form has heard, and passes it on.
    pub fn echo<Id>(&self, heard: Heard<Signal<Id>>) -> Heard<Signal<Id>> {
        match &heard {
            Heard::Signal(Signal { change: Change::Pressed, .. }) => _ = self.effects.play(Effect::Click),
            Heard::Signal(_) => _ = self.effects.play(Effect::Tick),
            Heard::Nothing | Heard::Redraw => {}
        }
        heard
    }
}

impl Game {
    pub(crate) fn tracks_folder(&self) -> Option<PathBuf> {
        self.launch.home.as_ref().map(|home| home.data_folder().join("tracks"))
    }

    pub(crate) fn tracks(&self) -> Tracks {
        self.tracks_folder().as_deref().map(Tracks::read).unwrap_or_default()
    }

    pub(crate) fn apply_sound_settings(&mut self) {
        let SoundSettings { music, effects, films, source } = self.settings.sound;
        for (bus, volume) in [(Bus::Music, music), (Bus::Effects, effects), (Bus::Film, films)] {
            self.mixer.set_volume(bus, (f32::from(volume.get()) / f32::from(USUAL)).powf(1.7));
        }
        let tracks = if source == MusicSource::Tracks { self.tracks() } else { Tracks::default() };
        self.speakers.music.set_tracks(tracks);
    }

    /// Sets the music for the screen at the end of a route. A match and a cutscene choose their own.
    pub(crate) fn accompany(&mut self, route: &Route) {
        self.apply_sound_settings();
        match route {
            Route::Load(_) | Route::Begin(_) => self.speakers.music.stop(),
            Route::Editor => self.speakers.music.repeat(Piece::Council),
            Route::Cutscene(..) | Route::Quit => {}
            _ if self.session.is_some() => {}
            _ => self.speakers.music.repeat(Piece::Title),
        }
        self.report_broken_sounds();
    }

    /// What has gone wrong with the sound, in the player's words. Each thing is told once, and play goes on.
    pub(crate) fn sound_news(&mut self) -> Option<String> {
        if self.mixer.output() == Output::Lost && !std::mem::replace(&mut self.speakers.has_told_of_loss, true) {
            return Some(self.kit.words.get("sound.lost"));
        }
        self.report_broken_sounds();
        None
    }

    fn report_broken_sounds(&mut self) {
        self.speakers.shelf.take_faults().iter().for_each(|fault| self.report(fault));
    }
}
