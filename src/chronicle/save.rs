//! A match at one moment: alone, or with the player's view of it.

use std::path::Path;

use referee::Match;
use rules::scenario::Cue;
use rules::{Cell, Controller, Id, Point, Side};
use serde::{Deserialize, Serialize};

use crate::chunk::{Kind, last_value};
use crate::{Damage, Format, Label, StoreError};

const SNAPSHOT: Format = Format { tag: *b"SNAP", ..Save::FORMAT };

/// The whole of a match, rules and computer players included, for another machine to go on from.
pub fn snapshot(referee: &Match) -> Result<Vec<u8>, Damage> {
    SNAPSHOT.encode(referee)
}

/// The match of a [`snapshot`]. Any bytes are safe: what is impossible is refused.
pub fn restore(bytes: &[u8]) -> Result<Match, Damage> {
    SNAPSHOT.decode(bytes)
}

/// How the player had the match before him. None of it affects the result.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// None for a spectator.
    pub player: Option<Side>,
    /// The middle of the picture.
    pub focus: Point,
    pub selection: Vec<Id>,
    /// What the number keys select.
    pub groups: Vec<Vec<Id>>,
    /// A scenario's lines, camera moves and films that wait their turn.
    #[serde(default)]
    pub untold: Vec<(Cue, Cell)>,
}

impl View {
    /// That of the first human, or else of a spectator, at his start.
    pub fn at_home(referee: &Match) -> Self {
        let setup = referee.battle().setup();
        let player = setup.sides().find(|(_, seat)| seat.controller == Controller::Human).map(|(side, _)| side);
        let home = player.or_else(|| Some(setup.sides().next()?.0)).and_then(|side| setup.map.start(side));
        Self { player, focus: home.unwrap_or_default().centre(), ..Self::default() }
    }

    pub(crate) fn fitted_to(self, referee: &Match) -> Result<Self, Damage> {
        let battle = referee.battle();
        let is_seated = self.player.is_none_or(|side| battle.setup().seat(side).is_some());
        rules::inspect(&self, battle.rules(), battle.setup(), |_| None).map_err(Damage::impossible)?;
        if is_seated { Ok(self) } else { Err(Damage::impossible("the player has no seat")) }
    }
}

#[derive(Clone)]
pub struct Save {
    pub referee: Match,
    pub view: View,
}

impl Save {
    pub const FORMAT: Format = Format { tag: *b"SAVE", version: 2, largest: 8 << 20 };

    pub fn encode(&self, label: &Label) -> Result<Vec<u8>, Damage> {
        let (mut writer, tick) = (Self::FORMAT.writer(), self.referee.battle().tick());
        writer.add(Kind::Label, tick, label)?;
        writer.add(Kind::View, tick, &self.view)?;
        writer.add(Kind::Snapshot, tick, &self.referee)?;
        writer.end(tick);
        Ok(writer.bytes)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Damage> {
        let chunks = Self::FORMAT.reader(bytes)?.finish()?;
        Label::among(bytes, &chunks)?;
        let referee = last_value(bytes, &chunks, Kind::Snapshot)?;
        Ok(Self { view: last_value::<View>(bytes, &chunks, Kind::View)?.fitted_to(&referee)?, referee })
    }

    pub fn write(&self, path: &Path, label: &Label) -> Result<(), StoreError> {
        Self::FORMAT.store(path, self.encode(label))
    }

    pub fn read(path: &Path) -> Result<Self, StoreError> {
        Self::FORMAT.load(path, |bytes| Self::decode(&bytes))
    }
}
