//! The missions that the player has won.

use std::collections::BTreeMap;

use battle::Battle;
use chronicle::Format;
use library::{Campaign, Mission};
use rules::{GeneralKind, Level, Rules, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// By the mission's id.
    pub wins: BTreeMap<String, Win>,
}

/// The best of all the player's victories in one mission.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Win {
    pub difficulty: Level,
    /// By the general's id, so that they outlast a change of rules.
    pub levels: BTreeMap<String, u8>,
}

impl Win {
    pub(super) fn of(battle: &Battle, side: Side) -> Self {
        let levels = battle.general_levels(side).map(|(general, level)| (battle.rules()[general].id.clone(), level));
        Self { difficulty: battle.setup().difficulty, levels: levels.collect() }
    }
}

fn keep_highest<K: Ord>(kept: &mut BTreeMap<K, u8>, levels: impl IntoIterator<Item = (K, u8)>) {
    for (general, level) in levels {
        kept.entry(general).and_modify(|highest| *highest = level.max(*highest)).or_insert(level);
    }
}

impl Progress {
    pub const FORMAT: Format = Format { tag: *b"PROG", version: 1, largest: 1 << 16 };

    /// Playing a mission again never costs anything.
    pub(super) fn add(&mut self, mission: String, win: Win) {
        let best = self.wins.entry(mission).or_insert_with(|| win.clone());
        best.difficulty = best.difficulty.max(win.difficulty);
        keep_highest(&mut best.levels, win.levels);
    }

    pub(super) fn merge(&mut self, other: Self) {
        other.wins.into_iter().for_each(|(mission, win)| self.add(mission, win));
    }

    pub(super) fn is_won(&self, mission: &Mission) -> bool {
        self.wins.contains_key(&mission.id)
    }

    /// The first mission is open, and so is any that is won or follows one that is.
    pub(super) fn is_open(&self, campaign: &Campaign, place: usize) -> bool {
        place == 0 || campaign.missions[place - 1..=place].iter().any(|mission| self.is_won(mission))
    }

    /// The place of the first mission that is not won.
    pub(super) fn next_in(&self, campaign: &Campaign) -> Option<usize> {
        campaign.missions.iter().position(|mission| !self.is_won(mission))
    }

    /// The levels that generals have reached in some missions.
    pub(super) fn veterans(&self, missions: &[Mission], rules: &Rules) -> BTreeMap<GeneralKind, u8> {
        let (mut veterans, highest) = (BTreeMap::new(), rules.troops.experience.len() as u8);
        for win in missions.iter().filter_map(|mission| self.wins.get(&mission.id)) {
            let known =
                win.levels.iter().filter_map(|(id, &level)| Some((rules.generals.find(id)?, level.min(highest))));
            keep_highest(&mut veterans, known);
        }
        veterans
    }
}
