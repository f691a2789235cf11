//! Why a command was refused.

use std::io;
use std::path::PathBuf;

use engine::HostError;
use library::Fault;
use thiserror::Error;

#[derive(Debug, Error)]
pub enum Failure {
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error("the window failed: {0}")]
    Window(#[from] HostError),
    #[error(
        "there is no display to open a window on. These work without one:\n  \
         redcliffs simulate --map changban --players hard,easy\n  \
         redcliffs shot battle --out battle.png\n  \
         redcliffs list maps\n  \
         redcliffs check\n\
         From the source folder, write them as: make run ARGS=\"list maps\""
    )]
    NoDisplay,
    #[error("{}: cannot be written: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("{}: the map has {seats} seats, but {players} players were named", map.display())]
    TooManyPlayers { map: PathBuf, seats: usize, players: usize },
    #[error("{}: exists already, so nothing was written", .0.display())]
    Exists(PathBuf),
    #[error(transparent)]
    Store(#[from] chronicle::StoreError),
    #[error("{}: the match differs from its recording by tick {tick}", replay.display())]
    Drift { replay: PathBuf, tick: u32 },
    #[error("{address}: {cause}")]
    Network { address: String, cause: String },
    #[error("the check found {0} fault(s)")]
    Check(usize),
    #[error("standard output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    pub fn network(address: impl ToString, cause: impl ToString) -> Self {
        Self::Network { address: address.to_string(), cause: cause.to_string() }
    }

    /// Whoever read the output has seen enough, as `head` does.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}
