//! Where a match's turns come from. The rest of the battle screen is the same for each.

use chronicle::{Playback, Recorder, View};
use referee::Match;
use rules::{Command, Side};

pub enum Turns {
    /// Played on this machine, and recorded unless it is only a show.
    Local(Box<Match>, Option<Recorder>),
    Replay(Box<Playback>),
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
            Self::Local(referee, _) => referee,
            Self::Replay(playback) => playback.referee(),
        }
    }

    pub fn playback(&self) -> Option<&Playback> {
        if let Self::Replay(playback) = self { Some(playback) } else { None }
    }

    pub fn submit(&mut self, side: Side, command: Command) {
        if let Self::Local(referee, recorder) = self {
            recorder.iter_mut().for_each(|recorder| recorder.note(side, &command));
            referee.submit(side, command);
        }
    }

    pub fn step(&mut self) -> Turn {
        match self {
            Self::Local(referee, recorder) => {
                referee.step();
                recorder.iter_mut().for_each(|recorder| recorder.follow(referee));
                Turn::Taken
            }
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
    }
}
