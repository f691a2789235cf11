//! The campaigns, and the missions that they are made of.

use std::collections::BTreeSet;

use rules::scenario::{Action, Role, Text};
use rules::{Cause, Level, Problem, Rules, Setup};
use serde::Deserialize;
use toml::Spanned;

use crate::{Fault, Library};

const FILE: &str = "data/campaigns.toml";
pub(crate) const MISSIONS: &str = "data/missions/";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Listing {
    campaigns: Vec<ListedCampaign>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ListedCampaign {
    id: Spanned<String>,
    missions: Vec<ListedMission>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ListedMission {
    id: Spanned<String>,
    place: Spanned<[i32; 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Campaign {
    pub id: String,
    /// In the order of play. There is at least one.
    pub missions: Vec<Mission>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mission {
    /// It names the map, the briefing and the strings.
    pub id: String,
    /// Where its pin stands on the campaign map.
    pub place: engine::Point,
}

impl Campaign {
    /// The name of the story that follows its last mission.
    pub fn ending(&self) -> String {
        format!("ending-{}", self.id)
    }
}

impl Library {
    pub fn mission_names(&self) -> Vec<String> {
        self.stems(MISSIONS, ".map")
    }

    pub fn campaigns(&self) -> Result<Vec<Campaign>, Fault> {
        let text = self.files.text(FILE)?;
        let listing: Listing =
            toml::from_str(&text).map_err(|error| self.located(Problem::from_toml(FILE, &text, &error)))?;
        let fault = |span, cause| self.fault_at(FILE, &text, span, cause);
        let (maps, mut campaign_ids, mut mission_ids) = (self.mission_names(), BTreeSet::new(), BTreeSet::new());
        let unique = |id: &Spanned<String>, taken: &mut BTreeSet<String>| {
            let name = id.get_ref().to_lowercase();
            taken.insert(name.clone()).then_some(name).ok_or_else(|| fault(id.span(), Cause::Duplicate))
        };
        let mut campaigns = Vec::new();
        for listed in listing.campaigns {
            let mut missions = Vec::new();
            for ListedMission { id: written, place: at } in listed.missions {
                let (id, [x, y]) = (unique(&written, &mut mission_ids)?, *at.get_ref());
                let place = engine::Point::new(x, y);
                if !maps.iter().any(|map| map.eq_ignore_ascii_case(&id)) {
                    return Err(fault(written.span(), Cause::UnknownName));
                } else if !engine::SCREEN.contains(place) {
                    return Err(fault(at.span(), Cause::OutOfRange));
                }
                missions.push(Mission { id, place });
            }
            if missions.is_empty() {
                return Err(fault(listed.id.span(), Cause::OutOfRange));
            }
            campaigns.push(Campaign { id: unique(&listed.id, &mut campaign_ids)?, missions });
        }
        if campaigns.is_empty() { Err(fault(0..text.len(), Cause::OutOfRange)) } else { Ok(campaigns) }
    }

    /// A mission by its id in any letter case, with no veterans.
    pub fn mission(&self, id: &str, rules: &Rules, seed: u64, difficulty: Level) -> Result<Setup, Fault> {
        let id = id.to_lowercase();
        if !self.mission_names().iter().any(|name| name.eq_ignore_ascii_case(&id)) {
            return Err(self.located(Problem::new(FILE, 1, Cause::UnknownName, id)));
        }
        let map = self.map(id.as_ref(), rules)?;
        if !map.scenario.cast.iter().any(|casting| casting.role == Role::Player) {
            let file = format!("{MISSIONS}{id}.map");
            return Err(self.located(Problem::new(&file, 1, Cause::MissingKey, "seat = 0 player")));
        }
        Ok(Setup { mission: Some(id), ..Setup::scenario(rules, map, seed, difficulty) })
    }

    /// The strings that the campaigns call for, and the faults met in their missions and stories on the way.
    pub(crate) fn campaign_keys(&self, rules: &Rules) -> (Vec<String>, Vec<Fault>) {
        let (mut keys, mut faults, mut stories) = (Vec::new(), Vec::new(), BTreeSet::new());
        for campaign in self.campaigns().map_err(|fault| faults.push(fault)).unwrap_or_default() {
            keys.push(format!("campaign.{}", campaign.id));
            stories.insert(campaign.ending());
            for Mission { id, .. } in campaign.missions {
                keys.extend(["", ".history", ".aim"].map(|suffix| format!("mission.{id}{suffix}")));
                let setup = self.mission(&id, rules, 0, Level::Normal).map_err(|fault| faults.push(fault));
                for action in setup.iter().flat_map(|it| &it.map.scenario.events).flat_map(|event| &event.actions) {
                    match action {
                        Action::Say { text: Text::Key(key), .. } | Action::Objective { text: Text::Key(key), .. } => {
                            keys.push(key.clone())
                        }
                        Action::Film { film } if self.files.list(&format!("films/{}.avi", film.0)).is_empty() => {
                            stories.insert(film.0.clone());
                        }
                        _ => {}
                    }
                }
                stories.insert(id);
            }
        }
        for name in stories {
            let beats = self.story(&name, rules).map_err(|fault| faults.push(fault)).unwrap_or_default().beats;
            keys.extend(beats.into_iter().map(|beat| beat.words).filter(|words| is_key(words)));
        }
        (keys, faults)
    }
}

/// A story's words may be a key or the words themselves.
fn is_key(words: &str) -> bool {
    let is_name = |part: &str| !part.is_empty() && part.chars().all(|it| it.is_ascii_alphanumeric() || it == '-');
    words.contains('.') && words.split('.').all(is_name)
}
