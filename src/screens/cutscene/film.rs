//! An AVI film, with subtitles if it is one of the game's own.

use std::time::Duration;

use engine::text::{Ink, LINE_HEIGHT};
use engine::{Align, Pen, Rect, SCREEN, Screen, Showing};
use library::{Beat, Fault};
use media::{Device, Movie, Notice, Source};

use super::projector::Projector;
use super::story::words_of;
use super::{Progress, Scene};
use crate::Game;

const SUBTITLES: Rect = Rect::new(20, SCREEN.h - 3 * LINE_HEIGHT - 2, SCREEN.w - 40, 3 * LINE_HEIGHT);
/// The sound's clock moves in steps, so a picture may be due and the clock not yet say so.
const SHORTEST_REST: Duration = Duration::from_millis(10);

pub struct FilmScene {
    origin: String,
    movie: Movie,
    projector: Projector,
    subtitles: Vec<Beat>,
    is_fresh: bool,
}

fn fault(origin: &str, cause: impl ToString) -> Fault {
    Fault::Film { file: origin.into(), detail: cause.to_string() }
}

fn length_of(beat: &Beat, game: &Game) -> Duration {
    beat.length.unwrap_or_else(|| panel::reading_time(&words_of(beat, game)))
}

impl FilmScene {
    pub fn open(name: &str, game: &mut Game) -> Result<Option<Self>, Fault> {
        let (files, file) = (&game.library.files, format!("films/{name}.avi"));
        let Ok(source) = Source::find(files, &file) else { return Ok(None) };
        let origin = files.origin(&file);
        let mut movie = Movie::open(&source, &game.mixer).map_err(|cause| fault(&origin, cause))?;
        // A mod's film has other timing, and may have no colours for text.
        let subtitles =
            if files.path(&file).is_none() { game.library.story(name, &game.rules)?.beats } else { Vec::new() };
        movie.mute_because.take().inspect(|cause| game.report(&fault(&origin, cause)));
        movie.catch_up();
        movie.play();
        game.speakers.music.stop();
        Ok(Some(Self { projector: Projector::new(movie.picture()), origin, movie, subtitles, is_fresh: true }))
    }

    fn subtitle(&self, game: &Game) -> Option<String> {
        let (position, mut end) = (self.movie.status().position, Duration::ZERO);
        let present = self.subtitles.iter().find(|beat| {
            end += length_of(beat, game);
            position < end
        });
        present.map(|beat| words_of(beat, game))
    }
}

impl Scene for FilmScene {
    fn update(&mut self, game: &mut Game, _: Duration) -> Progress {
        self.is_fresh |= self.movie.catch_up();
        match self.movie.take_notice() {
            None if self.is_fresh => Progress::Changed,
            None => Progress::Same,
            Some(Notice::Ended) => Progress::Over,
            Some(Notice::Failed(cause)) => {
                game.report(&fault(&self.origin, cause));
                Progress::Over
            }
        }
    }

    fn hasten(&mut self, _: &Game) -> Progress {
        Progress::Over
    }

    fn draw(&mut self, game: &Game, screen: &mut Screen) {
        let mut pen = Pen::new(&game.kit);
        self.subtitle(game).inspect(|words| _ = pen.paragraph(words, SUBTITLES, Align::Centre, Ink::PLAIN));
        screen.compose(&game.kit, Some(pen.finish()), |surface, dirty| {
            if std::mem::take(&mut self.is_fresh) {
                self.projector.load(self.movie.picture(), dirty);
            }
            dirty.rects().for_each(|area| self.projector.draw(&mut surface.canvas().clipped(area)));
        });
    }

    fn showing(&self, _: &Game) -> Showing<'_> {
        let rest = Some(self.movie.until_next_picture().max(SHORTEST_REST));
        Showing { rest, palette: Some(&self.projector.palette), is_frozen: true, ..Showing::default() }
    }
}
