//! Orders for generals: troops, formations, stratagems and duels.

use rules::{DuelPhase, FormationKind, Id, Object, Refusal, Stance, Stratagem, TROOP_SIZE};

use super::{Deed, Request, Verdict, ensure, narrow, some};
use crate::task::Order;
use crate::war::Troop;
use crate::world::{HUNDREDTHS, Layer};

/// How far a general who is given nobody calls in loose soldiers from.
const MUSTER_RADIUS: u8 = 9;

impl Request<'_> {
    pub(super) fn join(self) -> Verdict {
        let Self { battle, side, command } = self;
        let things = &battle.things;
        let generals = match command.object {
            Object::None => self.generals()?,
            _ => vec![battle.general_of(self.thing()?).filter(|id| id.side == side).ok_or(Refusal::NeedGeneral)?],
        };
        let newcomer = |id: Id| {
            let unit = &things[id];
            battle.rules[unit.kind].is_soldier()
                && unit.troop.is_none()
                && unit.leader.is_none_or(|it| !generals.contains(&it))
        };
        let mut soldiers: Vec<Id> = self.units(|_| true)?.into_iter().filter(|&id| newcomer(id)).collect();
        if soldiers.is_empty() && command.object == Object::None {
            let near =
                generals.iter().flat_map(|&id| battle.near(Layer::Units, things[id].area(), MUSTER_RADIUS, None));
            soldiers.extend(
                near.filter(|&id| {
                    id.side == side && newcomer(id) && things[id].leader.is_none() && things[id].listens()
                }),
            );
            soldiers.sort();
            soldiers.dedup();
        }
        let mut soldiers = some(soldiers, Refusal::NeedSoldiers)?;
        let generals = narrow(generals.clone(), Refusal::TroopFull, |id| battle.has_room_in_troop(id))?;
        let mut pairs = Vec::new();
        for (served, &general) in generals.iter().enumerate() {
            // Each takes his share of the nearest.
            let share =
                soldiers.len().div_ceil(generals.len() - served).min(TROOP_SIZE - battle.members(general).len());
            soldiers.sort_by_key(|&id| things[id].cell.distance_squared(things[general].cell));
            pairs.extend(soldiers.drain(..share).map(|soldier| (soldier, general)));
        }
        Ok(Deed::Join(pairs))
    }

    pub(super) fn disband(self) -> Verdict {
        let battle = self.battle;
        let leaving = |id: Id| battle.members(id).into_iter().chain(battle.things[id].leader.map(|_| id));
        some(self.units(|_| true)?.into_iter().flat_map(leaving).collect(), Refusal::NeedSoldiers).map(Deed::Leave)
    }

    pub(super) fn form(self, kind: FormationKind) -> Verdict {
        let formation = self.battle.rules.formations.get(kind).ok_or(Refusal::Unable)?;
        let generals = self.generals_who(self.generals()?, Refusal::NeedLevel, |it| it.level >= formation.unlock)?;
        Ok(Deed::Form(generals, kind))
    }

    /// The first general who can casts it.
    pub(super) fn scheme(self, stratagem: Stratagem) -> Verdict {
        let rules = &self.battle.rules;
        let points = rules[stratagem].points * HUNDREDTHS;
        let generals = self.generals_who(self.generals()?, Refusal::NeedLevel, |it| it.knows(rules, stratagem))?;
        let general = self.generals_who(generals, Refusal::NeedPoints, |it| it.points >= points)?[0];
        let at = if stratagem.is_aimed() { self.cell()? } else { self.battle.things[general].cell };
        Ok(Deed::Cast(general, stratagem, at))
    }

    pub(super) fn challenge(self) -> Verdict {
        let Self { battle, side, .. } = self;
        let (generals, rival) = (self.generals()?, self.thing()?);
        ensure(!battle.armies.allied(side, rival.side), Refusal::NotEnemy)?;
        let rested = battle.troop(rival).ok_or(Refusal::BadTarget)?.next_duel <= battle.clock;
        ensure(battle.things[rival].order != Order::Duel, Refusal::Duelling)?;
        ensure(rested, Refusal::TooSoon)?;
        let general = generals.iter().copied().find(|&id| battle.may_challenge(id).is_ok()).unwrap_or(generals[0]);
        battle.may_challenge(general).map(|()| Deed::Order(vec![general], Order::Challenge(rival)))
    }

    pub(super) fn answer(self, accepts: bool) -> Verdict {
        match self.battle.duel_of(self.side) {
            Some((duel, 1)) if self.battle.duels[duel].phase == DuelPhase::Offered => Ok(Deed::Answer(duel, accepts)),
            _ => Err(Refusal::NoDuel),
        }
    }

    pub(super) fn pick(self, stance: Stance) -> Verdict {
        let choosing = |&(duel, _): &(usize, usize)| self.battle.duels[duel].phase == DuelPhase::Choosing;
        let (duel, part) = self.battle.duel_of(self.side).filter(choosing).ok_or(Refusal::NoDuel)?;
        Ok(Deed::Pick(duel, part, stance))
    }

    fn generals(self) -> Result<Vec<Id>, Refusal> {
        let generals = self.units(|unit| unit.troop.is_some());
        generals.map_err(|refusal| if refusal == Refusal::Unable { Refusal::NeedGeneral } else { refusal })
    }

    fn generals_who(self, ids: Vec<Id>, otherwise: Refusal, test: impl Fn(&Troop) -> bool) -> Result<Vec<Id>, Refusal> {
        narrow(ids, otherwise, |id| self.battle.troop(id).is_some_and(&test))
    }
}
