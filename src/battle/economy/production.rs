//! A building's tick: its queue, its archers and its fire.

use rules::{Area, Cell, Happening, Id, Object, Product, ResearchKind, Side, Stage};

use crate::Battle;
use crate::task::Order;
use crate::world::{Job, Unit};

/// Ticks between a tower's looks for a target.
const WATCH: u32 = 10;

impl Battle {
    pub(crate) fn step_building(&mut self, id: Id) {
        let Some(building) = self.things.building_mut(id) else { return };
        let (stage, shoots) = (building.stage, self.clock >= building.next_blow);
        building.progress += u32::from(!building.queue.is_empty());
        let ready = building.queue.first().copied().filter(|job| building.progress >= job.ticks);
        if building.blaze > 0 {
            building.blaze -= 1;
            let (ticks, kindler) = (building.blaze, building.kindler);
            self.step_blaze(id, ticks, kindler);
        }
        match stage {
            Stage::Planned if self.every_second(id.slot) && self.is_forsaken(id) => self.demolish(id),
            Stage::Standing if shoots => self.shoot_from(id),
            _ => {}
        }
        if ready.is_some_and(|job| self.complete(id, job))
            && let Some(building) = self.things.building_mut(id)
        {
            building.queue.remove(0);
            building.progress = 0;
        }
    }

    /// Whether no worker means to come to a planned building.
    fn is_forsaken(&self, site: Id) -> bool {
        let order = Order::Build(site);
        !self.things.units_of(site.side).any(|(_, unit)| unit.order == order || unit.later.contains(&order))
    }

    fn shoot_from(&mut self, id: Id) {
        let weapon = self.things.building(id).and_then(|building| self.rules[building.kind].weapon.as_ref());
        let mut next_blow = u32::MAX;
        if let Some(weapon) = weapon {
            let foe = self.hunter(id).and_then(|hunter| hunter.pick_foe(weapon, self.range(id, weapon), &|_| true));
            next_blow = self.clock + foe.map_or(WATCH, |_| weapon.reload.into());
            foe.into_iter().for_each(|(foe, _)| self.strike(id, foe));
        }
        self.things.building_mut(id).into_iter().for_each(|building| building.next_blow = next_blow);
    }

    /// False if a unit has nowhere to come out yet.
    fn complete(&mut self, id: Id, job: Job) -> bool {
        let Some((area, rally)) = self.things.building(id).map(|it| (it.area, it.rally)) else { return false };
        let (side, team) = (id.side, self.armies.team(id.side));
        let goal = match rally {
            Object::None => None,
            Object::Cell(cell) => Some(cell),
            Object::Thing(thing) => self.known_area(team, thing).map(Area::middle),
        };
        let door = |kind| self.doorstep(team, kind, area, goal.unwrap_or(self.map_middle()));
        let recruit = match job.product {
            Product::Unit(kind) => door(kind).and_then(|cell| {
                let rank = if self.rules[kind].is_worker() { self.armies[side].level(&self.rules) } else { job.rank };
                let id = self.enlist(side, Unit::new(&self.rules, kind, rank, cell))?;
                Some((id, Happening::Trained { id, kind }))
            }),
            Product::General(general) => door(self.rules[general].unit).and_then(|cell| {
                let id = self.commission(side, general, cell)?;
                Some((id, Happening::Recruited { id, general }))
            }),
            Product::Research(kind) => {
                let level = self.advance_research(side, kind);
                self.report_on(id, Happening::Researched { kind, level });
                return true;
            }
            Product::Building(_) => return true,
        };
        let Some((recruit, what)) = recruit else { return false };
        self.armies[side].tally.trained += 1;
        self.report_on(recruit, what);
        goal.into_iter().for_each(|goal| self.send_to_rally(recruit, rally, goal));
        true
    }

    fn send_to_rally(&mut self, id: Id, rally: Object, goal: Cell) {
        let kind = &self.rules[self.things[id].kind];
        let own = if let Object::Thing(thing) = rally { Some(thing).filter(|it| it.side == id.side) } else { None };
        if let Some(general) =
            own.and_then(|it| self.general_of(it)).filter(|&it| kind.is_soldier() && self.has_room_in_troop(it))
        {
            self.join(id, general);
            return self.dress_ranks(general);
        }
        let site = own.filter(|&it| self.things.building(it).is_some_and(|it| it.needs_work(&self.rules)));
        let work = site.map(Order::Build).or_else(|| self.harvest_at(id.side, goal).map(Order::Gather));
        let order = work.filter(|_| kind.is_worker());
        self.give_order(id, order.unwrap_or(Order::Move(goal)), false);
    }

    /// Returns the new level.
    pub(crate) fn advance_research(&mut self, side: Side, kind: ResearchKind) -> u8 {
        let (research, army) = (&self.rules[kind], &mut self.armies[side]);
        let level = &mut army.research[kind.index()];
        let Some(gain) = research.levels.get(usize::from(*level)) else { return *level };
        *level += 1;
        let level = *level;
        research.classes.iter().for_each(|&class| army.bonuses[class as usize] += gain.bonus);
        if kind == self.rules.roles.advancement {
            let grows = |unit: &Unit| unit.troop.is_some() || self.rules[unit.kind].is_worker();
            for id in self.things.units_of(side).filter(|(_, unit)| grows(unit)).map(|(id, _)| id).collect::<Vec<_>>() {
                self.things[id].promote(&self.rules, level);
            }
        }
        level
    }

    pub(crate) fn map_middle(&self) -> Cell {
        Cell::new(self.land.terrain.width() as i16 / 2, self.land.terrain.height() as i16 / 2)
    }
}
