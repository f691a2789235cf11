//! What one side may know of a battle.

use rules::{
    Area, Blow, BuildingKind, BuildingView, Cell, Command, Condition, Duel, Eyes, Id, Price, Product, Production,
    Quote, Refusal, ResearchKind, Resource, Rules, Seat, Side, Sight, Source, Stock, Terrain, TroopView, UnitView,
    Wind,
};

use crate::Battle;
use crate::world::{HUNDREDTHS, Layer, Team, Unit};

#[derive(Clone, Copy)]
pub struct SideEyes<'a> {
    battle: &'a Battle,
    side: Side,
    team: Team,
}

impl Battle {
    /// # Panics
    /// If the side's seat is empty.
    pub fn eyes(&self, side: Side) -> SideEyes<'_> {
        assert!(self.armies.get(side).is_some(), "only a seated side has eyes");
        SideEyes { battle: self, side, team: self.armies.team(side) }
    }

    /// `own` adds what only its owner knows.
    /// Inlining lets a caller's unread fields go uncomputed.
    #[inline(always)]
    pub(crate) fn unit_view(&self, id: Id, unit: &Unit, own: bool) -> UnitView {
        let body = unit.aboard.and_then(|ship| self.things.unit(ship)).unwrap_or(unit);
        let lead =
            || unit.following().and_then(|general| Some(self.things.unit(general)?.order)).filter(|it| it.is_shared());
        UnitView {
            id,
            kind: unit.kind,
            cell: body.cell,
            facing: unit.facing,
            men: unit.health.div_ceil(HUNDREDTHS),
            full_men: self.rules.companies[usize::from(unit.rank)].men,
            rank: unit.rank,
            general: unit.troop.as_ref().map(|troop| troop.general),
            leader: unit.leader,
            conditions: unit.conditions,
            doing: own.then(|| lead().unwrap_or(unit.order).doing(unit.cell)),
            engaged: own && self.clock < unit.engaged_until,
            load: unit.load,
            aboard: unit.aboard.filter(|_| own),
            passengers: if own { unit.passengers.len() as u8 } else { 0 },
        }
    }
}

impl SideEyes<'_> {
    #[inline]
    fn known_near(&self, cell: Cell, radius: u8, except: Option<Team>) -> impl Iterator<Item = UnitView> {
        // An area's side must fit a byte.
        let (cell, radius) = (self.battle.land.terrain.clamp(cell), radius.min(127));
        let near = self.battle.things_near(Layer::Units, cell.into(), radius, except);
        near.filter_map(
            #[inline(always)]
            |(id, thing)| self.view(id, thing.unit()?),
        )
    }

    #[inline(always)]
    fn view(&self, id: Id, unit: &Unit) -> Option<UnitView> {
        let own = id.side == self.side;
        let shown = own || unit.aboard.is_none() && self.battle.sees_unit(self.team, id, unit);
        shown.then(|| {
            let mut view = self.battle.unit_view(id, unit, own);
            view.leader = view.leader.filter(|&leader| own || self.battle.sees(self.team, leader));
            view
        })
    }
}

