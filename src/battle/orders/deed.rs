//! A command that has passed its check, and the doing of it.

use rules::{BuildingKind, Cell, FormationKind, Happening, Id, Object, Resource, Side, Stance, Stratagem};

use crate::Battle;
use crate::task::Order;
use crate::world::{Building, Job, Thing};

pub(super) enum Deed {
    /// The same order for each.
    Order(Vec<Id>, Order),
    /// An order made for each from a place of its own about a cell.
    March(Vec<Id>, Cell, fn(Cell) -> Order),
    /// An order that may differ for each.
    Orders(Vec<(Id, Order)>),
    Found(Vec<Id>, BuildingKind, Cell),
    Demolish(Vec<Id>),
    Enqueue(Id, Job),
    Cancel(Id, usize),
    Rally(Vec<Id>, Object),
    /// With whether it buys.
    Trade(Resource, bool),
    Resign,
    /// Soldiers, each with a general.
    Join(Vec<(Id, Id)>),
    Leave(Vec<Id>),
    Form(Vec<Id>, FormationKind),
    Cast(Id, Stratagem, Cell),
    /// With the index of the duel.
    Answer(usize, bool),
    Pick(usize, usize, Stance),
    Board(Vec<Id>, Id),
    Ignite(Vec<Id>),
}

impl Battle {
    pub(super) fn perform(&mut self, side: Side, deed: Deed, queued: bool) {
        match deed {
            Deed::Order(units, order) => units.into_iter().for_each(|id| self.order(id, order, queued)),
            Deed::Orders(orders) => orders.into_iter().for_each(|(id, order)| self.order(id, order, queued)),
            Deed::March(units, goal, order) => {
                let places = self.spread_out(units, goal, matches!(order(goal), Order::Advance(_)));
                places.into_iter().for_each(|(id, place)| self.order(id, order(place), queued));
            }
            Deed::Found(workers, kind, origin) => {
                let plan = Thing::Building(Building::planned(&self.rules, kind, origin));
                if let Some(site) = self.things.insert(side, plan) {
                    self.armies[side].pay(self.rules[kind].cost);
                    workers.into_iter().for_each(|id| self.order(id, Order::Build(site), queued));
                }
            }
            Deed::Demolish(buildings) => buildings.into_iter().for_each(|id| self.demolish(id)),
            Deed::Enqueue(id, job) => {
                self.armies[side].pay(job.cost);
                self.things.building_mut(id).into_iter().for_each(|building| building.queue.push(job));
            }
            Deed::Cancel(id, place) => {
                if let Some(building) = self.things.building_mut(id) {
                    self.armies[side].stock += building.queue.remove(place).cost;
                    building.progress *= u32::from(place > 0);
                }
            }
            Deed::Rally(buildings, rally) => {
                for id in buildings {
                    self.things.building_mut(id).into_iter().for_each(|building| building.rally = rally);
                }
            }
            Deed::Trade(goods, buying) => self.trade(side, goods, buying),
            Deed::Resign => {
                self.defeat(side);
                self.look_for_winner();
            }
            Deed::Join(pairs) => {
                pairs.iter().for_each(|&(soldier, general)| self.join(soldier, general));
                pairs.chunk_by(|one, other| one.1 == other.1).for_each(|troop| self.dress_ranks(troop[0].1));
            }
            Deed::Leave(soldiers) => soldiers.into_iter().for_each(|id| self.leave_troop(id)),
            Deed::Form(generals, formation) => generals.into_iter().for_each(|id| self.form(id, formation)),
            Deed::Cast(id, stratagem, at) if queued => self.give_order(id, Order::Cast(stratagem, at), true),
            Deed::Cast(id, stratagem, at) => {
                // What is in range is cast on the move, without breaking the troop's order.
                if !stratagem.is_aimed() || self.things[id].cell.within(at, self.rules[stratagem].distance) {
                    self.cast(id, stratagem, at);
                } else {
                    self.interrupt(id, Order::Cast(stratagem, at));
                }
            }
            Deed::Answer(duel, accepts) => self.answer_challenge(duel, accepts),
            Deed::Pick(duel, part, stance) => self.duels[duel].duellists[part].stance = Some(stance),
            Deed::Board(units, ship) => {
                if !queued && matches!(self.things[ship].order, Order::Idle | Order::Hold) {
                    self.hail(ship, units[0]);
                }
                units.into_iter().for_each(|id| self.give_order(id, Order::Board(ship), queued));
            }
            Deed::Ignite(ships) => ships.into_iter().for_each(|id| self.ignite(id)),
        }
    }

    fn order(&mut self, id: Id, order: Order, queued: bool) {
        match order {
            Order::Challenge(_) if !queued => self.interrupt(id, order),
            _ => self.give_order(id, order, queued),
        }
        if order == Order::Idle && !queued {
            self.things[id].detached = true;
            self.lead(id, order);
        }
    }

    pub(crate) fn form(&mut self, general: Id, formation: FormationKind) {
        if let Some(troop) = self.troop_mut(general)
            && troop.formation.replace(formation) != Some(formation)
        {
            self.armies[general.side].tally.formations += 1;
            self.report_on(general, Happening::Formed { general, formation });
        }
        self.dress_ranks(general);
    }
}
