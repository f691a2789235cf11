//! Fire ships sent downwind into a chained fleet under the red cliffs, for the gallery.

use std::path::Path;
use std::sync::Arc;

use library::Fault;
use referee::Match;
use rules::{Cell, Command, Controller, Eyes, Facing, Landmark, Map, Object, Setup, Side, Verb};

use crate::Game;

const FLEET: Side = Side(0);
const RAIDERS: Side = Side(2);

/// The match, with the order to attack given.
pub fn begin(game: &Game) -> Result<Match, Fault> {
    let rules = &game.rules;
    let mut map =
        Map { winds: vec![Facing::NorthWest], ..Map::clone(&*game.library.map(Path::new("red-cliffs"), rules)?) };
    let chained = rules.units.iter().find(|(_, unit)| unit.chained).map(|(kind, _)| Landmark::Unit(FLEET, kind));
    let incendiary =
        rules.units.iter().find(|(_, unit)| unit.incendiary).map(|(kind, _)| Landmark::Unit(RAIDERS, kind));
    for (row, y) in (0..).zip([43, 46, 49]) {
        chained.into_iter().for_each(|ship| [50, 53, 56].into_iter().for_each(|x| map.place(ship, Cell::new(x, y))));
        incendiary
            .into_iter()
            .for_each(|ship| [64, 70].into_iter().for_each(|x| map.place(ship, Cell::new(x + row, y + 1))));
    }
    let setup = Setup::skirmish(rules, Arc::new(map), 1, [Controller::Human; 3]);
    let mut referee = Match::new(rules.clone(), game.doctrine.clone(), setup);
    let ships = |side| {
        referee
            .battle()
            .eyes(side)
            .own_units()
            .filter(|unit| !rules[unit.kind].is_worker())
            .map(|unit| unit.id)
            .collect::<Vec<_>>()
    };
    let orders = [
        (FLEET, Command::new(ships(FLEET), Verb::Hold, Object::None)),
        (RAIDERS, Command::new(ships(RAIDERS), Verb::Attack, Cell::new(54, 46))),
    ];
    orders.into_iter().for_each(|(side, command)| referee.submit(side, command));
    Ok(referee)
}