impl Eyes for SideEyes<'_> {
    #[inline]
    fn rules(&self) -> &Rules {
        &self.battle.rules
    }

    #[inline]
    fn side(&self) -> Side {
        self.side
    }

    fn tick(&self) -> u32 {
        self.battle.tick
    }

    fn seat(&self, side: Side) -> Option<Seat> {
        self.battle.armies.get(side).and_then(|_| self.battle.setup.seats[side.index()])
    }

    #[inline]
    fn is_enemy(&self, side: Side) -> bool {
        self.battle.armies.get(side).is_some() && self.battle.armies.team(side) != self.team
    }

    fn in_play(&self, side: Side) -> bool {
        self.battle.armies.in_play(side)
    }

    fn start(&self, side: Side) -> Option<Cell> {
        self.battle.setup.map.start(side)
    }

    fn map_size(&self) -> (u16, u16) {
        (self.battle.land.terrain.width(), self.battle.land.terrain.height())
    }

    fn stock(&self) -> Stock {
        self.battle.armies[self.side].stock
    }

    fn research(&self, kind: ResearchKind) -> u8 {
        self.battle.armies[self.side].research.get(kind.index()).copied().unwrap_or(0)
    }

    fn slots_used(&self) -> u32 {
        self.battle.slots_used(self.side)
    }

    fn price(&self, goods: Resource) -> Price {
        self.battle.price(self.side, goods)
    }

    fn quote(&self, product: Product) -> Quote {
        self.battle.quote(self.side, product)
    }

    #[inline]
    fn sight(&self, cell: Cell) -> Sight {
        self.battle.sight(self.side, cell)
    }

    #[inline]
    fn terrain(&self, cell: Cell) -> Option<Terrain> {
        self.battle.land.known(self.team, cell)
    }

    fn sources(&self) -> impl Iterator<Item = Source> {
        let found = |source: &&Source| source.area.cells().any(|cell| self.terrain(cell).is_some());
        self.battle.indexes.sources.iter().filter(found).copied()
    }

    fn wind(&self) -> Wind {
        self.battle.wind()
    }

    fn fires(&self) -> impl Iterator<Item = Cell> {
        self.battle.fires().filter(|&cell| self.battle.watches(self.team, cell.into()))
    }

    #[inline]
    fn unit(&self, id: Id) -> Option<UnitView> {
        self.view(id, self.battle.things.unit(id)?)
    }

    #[inline]
    fn own_units(&self) -> impl Iterator<Item = UnitView> {
        self.battle.things.units_of(self.side).map(
            #[inline(always)]
            |(id, unit)| self.battle.unit_view(id, unit, true),
        )
    }

    fn other_units(&self) -> impl Iterator<Item = UnitView> {
        let others = Side::all().filter(|&side| side != self.side);
        others.flat_map(|side| self.battle.things.units_of(side)).filter_map(
            #[inline(always)]
            |(id, unit)| self.view(id, unit),
        )
    }

    fn units_near(&self, cell: Cell, radius: u8) -> impl Iterator<Item = UnitView> {
        self.known_near(cell, radius, None)
    }

    fn enemies_near(&self, cell: Cell, radius: u8) -> impl Iterator<Item = UnitView> {
        self.known_near(cell, radius, Some(self.team))
    }

    fn building(&self, id: Id) -> Option<BuildingView> {
        self.battle.known_building(self.team, id)
    }

    fn own_buildings(&self) -> impl Iterator<Item = BuildingView> {
        self.battle.things.buildings_of(self.side).map(|(id, building)| building.view(id, &self.battle.rules))
    }

    fn other_buildings(&self) -> impl Iterator<Item = BuildingView> {
        self.battle.known_buildings(self.team).filter(|building| building.id.side != self.side)
    }

    fn thing_at(&self, cell: Cell) -> Option<Id> {
        let battle = Some(self.battle).filter(|battle| battle.land.terrain.contains(cell))?;
        (battle.unit_at(cell).filter(|&id| battle.sees(self.team, id)))
            .or_else(|| battle.known_building_at(self.team, cell))
            .or_else(|| battle.plan_in(self.side, cell.into()))
    }

    fn production(&self, building: Id) -> Option<Production> {
        let building = self.battle.things.building(building).filter(|_| building.side == self.side)?;
        let percent = building.queue.first().map_or(0, |job| building.progress.min(job.ticks) * 100 / job.ticks.max(1));
        let queue = building.queue.iter().map(|job| job.product).collect();
        Some(Production { queue, percent: percent as u8, rally: building.rally })
    }

    fn troop(&self, general: Id) -> Option<TroopView> {
        let (view, rules) = (self.unit(general)?, &self.battle.rules);
        let (troop, own) = (self.battle.troop(general)?, general.side == self.side);
        Some(TroopView {
            id: general,
            general: troop.general,
            level: troop.level,
            might: troop.might(rules),
            intellect: troop.intellect(rules),
            formation: troop.formation,
            morale: troop.morale,
            routed: view.conditions.has(Condition::Routed),
            experience: if own { troop.progress(rules) } else { 0 },
            points: if own { troop.points / HUNDREDTHS } else { 0 },
            full_points: troop.full_points(rules),
            members: troop.members.iter().copied().filter(|&id| self.battle.sees(self.team, id)).collect(),
        })
    }

    fn duel(&self) -> Option<Duel> {
        self.battle.duel(self.side)
    }

    fn blow(&self, attacker: Id, target: Option<Id>) -> Option<Blow> {
        let known = attacker.side == self.side && target.is_none_or(|target| self.battle.sees(self.team, target));
        self.battle.blow(self.battle.assault(attacker).filter(|_| known)?, target)
    }

    fn cell_fits(&self, kind: BuildingKind, cell: Cell) -> bool {
        let element = self.battle.rules.buildings.get(kind).map(|building| building.element);
        element.is_some_and(|element| self.battle.ground_fits(self.side, element, cell).is_ok())
            && self.battle.plan_in(self.side, Area::from(cell)).is_none()
    }

    fn site_fits(&self, kind: BuildingKind, origin: Cell) -> Result<(), Refusal> {
        self.battle.site_fits(self.side, kind, origin)
    }

    fn check(&self, command: &Command) -> Result<(), Refusal> {
        self.battle.check(self.side, command)
    }
}
