//! Where a match's turns come from. The rest of the battle screen is the same for each.

use chronicle::{Playback, Recorder, View};
pub use network::Step as Turn;
use referee::Match;
use rules::{Command, Side};

use crate::meeting::Line;

pub enum Turns {
    /// Played on this machine, and recorded unless it is only a show.
    Local(Box<Match>, Option<Recorder>),
    Replay(Box<Playback>),
    /// Ordered by a host. A recording ends where the match leaps or a stand-in comes or goes, and another begins.
    Network(Box<Match>, Option<Recorder>, Box<Line>),
}

impl Turns {
    pub fn unrecorded(referee: Match) -> Self {
        Self::Local(Box::new(referee), None)
    }

    pub fn referee(&self) -> &Match {
        match self {
            Self::Local(referee, _) | Self::Network(referee, ..) => referee,
            Self::Replay(playback) => playback.referee(),
        }
    }

    pub fn playback(&self) -> Option<&Playback> {
        if let Self::Replay(playback) = self { Some(playback) } else { None }
    }

    pub fn line(&self) -> Option<&Line> {
        if let Self::Network(.., line) = self { Some(line) } else { None }
    }

    pub fn line_mut(&mut self) -> Option<&mut Line> {
        if let Self::Network(.., line) = self { Some(line) } else { None }
    }

    pub fn submit(&mut self, side: Side, command: Command) {
        match self {
            Self::Local(referee, recorder) => {
                recorder.iter_mut().for_each(|recorder| recorder.note(side, &command));
                referee.submit(side, command);
            }
            Self::Network(.., line) => line.guest.submit(command),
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
            Self::Network(referee, recorder, line) => {
                let commands = line.guest.next_commands(referee);
                if let Some(recorder) = recorder.take_if(|_| commands.is_none()) {
                    recorder
                        .finish(Match::clone(referee), View { player: line.guest.seat(), ..View::at_home(referee) });
                }
                let turn = line.guest.step(referee);
                if let Some(recorder) = recorder.as_mut().filter(|_| turn == Turn::Taken) {
                    commands.iter().flatten().for_each(|(side, command)| recorder.note(*side, command));
                    recorder.follow(referee);
                }
                turn
            }
            Self::Replay(playback) if playback.is_over() => Turn::Withheld,
            Self::Replay(playback) => [Turn::Taken, Turn::Leapt][usize::from(playback.step())],
        }
    }

    pub fn note_view(&mut self, view: View) {
        if let Self::Local(_, Some(recorder)) | Self::Network(_, Some(recorder), _) = self {
            recorder.note_view(view);
        }
    }

    /// The player has left the match.
    pub fn end(&mut self, view: View) {
        if let Self::Local(referee, recorder) | Self::Network(referee, recorder, _) = self
            && let Some(recorder) = recorder.take()
        {
            recorder.finish(Match::clone(referee), view);
        }
    }
}
