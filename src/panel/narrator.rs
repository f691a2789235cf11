//! Tells a scenario's story at the pace of reading: its lines, and the camera moves and films between them.

use std::collections::VecDeque;
use std::time::Duration;

use engine::text::Catalog;
use rules::scenario::{Action, Goal, Scenario, Speaker, Text};
use rules::{Cell, Event, Happening};

/// How long an objective stays in the list once it is settled.
const SETTLED_TIME: Duration = Duration::from_secs(6);
/// A scenario that talks faster than anyone reads loses its oldest lines.
const MOST_WAITING: usize = 64;

/// What the narrator asks of the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Direction {
    Camera(Cell),
    Film(String),
}

#[derive(PartialEq, Eq)]
enum Turn {
    Line(Speaker, Text),
    Direct(Direction),
}

#[derive(Default)]
pub struct Narrator {
    /// The present one first.
    turns: VecDeque<Turn>,
    /// How long the present line has been shown.
    shown: Duration,
    /// The objectives that were settled lately, and how long ago.
    settled: Vec<(Goal, Duration)>,
    /// Whether the player has folded the list of objectives away.
    pub is_folded: bool,
}

pub(crate) fn worded(text: &Text, words: &Catalog) -> String {
    match text {
        Text::Key(key) => words.get(key),
        Text::Literal(text) => text.clone(),
    }
}

/// A Chinese, Japanese or Korean character says more than a letter, and has three bytes to a letter's one.
pub fn reading_time(text: &str) -> Duration {
    Duration::from_millis(2500 + 60 * text.len() as u64)
}

impl Narrator {
    /// Takes in one tick's events. If they settle an objective, says whether it was met.
    pub fn hear(&mut self, events: &[Event], scenario: &Scenario) -> Option<bool> {
        let mut met = None;
        for event in events {
            let Happening::Cued(cue) = event.what else { continue };
            match scenario.action(cue) {
                Some(Action::Say { speaker, text }) => {
                    let line = Turn::Line(*speaker, text.clone());
                    if !self.turns.contains(&line) {
                        self.turns.push_back(line);
                    }
                }
                Some(Action::Camera { .. }) => self.turns.push_back(Turn::Direct(Direction::Camera(event.cell))),
                Some(Action::Film { film }) => self.turns.push_back(Turn::Direct(Direction::Film(film.0.clone()))),
                Some(Action::Objective { .. }) => self.is_folded = false,
                Some(action @ (Action::Complete { objective } | Action::Fail { objective })) => {
                    met = Some(matches!(action, Action::Complete { .. }));
                    self.settled.retain(|(goal, _)| goal != objective);
                    self.settled.push((objective.clone(), Duration::ZERO));
                }
                _ => {}
            }
        }
        while self.turns.len() > MOST_WAITING {
            self.pass();
        }
        met
    }

    /// Lets real time pass, however fast the battle runs.
    pub fn advance(&mut self, elapsed: Duration, words: &Catalog) {
        self.settled.iter_mut().for_each(|(_, age)| *age += elapsed);
        self.settled.retain(|&(_, age)| age < SETTLED_TIME);
        let Some(length) = self.line().map(|(_, text)| reading_time(&worded(text, words))) else { return };
        self.shown += elapsed;
        if self.shown >= length {
            self.pass();
        }
    }

    /// The next direction, once every line before it has been read.
    pub fn take_direction(&mut self) -> Option<Direction> {
        let Turn::Direct(direction) = self.turns.front()? else { return None };
        let direction = direction.clone();
        self.pass();
        Some(direction)
    }

    /// Goes on from the present line.
    pub fn pass(&mut self) {
        self.turns.pop_front();
        self.shown = Duration::ZERO;
    }

    pub fn line(&self) -> Option<(Speaker, &Text)> {
        if let Turn::Line(speaker, text) = self.turns.front()? { Some((*speaker, text)) } else { None }
    }

    pub fn is_silent(&self) -> bool {
        self.turns.is_empty()
    }

    pub(crate) fn has_just_settled(&self, objective: &Goal) -> bool {
        self.settled.iter().any(|(goal, _)| goal == objective)
    }
}
