//! Tells a scenario's story at the pace of reading: its lines, and the camera moves and films between them.

use std::collections::VecDeque;
use std::time::Duration;

use engine::text::Catalog;
use rules::scenario::{Action, Cue, Goal, Scenario, Speaker, Text};
use rules::{Cell, Event, Happening};

/// How long an objective stays in the list once it is settled.
const SETTLED_TIME: Duration = Duration::from_secs(6);
/// A scenario that talks faster than anyone reads loses its oldest lines.
const MOST_WAITING: usize = 64;
const MOST_REMEMBERED: usize = 32;

/// What the narrator asks of the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Direction {
    Camera(Cell),
    Film(String),
}

#[derive(Clone, PartialEq, Eq)]
enum Turn {
    Line(Speaker, Text),
    Direct(Direction),
}

#[derive(Default)]
pub struct Narrator {
    /// The present one first, each with what cued it.
    turns: VecDeque<(Turn, (Cue, Cell))>,
    /// The lines that have been passed, the latest first.
    said: VecDeque<(Turn, (Cue, Cell))>,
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
                Some(Action::Objective { .. }) => self.is_folded = false,
                Some(action @ (Action::Complete { objective } | Action::Fail { objective })) => {
                    met = Some(matches!(action, Action::Complete { .. }));
                    self.settled.retain(|(goal, _)| goal != objective);
                    self.settled.push((objective.clone(), Duration::ZERO));
                }
                _ => self.queue((cue, event.cell), scenario),
            }
        }
        met
    }

    /// Gives a line, a camera move or a film its turn.
    pub fn queue(&mut self, (cue, cell): (Cue, Cell), scenario: &Scenario) {
        let turn = match scenario.action(cue) {
            Some(Action::Say { speaker, text }) => Turn::Line(*speaker, text.clone()),
            Some(Action::Camera { .. }) => Turn::Direct(Direction::Camera(cell)),
            Some(Action::Film { film }) => Turn::Direct(Direction::Film(film.0.clone())),
            _ => return,
        };
        if matches!(turn, Turn::Direct(_)) || self.turns.iter().all(|(waiting, _)| *waiting != turn) {
            self.turns.push_back((turn, (cue, cell)));
        }
        if self.turns.len() > MOST_WAITING {
            self.pass();
        }
    }

    /// What is still to be told, for a save to [`Self::queue`] again.
    pub fn untold(&self) -> Vec<(Cue, Cell)> {
        self.turns.iter().map(|&(_, cued)| cued).collect()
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
        let (Turn::Direct(direction), _) = self.turns.front()? else { return None };
        let direction = direction.clone();
        self.pass();
        Some(direction)
    }

    /// Goes on from the present line.
    pub fn pass(&mut self) {
        if let Some(line @ (Turn::Line(..), _)) = self.turns.pop_front() {
            self.said.push_front(line);
            self.said.truncate(MOST_REMEMBERED);
        }
        self.shown = Duration::ZERO;
    }

    /// Goes back to the line before.
    pub fn repeat(&mut self) {
        self.said.pop_front().into_iter().for_each(|line| self.turns.push_front(line));
        self.shown = Duration::ZERO;
    }

    pub(crate) fn can_repeat(&self) -> bool {
        !self.said.is_empty()
    }

    pub fn line(&self) -> Option<(Speaker, &Text)> {
        if let (Turn::Line(speaker, text), _) = self.turns.front()? { Some((*speaker, text)) } else { None }
    }

    pub fn is_silent(&self) -> bool {
        self.turns.is_empty()
    }

    pub(crate) fn has_just_settled(&self, objective: &Goal) -> bool {
        self.settled.iter().any(|(goal, _)| goal == objective)
    }
}
