//! What a list shows of a save or replay, without unpacking the match.

use std::time::{Duration, SystemTime};

use referee::Match;
use rules::SIDES;
use serde::{Deserialize, Serialize};

use crate::chunk::{Chunk, Kind, last_value};
use crate::{Damage, EDITION};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// When it was written, in milliseconds since 1970.
    pub written: u64,
    /// The tick of a save, or the last of a replay.
    pub tick: u32,
    /// The name of the map, if it has one.
    pub map: Option<String>,
    pub mission: Option<String>,
    /// The id of each side's lord, with its colour.
    pub armies: Vec<(String, u8)>,
    pub thumbnail: Thumbnail,
    /// The [`EDITION`] that wrote it.
    pub edition: String,
    /// The message of the panic that ended a replay.
    pub panic: Option<String>,
}

/// Indices of the game's palette, row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thumbnail(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl Thumbnail {
    pub const WIDTH: usize = 160;
    pub const HEIGHT: usize = 144;
}

impl Label {
    /// Dated now.
    pub fn new(referee: &Match, map: Option<String>, thumbnail: Thumbnail) -> Self {
        let battle = referee.battle();
        let armies = battle.setup().sides().map(|(_, seat)| (battle.rules()[seat.lord].id.clone(), seat.colour));
        Self {
            written: since_1970(SystemTime::now()).as_millis() as u64,
            tick: battle.tick(),
            map,
            mission: battle.setup().mission.clone(),
            armies: armies.collect(),
            thumbnail,
            edition: EDITION.to_owned(),
            panic: None,
        }
    }

    /// A replay has one label from its start and one from its end, and the last counts.
    pub(crate) fn among(bytes: &[u8], chunks: &[Chunk]) -> Result<Self, Damage> {
        let label: Self = last_value(bytes, chunks, Kind::Label)?;
        let mut names = label.armies.iter().map(|(lord, _)| lord).chain(&label.map).chain(&label.mission);
        let is_sound = [0, Thumbnail::WIDTH * Thumbnail::HEIGHT].contains(&label.thumbnail.0.len())
            && label.armies.len() <= SIDES
            && label.armies.iter().all(|&(_, colour)| usize::from(colour) < SIDES)
            && names.all(|name| name.len() <= usize::from(u8::MAX));
        if is_sound { Ok(label) } else { Err(Damage::impossible("its label")) }
    }
}

pub(crate) fn since_1970(time: SystemTime) -> Duration {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}
