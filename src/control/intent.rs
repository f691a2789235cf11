//! What a right click means: the verb follows from its subject and object.

use rules::{Command, Element, Eyes, Object, Stage, Terrain, UnitView, Verb};
use strum::IntoStaticStr;

use crate::Selection;

/// What a click would do. As a string, each is the name of its cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", prefix = "cursor/")]
pub enum Intent {
    Arrow,
    Select,
    Move,
    Attack,
    Gather,
    Build,
    Repair,
    Board,
    Target,
    Refuse,
}

impl Intent {
    pub fn of(verb: Verb) -> Self {
        match verb {
            Verb::Move | Verb::Patrol => Self::Move,
            Verb::Attack | Verb::Challenge => Self::Attack,
            Verb::Gather => Self::Gather,
            Verb::Build(_) => Self::Build,
            Verb::Repair => Self::Repair,
            Verb::Board | Verb::Unload | Verb::Join => Self::Board,
            _ => Self::Target,
        }
    }
}

/// One command for each verb that the selection's members take from the object, with a plain march last.
pub(crate) fn implied(eyes: &impl Eyes, selection: &Selection, object: Object) -> Vec<Command> {
    let makes_units = |kind| eyes.rules().units.iter().any(|(_, unit)| unit.made_at == Some(kind));
    let makers: Vec<_> = selection.own_buildings(eyes).filter(|b| makes_units(b.kind)).map(|b| b.id).collect();
    if !makers.is_empty() {
        let is_itself = matches!(object, Object::Thing(id) if makers.contains(&id));
        return vec![Command::new(makers, Verb::Rally, if is_itself { Object::None } else { object })];
    }
    let mut commands: Vec<Command> = Vec::new();
    for unit in selection.own_units(eyes) {
        let verb = verb_for(eyes, &unit, object).unwrap_or(Verb::Move);
        match commands.iter_mut().find(|command| command.verb == verb) {
            Some(command) => command.subject.push(unit.id),
            None => commands.push(Command::new([unit.id], verb, object)),
        }
    }
    commands.sort_by_key(|command| command.verb == Verb::Move);
    commands
}

fn verb_for(eyes: &impl Eyes, unit: &UnitView, object: Object) -> Option<Verb> {
    let rules = eyes.rules();
    let row = &rules[unit.kind];
    match object {
        Object::None => None,
        Object::Cell(cell) => {
            let terrain = eyes.terrain(cell)?;
            if row.is_worker() && (terrain == Terrain::Forest || eyes.source_at(cell).is_some()) {
                return Some(Verb::Gather);
            }
            (unit.passengers > 0 && !terrain.carries(Element::Water)).then_some(Verb::Unload)
        }
        Object::Thing(id) if eyes.is_enemy(id.side) => row.weapon.as_ref().map(|_| Verb::Attack),
        Object::Thing(id) => {
            let is_own = id.side == eyes.side();
            if let Some(other) = eyes.unit(id).filter(|_| is_own) {
                if rules[other.kind].berths > 0 && row.element() == Element::Land {
                    return Some(Verb::Board);
                }
                return (other.general.is_some() && row.is_soldier() && unit.leader != Some(id)).then_some(Verb::Join);
            }
            let building = eyes.building(id).filter(|_| row.is_worker())?;
            let place = &rules[building.kind];
            if building.stage != Stage::Standing || building.health < building.full_health {
                return Some(Verb::Repair);
            }
            let takes_load = unit.load.is_some_and(|(resource, _)| place.stores.contains(&resource));
            (is_own && (place.yields.is_some() || takes_load)).then_some(Verb::Gather)
        }
    }
}
