//! Where a match's turns come from. The rest of the battle screen is the same for each.

use chronicle::{Playback, Recorder, View};
use network::{Hosting, Step};
use referee::Match;
use rules::{Command, Side};

use crate::meeting::Line;

pub enum Turns {
    /// Played on this machine, and recorded unless it is only a show.
    Local(Box<Match>, Option<Recorder>),
    Replay(Box<Playback>),
    /// Ordered by a host.
    Network(Box<Match>, Box<Line>),
}

/// What came of asking for a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Taken,
    /// The match is in another state than the last led to, so the view of it must be made anew.
    Leapt,
    /// There is none to be had now.
    Withheld,
}

impl Turns {
    pub fn unrecorded(referee: Match) -> Self {
        Self::Local(Box::new(referee), None)
    }

    pub fn referee(&self) -> &Match {
        match self {
            Self::Local(referee, _) | Self::Network(referee, _) => referee,
            Self::Replay(playback) => playback.referee(),
        }
    }

    pub fn playback(&self) -> Option<&Playback> {
        if let Self::Replay(playback) = self { Some(playback) } else { None }
    }

    pub fn line(&self) -> Option<&Line> {
        if let Self::Network(_, line) = self { Some(line) } else { None }
    }

    pub fn line_mut(&mut self) -> Option<&mut Line> {
        if let Self::Network(_, line) = self { Some(line) } else { None }
    }

    pub fn submit(&mut self, side: Side, command: Command) {
        match self {
            Self::Local(referee, recorder) => {
                recorder.iter_mut().for_each(|recorder| recorder.note(side, &command));
                referee.submit(side, command);
            }
            Self::Network(_, line) => line.guest.submit(command),
            Self::Replay(_) => {}
        }
    }

    pub fn step(&mut self) -> Turn {
        match self {
            Self::Local(referee, recorder) => {
                referee.step();
                recorder.iter_mut().for_each(|recorder| recorder.follow(referee));
                Turn::Taken
            }
            Self::Network(referee, line) => match line.guest.step(referee) {
                Step::Taken => Turn::Taken,
                Step::Leapt => Turn::Leapt,
                Step::Withheld => Turn::Withheld,
            },
            Self::Replay(playback) if playback.is_over() => Turn::Withheld,
            Self::Replay(playback) => [Turn::Taken, Turn::Leapt][usize::from(playback.step())],
        }
    }

    /// The player has left the match.
    pub fn end(&mut self, view: View) {
        if let Self::Local(referee, recorder) = self
            && let Some(recorder) = recorder.take()
        {
            recorder.finish(Match::clone(referee), view);
        }
        // A host whose own part is played out does not end the match for the others.
        if let Self::Network(referee, line) = self
            && (referee.battle().outcome().is_some()
                || line.guest.seat().is_some_and(|side| !referee.battle().in_play(side)))
        {
            line.hosting.take().into_iter().for_each(Hosting::leave_running);
        }
    }
}
