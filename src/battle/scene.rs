//! What the display reads. A `viewer` of `None` sees everything.

use std::sync::Arc;

use rules::{
    BuildingView, Cell, Duel, DuelPhase, Grid, Id, Outcome, Point, Resource, Rules, Setup, Side, Sight, Source, Stage,
    Tally, Terrain, UnitView, Wind,
};

use crate::task::Order;
use crate::world::{Act, Layer, Unit};
use crate::{Battle, Flight};

/// The ticks that one stroke of an axe or hammer takes.
const STROKE: u16 = 16;

/// A unit as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    pub view: UnitView,
    /// The ground under its middle, now and a tick ago.
    pub at: Point,
    pub was: Point,
    pub pose: Pose,
    /// How far through the pose's cycle it is, in 256ths. A blow lands at 128.
    pub phase: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    Stand,
    Walk,
    Attack,
    Work,
    Chop,
    Hoe,
    Carry(Resource),
}

/// What is left where a tree stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remains {
    Stump,
    Burnt,
}

impl Battle {
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn in_play(&self, side: Side) -> bool {
        self.armies.in_play(side)
    }

    pub fn tally(&self, side: Side) -> Tally {
        self.armies.get(side).map_or_else(Tally::default, |army| army.tally)
    }

    pub fn wind(&self) -> Wind {
        let coming = self.weather.coming.map(|way| (way, self.weather.due - self.clock));
        Wind { toward: self.weather.toward, coming }
    }

    /// A side's challenge or duel, without the opponent's pick for a round not yet fought.
    pub fn duel(&self, side: Side) -> Option<Duel> {
        let (index, part) = self.duel_of(side)?;
        let mut duel = self.duels[index];
        if duel.phase == DuelPhase::Choosing {
            duel.duellists[1 - part].stance = None;
        }
        Some(duel)
    }

    /// As it truly is. [`rules::Eyes::terrain`] gives it as last seen.
    pub fn terrain(&self) -> &Grid<Terrain> {
        &self.land.terrain
    }

    pub fn remains(&self, cell: Cell) -> Option<Remains> {
        match (self.setup.map.terrain.get(cell)?, self.land.terrain[cell]) {
            (Terrain::Forest, Terrain::Grass) => Some(Remains::Stump),
            (Terrain::Forest, Terrain::Dirt) => Some(Remains::Burnt),
            _ => None,
        }
    }

    pub fn sources(&self) -> impl Iterator<Item = Source> {
        self.indexes.sources.iter().copied()
    }

    #[inline]
    pub fn sight(&self, side: Side, cell: Cell) -> Sight {
        let team = self.armies.team(side).bit();
        match self.land.lore.get(cell) {
            Some(_) if self.indexes.shroud.watchers(cell) & team != 0 => Sight::Seen,
            Some(lore) if lore.explored & team != 0 => Sight::Explored,
            _ => Sight::Unexplored,
        }
    }

    /// The units on the map, without passengers.
    pub fn figures(&self, viewer: Option<Side>) -> impl Iterator<Item = Figure> {
        self.figures_at(viewer, |_| true)
    }

    /// Those of them whose places are wanted, at little cost for the rest.
    pub fn figures_at(&self, viewer: Option<Side>, is_wanted: impl Fn(Point) -> bool) -> impl Iterator<Item = Figure> {
        let team = viewer.map(|side| self.armies.team(side));
        let shown = move |&(id, unit): &(Id, &Unit)| {
            is_wanted(unit.at) && unit.aboard.is_none() && team.is_none_or(|it| self.sees_unit(it, id, unit))
        };
        self.things.units().filter(shown).map(move |(id, unit)| {
            let (pose, phase) = self.pose(id, unit);
            let view = self.unit_view(id, unit, viewer.is_none_or(|side| side == id.side));
            Figure { view, at: unit.at, was: unit.was, pose, phase }
        })
    }

    /// The buildings as the viewer knows them.
    pub fn buildings(&self, viewer: Option<Side>) -> impl Iterator<Item = BuildingView> {
        let seated = viewer.filter(|&side| self.armies.get(side).is_some());
        let known = seated.map(|side| self.known_buildings(self.armies.team(side)));
        let laid_out = self.things.buildings().filter(|(_, building)| building.stage != Stage::Planned);
        let all = viewer.is_none().then(|| laid_out.map(|(id, building)| building.view(id, &self.rules)));
        known.into_iter().flatten().chain(all.into_iter().flatten())
    }

    /// Where a unit's orders will take it in turn, if it has several or patrols.
    pub fn waypoints(&self, id: Id) -> impl Iterator<Item = Cell> {
        let has_way = |unit: &&Unit| !unit.later.is_empty() || matches!(unit.order, Order::Patrol { .. });
        let orders =
            self.things.unit(id).filter(has_way).into_iter().flat_map(|it| [&it.order].into_iter().chain(&it.later));
        let places = orders.flat_map(|order| match *order {
            Order::Patrol { to, back } => [Some(to), Some(back)],
            Order::Move(to) | Order::Advance(to) | Order::Attack(_, to) | Order::Unload(to) | Order::Cast(_, to) => {
                [Some(to), None]
            }
            Order::Gather(harvest) => [Some(harvest.source.middle()), None],
            Order::Build(site) => [self.things.area(site).map(|area| area.middle()), None],
            _ => [None; 2],
        });
        places.flatten()
    }

    /// Whether one of a gate's team is in it or beside it.
    pub fn gate_open(&self, gate: Id) -> bool {
        let passing = |area| self.near(Layer::Units, area, 1, None).any(|id| self.armies.allied(id.side, gate.side));
        self.things.area(gate).is_some_and(passing)
    }

    pub fn missiles(&self) -> impl Iterator<Item = Flight> {
        self.flights.iter().copied()
    }

    /// The burning trees and patches of ground. Buildings and ships say for themselves whether they burn.
    pub fn fires(&self) -> impl Iterator<Item = Cell> {
        self.flames.iter().map(|flame| flame.cell)
    }

    /// The units of all sides, passengers included.
    pub fn unit_count(&self) -> u32 {
        self.things.units().count() as u32
    }

    fn pose(&self, id: Id, unit: &Unit) -> (Pose, u8) {
        let cycle = |ticks: u16, length: u16| (ticks % length * 256 / length) as u8;
        let stroke = cycle((self.clock + 5 * u32::from(id.slot)) as u16, STROKE);
        match (unit.act, unit.order) {
            _ if unit.at != unit.was => (unit.load.map_or(Pose::Walk, |(load, _)| Pose::Carry(load)), unit.gait),
            (Act::Swing { elapsed, length, .. }, _) => (Pose::Attack, cycle(elapsed.into(), length.into())),
            (_, Order::Duel) => (Pose::Attack, stroke),
            (Act::Work(_), order) => {
                let pose = match order {
                    Order::Gather(harvest) if harvest.resource == Resource::Wood => Pose::Chop,
                    Order::Gather(harvest) if harvest.resource == Resource::Food => Pose::Hoe,
                    _ => Pose::Work,
                };
                (pose, stroke)
            }
            _ => (Pose::Stand, 0),
        }
    }
}
