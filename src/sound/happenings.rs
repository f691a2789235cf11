//! Which sound each happening makes.

use battle::{Figure, Pose};
use rules::{Call, Class, Event, Happening, Id, Missile, Rules, Side, Stratagem, UnitType};

use crate::Effect;

/// The phase at which a tool lands, and how far a stroke goes in one tick.
const LANDING: std::ops::Range<u8> = 128..144;

/// What a side is told of, wherever it happens.
pub fn news(event: &Event, listener: Option<Side>, rules: &Rules) -> Option<Effect> {
    Some(match event.what {
        Happening::WindWarning { .. } => Effect::Wind,
        Happening::Defeated => Effect::Gong,
        Happening::Exposed => Effect::WarDrums,
        _ if listener.is_none() || event.side != listener => return None,
        Happening::Alarm { building: true } => Effect::Alarm,
        Happening::Alarm { building: false } | Happening::Challenged { .. } => Effect::Horn,
        Happening::Trained { .. } => Effect::Trained,
        Happening::Built { kind, .. } if !rules[kind].rampart => Effect::Built,
        Happening::Researched { .. } => Effect::Researched,
        Happening::Recruited { .. } | Happening::Promoted { .. } => Effect::Promoted,
        Happening::Traded { .. } => Effect::Coins,
        Happening::SiteBlocked { .. } => Effect::Refusal,
        Happening::Died { general: Some(_), .. } => Effect::Loss,
        _ => return None,
    })
}

/// What is heard at the place itself. `kind_of` knows the units near the view.
pub fn noise<'a>(
    what: Happening,
    is_on_water: bool,
    rules: &'a Rules,
    kind_of: impl Fn(Id) -> Option<&'a UnitType>,
) -> Option<Effect> {
    Some(match what {
        Happening::Shot { missile: Missile::Arrow } => Effect::Bow,
        Happening::Shot { missile: Missile::Bolt } => Effect::Crossbow,
        Happening::Shot { missile: Missile::Stone } => Effect::Catapult,
        Happening::Impact { missile: Missile::Stone | Missile::Log, .. } if is_on_water => Effect::Splash,
        Happening::Impact { missile: Missile::Stone | Missile::Log, .. } => Effect::StoneHit,
        Happening::Struck { missile: Some(Missile::Arrow | Missile::Bolt), .. } => Effect::ArrowHit,
        Happening::Struck { target, by: Some(by), missile: None } => match (blow(kind_of(by)?), kind_of(target)) {
            (Effect::Ram, _) => Effect::Ram,
            (_, None) => Effect::Batter,
            (weapon, Some(_)) => weapon,
        },
        Happening::Died { kind, .. } => match rules[kind].class {
            Class::Ship => Effect::Sinking,
            Class::Engine => Effect::Wreck,
            Class::Horse => Effect::HorseFall,
            _ => Effect::Fall,
        },
        Happening::Razed { kind, .. } if rules[kind].size == 1 => Effect::Wreck,
        Happening::Razed { .. } => Effect::Collapse,
        Happening::TreeFell { .. } => Effect::TreeFall,
        Happening::Kindled { .. } => Effect::Kindle,
        Happening::Burst => Effect::Burst,
        Happening::Boarded { .. } | Happening::Landed { .. } => Effect::Boarding,
        Happening::Formed { .. } => Effect::Formation,
        Happening::DuelBegan { .. } => Effect::WarDrums,
        Happening::Called { call: Call::Charge, .. } => Effect::WarCry,
        Happening::Called { call: Call::Flee, .. } => Effect::Rout,
        Happening::Called { call: Call::Triumph, .. } => Effect::Cheer,
        Happening::Called { call: Call::Rally | Call::Challenge, .. } => Effect::Drum,
        Happening::Cast { stratagem, .. } => match stratagem {
            Stratagem::Inspire => Effect::Inspire,
            Stratagem::Heal => Effect::Heal,
            Stratagem::Fire => Effect::FireAttack,
            Stratagem::Ambush => Effect::Ambush,
            Stratagem::FarSight => Effect::FarSight,
            Stratagem::Haste => Effect::Haste,
            Stratagem::Slow => Effect::Slow,
            Stratagem::Logs => Effect::Logs,
            Stratagem::Confuse => Effect::Confuse,
        },
        _ => return None,
    })
}

/// By what the unit does rather than by its name, so that a mod's units are heard too.
fn blow(attacker: &UnitType) -> Effect {
    match attacker.class {
        Class::Worker => Effect::Club,
        Class::Horse => Effect::Lance,
        Class::Ship | Class::Engine => Effect::Ram,
        _ if attacker.weapon.as_ref().is_some_and(|weapon| weapon.against(Class::Horse) > 100) => Effect::Spear,
        _ => Effect::Sword,
    }
}

/// The sound of what a unit is doing, and how many units make it in full.
pub fn bustle(figure: &Figure, rules: &Rules) -> Option<(Effect, u32)> {
    let is_landing = LANDING.contains(&figure.phase);
    Some(match (figure.pose, rules[figure.view.kind].class) {
        (Pose::Attack, _) => (Effect::Din, 30),
        (Pose::Walk, Class::Horse) => (Effect::Hooves, 4),
        (Pose::Walk, Class::Ship) => (Effect::Oars, 2),
        (Pose::Walk, Class::Engine) => (Effect::Wheels, 1),
        (Pose::Walk, Class::Foot | Class::Bow) => (Effect::Footsteps, 8),
        (Pose::Chop, _) if is_landing => (Effect::Chop, 1),
        (Pose::Hoe, _) if is_landing => (Effect::Hoe, 1),
        (Pose::Work, _) if is_landing => match figure.view.doing {
            Some(rules::Doing::Gathering(rules::Resource::Iron, _)) => (Effect::Pick, 1),
            Some(rules::Doing::Gathering(..)) => return None,
            _ => (Effect::Hammer, 1),
        },
        _ => return None,
    })
}
