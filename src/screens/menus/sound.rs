//! The options for sound, and a list from which any piece of music can be heard.

use engine::widgets::{Change, Form, Signal};
use serde::Deserialize;
use sound::{Effect, Piece};
use strum::VariantArray;

use super::Menu;
use crate::layouts::Layouts;
use crate::speakers::{LOUDEST, MusicSource, SoundSettings, Volume};
use crate::{Game, Route};

const SOURCES: [(MusicSource, &str); 2] =
    [(MusicSource::Synthesiser, "sound.synthesiser"), (MusicSource::Tracks, "sound.tracks")];

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SoundId {
    Volume,
    VolumeValue,
    Source,
    Folder,
    Pieces,
    Back,
}

/// In the order of the sliders.
fn volumes(settings: &mut SoundSettings) -> [&mut Volume; 3] {
    [&mut settings.music, &mut settings.effects, &mut settings.films]
}

pub struct SoundOptions;

impl Menu for SoundOptions {
    type Id = SoundId;

    fn layout(layouts: &Layouts) -> &Form<SoundId> {
        &layouts.sound
    }

    fn fill(&self, game: &Game, form: &mut Form<SoundId>) {
        let (words, mut settings) = (&game.kit.words, game.settings.sound.clone());
        let levels = volumes(&mut settings).map(|volume| volume.index());
        form.set_rows(SoundId::Volume, |row, slider| slider.slide(levels[row % 3], usize::from(LOUDEST) + 1));
        form.set_rows(SoundId::VolumeValue, |row, label| label.say(levels[row % 3].to_string()));
        let chosen = SOURCES.iter().position(|&(source, _)| source == settings.source).unwrap_or_default();
        form.set(SoundId::Source, |menu| menu.offer(SOURCES.map(|(_, key)| words.get(key)), chosen));

        let (folder, count) = (game.tracks_folder().unwrap_or_else(|| "tracks".into()), game.tracks().count());
        let found = words.fill("sound.folder", &[("folder", &folder.display()), ("count", &count)]);
        form.set(SoundId::Folder, |label| label.say(found.clone()));

        let title = |&piece: &Piece| format!("{:02}  {}", piece as u8 + 1, words.name("music", piece.into()));
        let playing = game.speakers.music.piece().map_or(0, |piece| piece as usize);
        form.set(SoundId::Pieces, |menu| menu.offer(Piece::VARIANTS.iter().map(title), playing));
    }

    fn answer(&mut self, game: &mut Game, Signal { id, row, change }: Signal<SoundId>) -> Option<Route> {
        match (id, change) {
            (SoundId::Back, _) => return Some(Route::Options),
            (SoundId::Volume, Change::Chosen(level)) => {
                **volumes(&mut game.settings.sound).get_mut(row)? = Volume::clamped(level);
                // The effects' slider gives a taste of them.
                if row == 1 {
                    game.speakers.effects.play(Effect::Sword);
                }
            }
            (SoundId::Source, Change::Chosen(index)) => {
                game.settings.sound.source = SOURCES[index].0;
                // So that the player finds the folder there. If it cannot be made, it simply holds no tracks.
                game.tracks_folder().inspect(|folder| _ = std::fs::create_dir_all(folder));
            }
            (SoundId::Pieces, Change::Chosen(index)) => game.speakers.music.repeat(Piece::VARIANTS[index]),
            _ => {}
        }
        game.apply_sound_settings();
        None
    }
}
