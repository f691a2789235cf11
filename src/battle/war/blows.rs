//! Gathers the terms of a blow.

use rules::{
    Blow, Bonus, BuildingKind, Class, Condition, Edge, FormationKind, Happening, Id, Stratagem, UnitKind, Weapon,
};
use serde::{Deserialize, Serialize};

use super::Hit;
use crate::Battle;
use crate::world::{Thing, Unit};

/// The attack that a crew loses while its ship burns, in percent.
const SMOKE: i32 = 50;
/// The defence lost by those who run or stray.
const DISORDER: i32 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Arms {
    Unit(UnitKind),
    Building(BuildingKind),
    Logs,
}

/// The attacker's half of a blow, fixed when it is struck: he may be dead before a missile lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Assault {
    pub by: Id,
    pub arms: Arms,
    pub company: u32,
    formation: Option<FormationKind>,
    stratagem: i32,
    general: i32,
}

impl Assault {
    pub fn plain(by: Id, arms: Arms, company: u32) -> Self {
        Self { by, arms, company, formation: None, stratagem: 0, general: 0 }
    }
}

impl Battle {
    /// A unit's or tower's blow lands, or its missile leaves.
    pub(crate) fn strike(&mut self, id: Id, target: Id) {
        let Some(assault) = self.assault(id) else { return };
        match (assault.arms, self.weapon(assault.arms).and_then(|weapon| weapon.missile)) {
            (Arms::Unit(kind), _) if self.rules[kind].incendiary => {
                self.hurt(assault, target, 100);
                self.burst(id);
            }
            (_, Some(missile)) => {
                self.launch(assault, missile, target);
                self.report_on(id, Happening::Shot { missile });
            }
            (_, None) => self.hurt(assault, target, 100),
        }
    }

    /// Deals `percent` of a blow, to land at the end of the tick.
    pub(super) fn hurt(&mut self, assault: Assault, target: Id, percent: u32) {
        let Some(blow) = self.blow(assault, Some(target)) else { return };
        let harm = (u64::from(blow.hundredths()) * u64::from(percent) / 100) as u32;
        let missile = self.weapon(assault.arms).map_or(Some(rules::Missile::Log), |weapon| weapon.missile);
        self.hits.push(Hit { target, harm, side: Some(assault.by.side), by: Some(assault.by), missile });
    }

    pub(crate) fn assault(&self, id: Id) -> Option<Assault> {
        let force = |rank: u8| self.rules.companies[usize::from(rank)].force;
        let unit = match self.things.get(id)? {
            Thing::Unit(unit) => unit,
            Thing::Building(building) => {
                let rank = self.armies[id.side].level(&self.rules);
                return Some(Assault::plain(id, Arms::Building(building.kind), force(rank)));
            }
        };
        // The last men of a company strike half as hard as all of them did.
        let strength = 50 + 50 * unit.health / unit.full_health(&self.rules);
        let troop = self.command_over(unit);
        let power =
            |condition, stratagem: Stratagem| i32::from(unit.is(condition)) * self.rules[stratagem].power as i32;
        let favour = power(Condition::Inspired, Stratagem::Inspire) + power(Condition::Surprising, Stratagem::Ambush);
        Some(Assault {
            formation: troop.and_then(|troop| troop.formation),
            stratagem: favour - SMOKE * i32::from(unit.is(Condition::Burning)),
            general: troop.map_or(0, |troop| troop.attack_bonus(&self.rules)),
            ..Assault::plain(id, Arms::Unit(unit.kind), force(unit.rank) * strength / 100)
        })
    }

    /// With no target, the defence shown is the attacker's own.
    pub(crate) fn blow(&self, assault: Assault, target: Option<Id>) -> Option<Blow> {
        let weapon = self.weapon(assault.arms);
        let missile = weapon.is_none_or(|weapon| weapon.missile.is_some());
        let (class, defence, guard) = self.protection(target.unwrap_or(assault.by), missile)?;
        let class = target.map(|_| class);
        let edge = |bonus: Bonus| {
            let special = match class {
                Some(Class::Horse) => bonus.brace,
                Some(Class::Building) => bonus.siege,
                _ => 0,
            };
            special + if missile { bonus.volley } else { bonus.melee }
        };
        let bonuses = &self.armies[assault.by.side].bonuses;
        let (attack, research) = match assault.arms {
            Arms::Unit(kind) => (weapon?.attack, edge(bonuses[self.rules[kind].class as usize])),
            Arms::Building(_) => (weapon?.attack, edge(bonuses[Class::Building as usize])),
            Arms::Logs => (self.rules[Stratagem::Logs].power, 0),
        };
        let formation = assault.formation.map_or(0, |formation| edge(self.rules[formation].bonus));
        Some(Blow {
            attack,
            company: assault.company,
            kind: weapon.zip(class).map_or(100, |(weapon, class)| weapon.against(class)),
            offence: Edge { research, formation, stratagem: assault.stratagem, general: assault.general },
            defence,
            guard,
        })
    }

    /// How far a unit's or tower's weapon carries.
    pub(crate) fn range(&self, id: Id, weapon: &Weapon) -> u8 {
        if weapon.missile.is_none() {
            return weapon.range;
        }
        let unit = self.things.unit(id);
        let class = unit.map_or(Class::Building, |unit| self.rules[unit.kind].class);
        let formation = unit.and_then(|unit| self.command_over(unit)?.formation);
        let reach = self.armies[id.side].bonuses[class as usize].reach
            + formation.map_or(0, |formation| self.rules[formation].bonus.reach);
        (i32::from(weapon.range) + reach).clamp(1, 20) as u8
    }

    pub(super) fn weapon(&self, arms: Arms) -> Option<&Weapon> {
        match arms {
            Arms::Unit(kind) => self.rules[kind].weapon.as_ref(),
            Arms::Building(kind) => self.rules[kind].weapon.as_ref(),
            Arms::Logs => None,
        }
    }

    fn protection(&self, id: Id, missile: bool) -> Option<(Class, u32, Edge)> {
        let army = self.armies.get(id.side)?;
        let edge = |bonus: Bonus| if missile { bonus.cover } else { bonus.armour };
        Some(match self.things.get(id)? {
            Thing::Unit(unit) => {
                let (kind, troop) = (&self.rules[unit.kind], self.command_over(unit));
                let guard = Edge {
                    research: edge(army.bonuses[kind.class as usize]),
                    formation: troop.and_then(|it| it.formation).map_or(0, |it| edge(self.rules[it].bonus)),
                    stratagem: -DISORDER * i32::from(is_disordered(unit)),
                    general: troop.map_or(0, |troop| troop.defence_bonus(&self.rules)),
                };
                (kind.class, kind.defence, guard)
            }
            Thing::Building(building) => {
                let masonry = self.rules.companies[usize::from(army.level(&self.rules))].masonry as i32 - 100;
                let research = masonry + edge(army.bonuses[Class::Building as usize]);
                let defence = if building.stands() { self.rules[building.kind].defence } else { 0 };
                (Class::Building, defence, Edge { research, ..Edge::default() })
            }
        })
    }
}

fn is_disordered(unit: &Unit) -> bool {
    unit.is(Condition::Routed) || unit.is(Condition::Confused)
}
