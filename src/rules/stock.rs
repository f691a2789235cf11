//! The four resources, and amounts of them.

use std::ops::{AddAssign, Index, IndexMut};

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Resource {
    Gold,
    Food,
    Wood,
    Iron,
}

impl Resource {
    pub const ALL: [Self; 4] = [Self::Gold, Self::Food, Self::Wood, Self::Iron];
    /// What the market trades for gold.
    pub const GOODS: [Self; 3] = [Self::Food, Self::Wood, Self::Iron];
}

/// An amount of each resource: what a side holds, or what something costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stock {
    pub gold: u32,
    pub food: u32,
    pub wood: u32,
    pub iron: u32,
}

impl Stock {
    pub fn of(resource: Resource, amount: u32) -> Self {
        let mut stock = Self::default();
        stock[resource] = amount;
        stock
    }

    pub fn from_fn(amount: impl FnMut(Resource) -> u32) -> Self {
        let [gold, food, wood, iron] = Resource::ALL.map(amount);
        Self { gold, food, wood, iron }
    }

    pub fn percent(self, percent: u32) -> Self {
        Self::from_fn(|resource| self[resource] * percent / 100)
    }

    pub fn total(self) -> u32 {
        self.gold + self.food + self.wood + self.iron
    }

    /// What is left after paying `cost`, or the first resource that falls short.
    pub fn less(self, cost: Self) -> Result<Self, Resource> {
        match Resource::ALL.into_iter().find(|&resource| self[resource] < cost[resource]) {
            Some(short) => Err(short),
            None => Ok(Self::from_fn(|resource| self[resource] - cost[resource])),
        }
    }

    pub fn covers(self, cost: Self) -> bool {
        self.less(cost).is_ok()
    }
}

impl AddAssign for Stock {
    fn add_assign(&mut self, other: Self) {
        *self = Self::from_fn(|resource| self[resource] + other[resource]);
    }
}

impl Index<Resource> for Stock {
    type Output = u32;

    fn index(&self, resource: Resource) -> &u32 {
        [&self.gold, &self.food, &self.wood, &self.iron][resource as usize]
    }
}

impl IndexMut<Resource> for Stock {
    fn index_mut(&mut self, resource: Resource) -> &mut u32 {
        match resource {
            Resource::Gold => &mut self.gold,
            Resource::Food => &mut self.food,
            Resource::Wood => &mut self.wood,
            Resource::Iron => &mut self.iron,
        }
    }
}
