//! The figures of `match.toml`, which explains each.

use serde::{Deserialize, Serialize};

use crate::{BuildingKind, ResearchKind, Resource, Stock, Terrain, UnitKind};

/// The rows that the game itself must be able to name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roles {
    pub worker: UnitKind,
    pub headquarters: BuildingKind,
    /// The research whose level is the headquarters' level.
    pub advancement: ResearchKind,
}

/// What one level of headquarters brings. All but `men` and `staff` are percentages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Company {
    pub men: u32,
    pub force: u32,
    pub price: u32,
    pub time: u32,
    pub haul: u32,
    pub masonry: u32,
    /// The generals who may serve at once.
    pub staff: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gathering {
    pub load: u32,
    pub ticks: u16,
    /// The workers that one source takes at once.
    pub crew: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Economy {
    gold: Gathering,
    food: Gathering,
    wood: Gathering,
    iron: Gathering,
    pub tree_loads: u8,
    pub trickle: Stock,
    pub trickle_seconds: u32,
    pub repair_percent: u32,
    pub lot: u32,
    pub prices: Stock,
    pub spread_percent: u32,
    pub swing_percent: u32,
    pub recovery_seconds: u32,
}

impl Economy {
    pub fn gathering(&self, resource: Resource) -> &Gathering {
        [&self.gold, &self.food, &self.wood, &self.iron][resource as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TroopRules {
    pub command_radius: u8,
    /// The experience at which each level from 1 to 9 is reached.
    pub experience: [u32; 9],
    pub growth: u32,
    pub member_lost: u8,
    pub banner_lost: u8,
    pub enemy_slain: u8,
    pub rout_below: u8,
    pub rout_seconds: u32,
    pub wounded_seconds: u32,
    pub refill_percent: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DuelRules {
    pub range: u8,
    pub answer_seconds: u32,
    pub pick_seconds: u32,
    pub clash_seconds: u32,
    pub rest_seconds: u32,
    pub rounds: u8,
    pub wound: u8,
    pub shame: u8,
    pub glory: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FireRules {
    /// By the angle from downwind, in eighths of a circle.
    pub catch_percent: [u32; 5],
    pub tree_seconds: u32,
    pub blaze_seconds: u32,
    pub unit_percent: u32,
    pub ship_percent: u32,
    pub chained_percent: u32,
    pub building_harm: u32,
    pub calm_seconds: u32,
    pub warning_seconds: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub lull_after_minutes: u32,
    pub lull_minutes: u32,
    pub limit_minutes: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Going {
    road: u32,
    sand: u32,
    marsh: u32,
    ford: u32,
}

impl Going {
    pub(super) fn over(&self, terrain: Terrain) -> u32 {
        match terrain {
            Terrain::Road | Terrain::Bridge => self.road,
            Terrain::Sand => self.sand,
            Terrain::Marsh => self.marsh,
            Terrain::Ford => self.ford,
            _ => 100,
        }
    }
}

/// What each side has in one opening, besides its headquarters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Muster {
    pub stock: Stock,
    pub workers: u8,
    #[serde(default)]
    pub level: u8,
    #[serde(default)]
    pub base: Vec<BuildingKind>,
    /// The generals, each of whom leads one `troop`.
    #[serde(default)]
    pub staff: u8,
    #[serde(default)]
    pub troop: Vec<Allotment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Allotment {
    pub unit: UnitKind,
    pub count: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Openings {
    pub(super) normal: Muster,
    pub(super) grand: Muster,
}
