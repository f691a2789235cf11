//! The rows for units, buildings and research.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::{BuildingKind, Element, LordKind, Resource, Stock};

/// What counters and research tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Class {
    Worker,
    Foot,
    Bow,
    Horse,
    Engine,
    Ship,
    Building,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Missile {
    Arrow,
    Bolt,
    Stone,
    Log,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub attack: u32,
    /// Ticks from one blow to the next.
    pub reload: u16,
    /// In cells; 1 reaches the eight neighbours.
    pub range: u8,
    pub missile: Option<Missile>,
    /// The percentage of a hit that enemies in the cells around it also take.
    #[serde(default)]
    pub splash: u32,
    /// Percentages of damage by the target's class; 100 where none is given.
    #[serde(default)]
    pub against: BTreeMap<Class, u32>,
}

impl Weapon {
    pub fn against(&self, class: Class) -> u32 {
        self.against.get(&class).copied().unwrap_or(100)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitType {
    pub id: String,
    pub class: Class,
    /// `None` for the figures of generals, who are recruited by name.
    pub made_at: Option<BuildingKind>,
    /// The only lord who has it.
    pub lord: Option<LordKind>,
    pub needs: Option<BuildingKind>,
    /// The level of headquarters that it needs.
    #[serde(default)]
    pub level: u8,
    /// For the smallest company.
    pub cost: Stock,
    pub seconds: u32,
    /// Cells along a side.
    pub size: u8,
    /// Fine units a tick.
    pub speed: u32,
    pub sight: u8,
    pub defence: u32,
    pub weapon: Option<Weapon>,
    /// The units that it carries.
    #[serde(default)]
    pub berths: u8,
    /// It is a fire ship: it strikes once, by bursting into flame.
    #[serde(default)]
    pub incendiary: bool,
    /// It shares its fire with chained ships nearby, whatever the wind.
    #[serde(default)]
    pub chained: bool,
}

impl UnitType {
    pub fn element(&self) -> Element {
        if self.class == Class::Ship { Element::Water } else { Element::Land }
    }

    pub fn serves(&self, lord: LordKind) -> bool {
        self.lord.is_none_or(|only| only == lord)
    }

    pub fn is_worker(&self) -> bool {
        self.class == Class::Worker
    }

    /// Whether it may join a troop: any land unit but a worker or a general.
    pub fn is_soldier(&self) -> bool {
        !matches!(self.class, Class::Worker | Class::Ship) && self.made_at.is_some()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuildingType {
    pub id: String,
    pub size: u8,
    pub cost: Stock,
    /// For one worker.
    pub seconds: u32,
    pub health: u32,
    pub defence: u32,
    pub sight: u8,
    pub needs: Option<BuildingKind>,
    /// The level of headquarters that it needs.
    #[serde(default)]
    pub level: u8,
    #[serde(default)]
    pub element: Element,
    /// The loads that workers may leave here.
    #[serde(default)]
    pub stores: Vec<Resource>,
    /// What workers gather here.
    pub yields: Option<Resource>,
    pub weapon: Option<Weapon>,
    /// A side with no vital building left is defeated.
    #[serde(default)]
    pub vital: bool,
    #[serde(default)]
    pub trades: bool,
    /// It is a wall or gate: it joins its like, does not burn, and is attacked only when in the way.
    #[serde(default)]
    pub rampart: bool,
    /// Its team walks through it.
    #[serde(default)]
    pub gate: bool,
    /// Within this many cells, resting companies refill and troops take heart. Its loss dismays them.
    #[serde(default)]
    pub heartens: u8,
}

/// What a formation or a level of research adds: percentages, but `reach` in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bonus {
    /// Attack, hand to hand.
    pub melee: i32,
    /// Attack, with missiles.
    pub volley: i32,
    /// Attack, against horse.
    pub brace: i32,
    /// Attack, against buildings.
    pub siege: i32,
    /// Defence, hand to hand.
    pub armour: i32,
    /// Defence, against missiles.
    pub cover: i32,
    pub pace: i32,
    /// For missiles only.
    pub reach: i32,
    /// Less morale lost.
    pub resolve: i32,
    /// Stratagem points regained.
    pub wit: i32,
}

impl Bonus {
    /// The terms that are not zero, by their keys.
    pub fn terms(self) -> impl Iterator<Item = (&'static str, i32)> {
        let Self { melee, volley, brace, siege, armour, cover, pace, reach, resolve, wit } = self;
        ["melee", "volley", "brace", "siege", "armour", "cover", "pace", "reach", "resolve", "wit"]
            .into_iter()
            .zip([melee, volley, brace, siege, armour, cover, pace, reach, resolve, wit])
            .filter(|&(_, value)| value != 0)
    }
}

impl std::ops::AddAssign for Bonus {
    fn add_assign(&mut self, other: Self) {
        self.melee += other.melee;
        self.volley += other.volley;
        self.brace += other.brace;
        self.siege += other.siege;
        self.armour += other.armour;
        self.cover += other.cover;
        self.pace += other.pace;
        self.reach += other.reach;
        self.resolve += other.resolve;
        self.wit += other.wit;
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Research {
    pub id: String,
    pub made_at: BuildingKind,
    /// Who gains by it.
    #[serde(default)]
    pub classes: Vec<Class>,
    pub levels: Vec<ResearchLevel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResearchLevel {
    pub cost: Stock,
    pub seconds: u32,
    pub needs: Option<BuildingKind>,
    /// The level of headquarters that it needs.
    #[serde(default)]
    pub level: u8,
    /// Added to those of the levels before.
    #[serde(default)]
    pub bonus: Bonus,
}
