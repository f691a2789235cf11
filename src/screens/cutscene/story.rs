//! A story scene: pictures, and over them a speaker's portrait and words.

use std::collections::VecDeque;
use std::time::Duration;

use engine::text::{Ink, LINE_HEIGHT};
use engine::{Align, Pen, Point, Rect, SCREEN, Screen, Showing};
use formats::Palette;
use formats::palette::BLACK;
use library::{Beat, Story};

use super::{Progress, Scene};
use crate::Game;

const WINDOW: Rect = Rect::new(8, SCREEN.h - 6 - WINDOW_HEIGHT, SCREEN.w - 16, WINDOW_HEIGHT);
const WINDOW_HEIGHT: i32 = 5 * LINE_HEIGHT + 28;
const PORTRAIT: Rect = Rect::new(WINDOW.x + 22, WINDOW.y + (WINDOW.h - 68) / 2, 56, 68);
const WORDS: Rect = Rect::new(WINDOW.x + 96, WINDOW.y + 14 + LINE_HEIGHT, 510, 4 * LINE_HEIGHT);
const HINT: Rect = Rect::new(8, 6, SCREEN.w - 16, LINE_HEIGHT);

pub struct StoryScene {
    /// The present one first.
    beats: VecDeque<Beat>,
    /// None if it waits for the player.
    left: Option<Duration>,
    /// The picture's own, if it has one.
    palette: Option<Palette>,
}

pub fn words_of(beat: &Beat, game: &Game) -> String {
    game.kit.words.find(&beat.words).unwrap_or(&beat.words).to_owned()
}

pub fn sketch<'a>(beat: &Beat, game: &'a Game) -> Pen<'a> {
    let (mut pen, words) = (Pen::new(&game.kit), words_of(beat, game));
    pen.fill(SCREEN, BLACK);
    beat.picture.iter().for_each(|picture| pen.sprite(picture, 0, Point::default()));
    let hint = game.kit.words.get("story.hint");
    let width = game.kit.typeface.width(&hint, Ink::PLAIN.size) + 8;
    let plate = Rect::new(HINT.right() - width, HINT.y, width, HINT.h);
    pen.fill(plate, BLACK);
    pen.text(&hint, plate, Align::Centre, Ink::PLAIN);
    pen.frame("frame/window", WINDOW);
    if let Some(speaker) = &beat.speaker {
        pen.frame("frame/well", PORTRAIT.inset(-2));
        pen.sprite(&format!("portrait/{speaker}"), 0, PORTRAIT.corner());
        let name = Rect { y: WORDS.y - LINE_HEIGHT, h: LINE_HEIGHT, ..WORDS };
        pen.text(&game.kit.words.name("general", speaker), name, Align::Left, Ink::GOLD);
        pen.paragraph(&words, WORDS, Align::Left, Ink::PLAIN);
    } else {
        let inside = Rect { x: WINDOW.x + 30, w: WINDOW.w - 60, ..WINDOW.inset(14) };
        let spare = (inside.h - game.kit.typeface.wrap(&words, inside.w).len() as i32 * LINE_HEIGHT).max(0);
        pen.paragraph(
            &words,
            Rect { y: inside.y + spare / 2, h: inside.h - spare, ..inside },
            Align::Centre,
            Ink::PLAIN,
        );
    }
    pen
}

impl StoryScene {
    pub fn new(story: Story, game: &Game) -> Self {
        let mut scene = Self { beats: story.beats.into(), left: None, palette: None };
        scene.begin_beat(game);
        scene
    }

    fn begin_beat(&mut self, game: &Game) -> Progress {
        let Some(beat) = self.beats.front() else { return Progress::Over };
        self.left = beat.length;
        self.palette = beat.picture.as_ref().and_then(|name| game.library.palette(&format!("{name}.palette")).ok());
        Progress::Changed
    }
}

impl Scene for StoryScene {
    fn update(&mut self, game: &mut Game, elapsed: Duration) -> Progress {
        self.left = self.left.map(|left| left.saturating_sub(elapsed));
        if self.left == Some(Duration::ZERO) { self.hasten(game) } else { Progress::Same }
    }

    fn hasten(&mut self, game: &Game) -> Progress {
        self.beats.pop_front();
        self.begin_beat(game)
    }

    fn draw(&mut self, game: &Game, screen: &mut Screen) {
        let Some(beat) = self.beats.front() else { return };
        screen.compose(&game.kit, Some(sketch(beat, game).finish()), |_, _| {});
    }

    fn showing(&self, game: &Game) -> Showing<'_> {
        // The stage passes on no more than a quarter of a second at once.
        let rest = self.left.map(|left| left.min(Duration::from_millis(200)));
        Showing {
            rest,
            cursor: game.kit.sprite("cursor/arrow", 0),
            palette: self.palette.as_ref(),
            ..Showing::default()
        }
    }
}
