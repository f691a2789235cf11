//! Plays one piece at a time, fading from each to the next.

use std::rc::Rc;
use std::time::Duration;

use media::{Bus, Device, Mixer, Mode, Notice, Player, Source};

use crate::{Piece, Shelf, Tracks};

const FADE_OUT: Duration = Duration::from_millis(1300);
const FADE_IN: Duration = Duration::from_millis(900);

pub struct Music {
    mixer: Mixer,
    shelf: Rc<Shelf>,
    /// With none, the synthesiser plays.
    tracks: Tracks,
    /// What was asked for, and whether it repeats.
    wish: Option<(Piece, bool)>,
    playing: Option<(Source, Player)>,
    fading: Option<Player>,
}

impl Music {
    pub fn new(mixer: Mixer, shelf: Rc<Shelf>) -> Self {
        Self { mixer, shelf, tracks: Tracks::default(), wish: None, playing: None, fading: None }
    }

    pub fn piece(&self) -> Option<Piece> {
        self.wish.map(|(piece, _)| piece)
    }

    pub fn set_tracks(&mut self, tracks: Tracks) {
        if tracks != self.tracks {
            self.tracks = tracks;
            self.begin();
        }
    }

    /// Plays a piece over and over. If it is playing already, it goes on.
    pub fn repeat(&mut self, piece: Piece) {
        self.follow(Some((piece, true)));
    }

    /// Plays a piece, or goes on with it, and says whether it has come to its end.
    pub fn play_once(&mut self, piece: Piece) -> bool {
        self.follow(Some((piece, false)))
    }

    pub fn stop(&mut self) {
        self.follow(None);
    }

    fn follow(&mut self, wish: Option<(Piece, bool)>) -> bool {
        self.fading.take_if(|player| player.status().mode != Mode::Playing);
        let old = std::mem::replace(&mut self.wish, wish);
        if old.map(|(piece, _)| piece) != self.piece() {
            self.begin();
        }
        let Some((source, player)) = &mut self.playing else { return false };
        player.set_repeating(matches!(wish, Some((_, true))));
        match player.take_notice() {
            Some(Notice::Failed(cause)) => {
                self.shelf.report(source, cause);
                self.begin();
                false
            }
            Some(Notice::Ended) => {
                (self.wish, self.playing) = (None, None);
                true
            }
            None => false,
        }
    }

    fn begin(&mut self) {
        let has_been_heard = |player: &Player| !player.status().position.is_zero();
        let old = self.playing.take().map(|(_, player)| player).filter(has_been_heard);
        let has_old = old.is_some();
        if let Some(mut old) = old {
            old.fade(0.0, FADE_OUT);
            self.fading = Some(old);
        }
        let Some((piece, repeats)) = self.wish else { return };
        let tracks = self.tracks.standing_in_for(piece as u8 + 1).filter(|path| !self.shelf.is_broken(path));
        // Looked for twice, because a mod's file that fails makes way for the built-in one.
        let scores = (0..2).flat_map(|_| self.shelf.takes(&format!("music/{}", <&str>::from(piece))));
        let mut sources = tracks.map(|path| Source::File(path.clone())).chain(scores);
        let Some((sound, source)) = sources.find_map(|source| Some((self.shelf.open(&source)?, source))) else {
            return;
        };
        let mut player = self.mixer.open(sound, Bus::Music);
        if has_old {
            player.fade(0.0, Duration::ZERO);
            player.fade(1.0, FADE_IN);
        }
        player.set_repeating(repeats);
        player.play();
        drop(sources);
        self.playing = Some((source, player));
    }
}
