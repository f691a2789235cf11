//! What a host and an admitted guest say to each other.

use chronicle::Format;
use referee::Match;
use rules::{Command, Level, Opening, Side};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::{Desync, Occupant, Roster};

/// A map travels as the text of its file, and is read like one. It is never written to disk.
pub const MAP: Format = Format { tag: *b"NMAP", version: 1, largest: 1 << 20 };

/// What a player may ask for, besides commands. The host passes over what is not his to ask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wish {
    /// In an open seat, or with none among the spectators.
    Sit(Option<Side>),
    Lord(Side, u8),
    Colour(Side, u8),
    Team(Side, u8),
    /// Opens a seat, closes it or gives it to the computer.
    Fill(Side, Occupant),
    /// Puts whoever sits there out of the lobby, for good.
    Dismiss(Side),
    Opening(Opening),
    Ready(bool),
    Say(String),
    Pause(bool),
    /// Has the computer play for all who are missing, until they are back.
    StandIn,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// It names no side: that is the sender's.
    Command(Command),
    Reached(u32),
    Hash(u32, u64),
    Wish(Wish),
    /// The answer to an audit.
    Differs(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    pub name: String,
    /// None for a spectator.
    pub side: Option<Side>,
    pub text: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Act {
    Command(Side, Command),
    StandIn(Side, Option<Level>),
}

impl Act {
    /// Its command, unless that names a side or a kind that the match does not have.
    pub fn command(&self, referee: &Match) -> Option<(Side, Command)> {
        let (Self::Command(side, command), battle) = (self, referee.battle()) else { return None };
        rules::inspect_commands([command].into_iter(), battle.rules()).ok()?;
        battle.setup().seat(*side).map(|_| (*side, command.clone()))
    }

    pub fn apply(&self, referee: &mut Match) {
        if let Some((side, command)) = self.command(referee) {
            referee.submit(side, command);
        } else if let Self::StandIn(side, level) = *self {
            referee.stand_in(side, level);
        }
    }
}

#[derive(Serialize, Deserialize)]
pub enum News {
    /// The acts run in its first tick.
    Turn(Vec<Act>),
    Roster {
        roster: Roster,
        seat: Option<Side>,
        is_owner: bool,
    },
    Map(ByteBuf),
    /// The match as it stands before the next turn: at the start, and whenever a guest comes back.
    Snapshot {
        snapshot: ByteBuf,
        last_tick: Option<u32>,
    },
    Remark(Remark),
    /// The host's match after the last turn, for a guest whose hash differed to compare with his own.
    Audit(ByteBuf),
    Desync(Desync),
    Dismissed,
}

/// Whether a match has come to its end, or to the tick at which it is to stop.
pub fn is_over(referee: &Match, last_tick: Option<u32>) -> bool {
    referee.battle().outcome().is_some() || last_tick.is_some_and(|last| referee.battle().tick() >= last)
}
