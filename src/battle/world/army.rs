//! What a side has besides its units and buildings.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use rules::{Bonus, BuildingView, Cell, Class, GeneralKind, Id, LordKind, Rules, SIDES, Setup, Side, Stock, Tally};
use serde::{Deserialize, Serialize};

use crate::parts::Share;

/// A team, numbered by its lowest seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Team(pub u8);

impl Team {
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its bit in a set of teams.
    #[inline]
    pub fn bit(self) -> u8 {
        1 << self.0
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Army {
    pub lord: LordKind,
    pub in_play: bool,
    /// It has had a vital building, and so must keep one.
    pub settled: bool,
    pub exposed: bool,
    pub stock: Stock,
    /// The market's middle price for a lot of each of the goods.
    pub prices: Stock,
    /// The level of each kind of research.
    pub research: Vec<u8>,
    /// What that research gives to each class.
    pub bonuses: [Bonus; Class::Building as usize + 1],
    /// The generals who have fallen.
    pub wounded: BTreeMap<GeneralKind, Convalescent>,
    /// Other teams' buildings as last seen. A team's memory is kept by its lowest seat.
    pub remembered: BTreeMap<Id, BuildingView>,
    /// Where alarms were lately raised, and until when each keeps its neighbourhood quiet.
    pub alarms: Vec<(Cell, u32)>,
    pub tally: Tally,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Convalescent {
    pub experience: u32,
    pub fit_at: u32,
}

/// Indexing gives the army of a side that is known to be seated.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Armies {
    teams: [Team; SIDES],
    armies: Box<[Option<Army>; SIDES]>,
}

impl Armies {
    pub fn new(rules: &Rules, setup: &Setup) -> Self {
        let mut teams = std::array::from_fn(|seat| Team(seat as u8));
        let mut armies = Box::new([const { None }; SIDES]);
        for (side, seat) in setup.sides() {
            let first = setup.sides().find(|(_, other)| other.team == seat.team).map_or(side, |(first, _)| first);
            teams[side.index()] = Team(first.0);
            armies[side.index()] = Some(Army {
                lord: seat.lord,
                in_play: true,
                settled: false,
                exposed: false,
                stock: rules.muster(setup.opening_of(side)).stock,
                prices: rules.economy.prices,
                research: vec![0; rules.research.kinds().len()],
                bonuses: Default::default(),
                wounded: BTreeMap::new(),
                remembered: BTreeMap::new(),
                alarms: Vec::new(),
                tally: Tally::default(),
            });
        }
        Self { teams, armies }
    }

    /// Whether stored armies are those of the seats, under the rules.
    pub fn fit(&self, rules: &Rules, setup: &Setup) -> bool {
        let fresh = Self::new(rules, setup);
        let shape = |army: &Option<Army>| army.as_ref().map(|army| (army.lord, army.research.len()));
        self.teams == fresh.teams && self.armies.iter().map(shape).eq(fresh.armies.iter().map(shape))
    }

    pub fn part(&self, share: Share) -> impl Serialize {
        let Self { teams, armies } = self;
        (teams, share.of(&armies[..]))
    }

    #[inline]
    pub fn get(&self, side: Side) -> Option<&Army> {
        self.armies.get(side.index())?.as_ref()
    }

    pub fn in_play(&self, side: Side) -> bool {
        self.get(side).is_some_and(|army| army.in_play)
    }

    #[inline]
    pub fn team(&self, side: Side) -> Team {
        self.teams[side.index() % SIDES]
    }

    #[inline]
    pub fn allied(&self, one: Side, other: Side) -> bool {
        self.team(one) == self.team(other)
    }

    /// The teams that were seated at the start.
    pub fn teams(&self) -> impl Iterator<Item = Team> + use<> {
        let seated = Side::all().filter(|&side| self.get(side).is_some());
        let bits = seated.fold(0, |bits, side| bits | self.team(side).bit());
        (0..SIDES as u8).map(Team).filter(move |team| bits & team.bit() != 0)
    }
}

impl Army {
    /// The cost is known to be covered.
    pub fn pay(&mut self, cost: Stock) {
        self.stock = Stock::from_fn(|resource| self.stock[resource] - cost[resource]);
    }

    /// The headquarters' level.
    pub fn level(&self, rules: &Rules) -> u8 {
        self.research[rules.roles.advancement.index()]
    }
}

impl Index<Side> for Armies {
    type Output = Army;

    #[inline]
    fn index(&self, side: Side) -> &Army {
        self.get(side).expect("the side is seated")
    }
}

impl IndexMut<Side> for Armies {
    fn index_mut(&mut self, side: Side) -> &mut Army {
        self.armies[side.index()].as_mut().expect("the side is seated")
    }
}
