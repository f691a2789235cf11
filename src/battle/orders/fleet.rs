//! Orders for transports and their passengers.

use rules::{Element, Id, Object, Refusal};

use super::{Deed, Request, Verdict, ensure, narrow};
use crate::task::Order;

impl Request<'_> {
    /// Generals board with their troops, and as many go as there are berths.
    pub(super) fn board(self) -> Verdict {
        let Self { battle, side, .. } = self;
        let things = &battle.things;
        let named = self.units(|unit| battle.rules[unit.kind].element() == Element::Land)?;
        let ship = self.thing()?;
        let vessel = things.unit(ship).filter(|it| ship.side == side && battle.rules[it.kind].berths > 0);
        let vessel = vessel.filter(|it| battle.rules[it.kind].element() == Element::Water).ok_or(Refusal::BadTarget)?;
        let room = usize::from(battle.rules[vessel.kind].berths).saturating_sub(vessel.passengers.len());
        ensure(room > 0, Refusal::ShipFull)?;
        let mut units: Vec<Id> = Vec::new();
        for id in named.into_iter().flat_map(|id| [id].into_iter().chain(battle.members(id))) {
            if units.len() < room && !units.contains(&id) && things[id].aboard.is_none() && things[id].listens() {
                units.push(id);
            }
        }
        Ok(Deed::Board(units, ship))
    }

    pub(super) fn unload(self) -> Verdict {
        let Self { battle, command, .. } = self;
        let things = &battle.things;
        let ships = self.units(|unit| battle.rules[unit.kind].berths > 0)?;
        let ships = narrow(ships, Refusal::ShipEmpty, |id| command.queued || !things[id].passengers.is_empty())?;
        let at = if command.object == Object::None { None } else { Some(self.cell()?) };
        Ok(Deed::Orders(ships.into_iter().map(|id| (id, Order::Unload(at.unwrap_or(things[id].cell)))).collect()))
    }
}
