//! A whole match: the commands that were submitted to it, and a snapshot each minute.

use std::path::Path;

use referee::Match;
use rules::{Command, Side, TICKS_A_SECOND};
use serde::{Deserialize, Serialize};

use crate::chunk::{Chunk, Kind, Writer};
use crate::packing::unpack;
use crate::{Damage, Format, Label, StoreError};

const SNAPSHOT_TICKS: u32 = 60 * TICKS_A_SECOND;
/// A file may not ask for more ticks than this to be run after one snapshot.
const LONGEST_STRETCH: u32 = 2 * SNAPSHOT_TICKS;
const MOST_COMMANDS: usize = 1 << 20;

/// Where a match stands in its replay: at its tick, or one later once it is decided, since a surrender takes no tick.
pub(crate) fn moment(referee: &Match) -> u32 {
    referee.battle().tick() + u32::from(referee.battle().outcome().is_some())
}

/// A command that was submitted when the battle stood at a tick.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Submitted(pub u32, pub Side, pub Command);

/// A replay that is being written.
#[derive(Clone)]
pub struct Reel {
    pub(crate) writer: Writer,
    /// The tick of the latest snapshot.
    pub(crate) latest: Option<u32>,
}

impl Reel {
    pub fn new(referee: &Match, label: &Label) -> Result<Self, Damage> {
        let mut reel = Self { writer: Replay::FORMAT.writer(), latest: None };
        reel.writer.add(Kind::Label, moment(referee), label)?;
        reel.add_snapshot(referee).map(|()| reel)
    }

    /// To be called after every turn of a match to which nobody submits commands.
    pub fn follow(&mut self, referee: &Match) -> Result<(), Damage> {
        if Self::wants_snapshot(referee) { self.add_snapshot(referee) } else { Ok(()) }
    }

    /// The whole file, ending at the match's present tick.
    pub fn finish(mut self, referee: &Match, label: &Label) -> Result<Vec<u8>, Damage> {
        self.add_snapshot(referee)?;
        self.end(label).map(|()| self.writer.bytes)
    }

    pub(crate) fn wants_snapshot(referee: &Match) -> bool {
        moment(referee).is_multiple_of(SNAPSHOT_TICKS)
    }

    pub(crate) fn add_snapshot(&mut self, referee: &Match) -> Result<(), Damage> {
        let tick = moment(referee);
        if self.latest.replace(tick) == Some(tick) { Ok(()) } else { self.writer.add(Kind::Snapshot, tick, referee) }
    }

    /// Says that the match has come to a tick, with these commands since the last such chunk.
    pub(crate) fn add_turns(&mut self, until: u32, commands: &[Submitted]) -> Result<(), Damage> {
        self.writer.add(Kind::Turns, until, &commands)
    }

    pub(crate) fn end(&mut self, label: &Label) -> Result<(), Damage> {
        let last = label.tick.max(self.latest.unwrap_or(0));
        self.writer.add(Kind::Label, last, label).map(|()| self.writer.end(last))
    }
}

/// A replay whose first snapshot has been found sound. The others are checked as they are wanted, since unpacking
/// those of a long match would take seconds.
pub struct Replay {
    pub label: Label,
    pub(crate) opening: Match,
    bytes: Vec<u8>,
    /// In order, and never none.
    snapshots: Vec<Chunk>,
    /// In order.
    commands: Vec<Submitted>,
    last_tick: u32,
}

impl Replay {
    pub const FORMAT: Format = Format { tag: *b"RPLY", version: 2, largest: 128 << 20 };

    pub fn read(path: &Path) -> Result<Self, StoreError> {
        Self::FORMAT.load(path, Self::decode)
    }

    pub fn decode(bytes: Vec<u8>) -> Result<Self, Damage> {
        let chunks = Self::FORMAT.reader(&bytes)?.finish()?;
        Self::of_chunks(bytes, &chunks)
    }

    /// Writes what a [`Reel`] has made.
    pub fn write(path: &Path, finished: Result<Vec<u8>, Damage>) -> Result<(), StoreError> {
        Self::FORMAT.store(path, finished)
    }

