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

/// A replay whose every snapshot has been found sound.
pub struct Replay {
    pub label: Label,
    bytes: Vec<u8>,
    /// In order, and never none.
    snapshots: Vec<Chunk>,
    /// In order.
    commands: Vec<Submitted>,
    last_tick: u32,
}

impl Replay {
    pub const FORMAT: Format = Format { tag: *b"RPLY", version: 1, largest: 128 << 20 };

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
        let mut replay = Self { label, bytes, snapshots: Vec::new(), commands: Vec::new(), last_tick: 0 };
        let mut first: Option<Match> = None;
        for chunk in chunks.iter().filter(|chunk| !matches!(chunk.kind, Kind::Label | Kind::View)) {
            let (value, latest) = (&replay.bytes[chunk.value.clone()], replay.snapshots.last().map(|it| it.tick));
            let is_in_reach = latest.is_none_or(|latest| chunk.tick.wrapping_sub(latest) <= LONGEST_STRETCH);
            require(chunk.tick >= replay.last_tick && is_in_reach, "a chunk is out of its time")?;
            replay.last_tick = chunk.tick;
            match (chunk.kind, &first) {
                (Kind::Snapshot, _) => {
                    let referee: Match = unpack(value)?;
                    require(moment(&referee) == chunk.tick && latest < Some(chunk.tick), "a snapshot's tick")?;
                    require(first.as_ref().is_none_or(|first| is_same_match(first, &referee)), "two matches")?;
                    first.get_or_insert(referee);
                    replay.snapshots.push(chunk.clone());
                }
                (Kind::Turns, Some(first)) => {
                    let (commands, battle): (Vec<Submitted>, _) = (unpack(value)?, first.battle());
                    rules::inspect_commands(commands.iter().map(|it| &it.2), battle.rules())
                        .map_err(Damage::impossible)?;
                    require(replay.commands.len() + commands.len() <= MOST_COMMANDS, "too many commands")?;
                    replay.commands.extend(commands);
                }
                (kind, _) => require(kind == Kind::End, "a chunk is out of its place")?,
            }
        }
        require(first.is_some(), "no snapshot")?;
        require(replay.commands.is_sorted_by_key(|it| it.0), "commands are out of order").map(|()| replay)
    }

    pub fn first_tick(&self) -> u32 {
        self.snapshots[0].tick
    }

    pub fn last_tick(&self) -> u32 {
        self.last_tick
    }

    pub(crate) fn snapshot_ticks(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.snapshots.iter().map(|chunk| chunk.tick)
    }

    /// The last snapshot up to a tick, or else the first.
    pub(crate) fn snapshot_by(&self, tick: u32) -> Match {
        let chunk = &self.snapshots[self.snapshots.partition_point(|chunk| chunk.tick <= tick).saturating_sub(1)];
        unpack(&self.bytes[chunk.value.clone()]).expect("it was unpacked when the replay was opened")
    }

    pub(crate) fn commands_at(&self, tick: u32) -> impl Iterator<Item = &Submitted> {
        self.commands[self.commands.partition_point(|it| it.0 < tick)..].iter().take_while(move |it| it.0 == tick)
    }
}

fn is_same_match(one: &Match, other: &Match) -> bool {
    let (one, other) = (one.battle(), other.battle());
    let sides = |setup: &rules::Setup| setup.sides().map(|(side, _)| side).collect::<Vec<_>>();
    one.rules() == other.rules() && one.setup().map == other.setup().map && sides(one.setup()) == sides(other.setup())
}

fn require(truth: bool, otherwise: &str) -> Result<(), Damage> {
    if truth { Ok(()) } else { Err(Damage::impossible(otherwise)) }
}