    pub(crate) fn of_chunks(bytes: Vec<u8>, chunks: &[Chunk]) -> Result<Self, Damage> {
        let label = Label::among(&bytes, chunks)?;
        let mut chunks = chunks.iter().filter(|chunk| !matches!(chunk.kind, Kind::Label | Kind::View));
        let first = chunks.next().filter(|it| it.kind == Kind::Snapshot).ok_or(Damage::impossible("no snapshot"))?;
        let (opening, mut latest) = (unpack_snapshot(&bytes, first)?, first.tick);
        let (mut snapshots, mut commands, mut last_tick) = (vec![first.clone()], Vec::<Submitted>::new(), first.tick);
        for chunk in chunks {
            require(chunk.tick >= last_tick && chunk.tick - latest <= LONGEST_STRETCH, "a chunk is out of its time")?;
            last_tick = chunk.tick;
            match chunk.kind {
                Kind::Snapshot => {
                    require(std::mem::replace(&mut latest, chunk.tick) < chunk.tick, "a snapshot's tick")?;
                    snapshots.push(chunk.clone());
                }
                Kind::Turns => {
                    let more: Vec<Submitted> = unpack(&bytes[chunk.value.clone()])?;
                    rules::inspect_commands(more.iter().map(|it| &it.2), opening.battle().rules())
                        .map_err(Damage::impossible)?;
                    require(commands.len() + more.len() <= MOST_COMMANDS, "too many commands")?;
                    commands.extend(more);
                }
                kind => require(kind == Kind::End, "a chunk is out of its place")?,
            }
        }
        require(commands.is_sorted_by_key(|it| it.0), "commands are out of order")?;
        Ok(Self { label, opening, bytes, snapshots, commands, last_tick })
    }

    pub fn first_tick(&self) -> u32 {
        self.snapshots[0].tick
    }

    pub fn last_tick(&self) -> u32 {
        self.last_tick
    }

    /// The last snapshot up to a tick, or else the first.
    fn chunk_by(&self, tick: u32) -> &Chunk {
        &self.snapshots[self.snapshots.partition_point(|chunk| chunk.tick <= tick).saturating_sub(1)]
    }

    pub(crate) fn snapshot_tick_by(&self, tick: u32) -> u32 {
        self.chunk_by(tick).tick
    }

    pub(crate) fn snapshot_at(&self, tick: u32) -> Result<Match, Damage> {
        if tick == self.first_tick() {
            return Ok(self.opening.clone());
        }
        let referee = unpack_snapshot(&self.bytes, self.chunk_by(tick))?;
        require(is_same_match(&self.opening, &referee), "two matches").map(|()| referee)
    }

    /// Drops a snapshot other than the first, and all that follows it.
    pub(crate) fn end_at(&mut self, tick: u32) {
        self.snapshots.retain(|chunk| chunk.tick < tick);
        self.last_tick = tick;
    }

    pub(crate) fn commands_at(&self, tick: u32) -> impl Iterator<Item = &Submitted> {
        self.commands[self.commands.partition_point(|it| it.0 < tick)..].iter().take_while(move |it| it.0 == tick)
    }
}

fn unpack_snapshot(bytes: &[u8], chunk: &Chunk) -> Result<Match, Damage> {
    let referee = unpack(&bytes[chunk.value.clone()])?;
    require(moment(&referee) == chunk.tick, "a snapshot's tick").map(|()| referee)
}

fn is_same_match(one: &Match, other: &Match) -> bool {
    let (one, other) = (one.battle(), other.battle());
    let sides = |setup: &rules::Setup| setup.sides().map(|(side, _)| side).collect::<Vec<_>>();
    one.rules() == other.rules() && one.setup().map == other.setup().map && sides(one.setup()) == sides(other.setup())
}

fn require(truth: bool, otherwise: &str) -> Result<(), Damage> {
    if truth { Ok(()) } else { Err(Damage::impossible(otherwise)) }
}
