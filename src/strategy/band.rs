//! Bands: the soldiers or ships that move as one. With a general, a band is his troop.

use rules::{Cell, Doing, Element, Eyes, Id, Object, SLOTS, TROOP_SIZE, UnitView, Verb};
use serde::{Deserialize, Serialize};

use crate::chart::Chart;
use crate::council::Council;

/// Bands this near to each other may merge.
const MERGING: u8 = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Band {
    pub element: Element,
    pub general: Option<Id>,
    /// Without the general.
    pub members: Vec<Id>,
    pub mission: Mission,
    pub centre: Cell,
    pub strength: u32,
    /// Where the enemy is, while it fights him.
    pub contact: Option<Cell>,
    pub march: March,
    pub crossing: Option<Crossing>,
}

/// What the emperor asks of a band.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Mission {
    /// Wait at a post, and take in recruits.
    Guard(Cell),
    Defend(Cell),
    Attack,
    /// Run for home without fighting.
    Retreat,
}

/// How a band's march is going.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct March {
    /// The last order given to the whole band.
    pub order: Option<(Verb, Object)>,
    /// Where it last made headway, and at what second.
    pub headway: (Cell, u32),
    /// The rounds it has lately spent waiting for slower bands.
    pub waited: u8,
    /// The sector that it is searching, and since what second.
    pub search: Option<(Cell, u32)>,
    /// The wall that it is breaking down.
    pub breach: Option<Id>,
}

/// A band's passage over water.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Crossing {
    Waiting,
    Boarding { ship: Id, since: u32 },
    Sailing { ship: Id, since: u32 },
}

impl Band {
    pub fn new(element: Element, centre: Cell, mission: Mission) -> Self {
        let (general, members, march) = (None, Vec::new(), March::default());
        Self { element, general, members, mission, centre, strength: 0, contact: None, march, crossing: None }
    }

    pub fn everyone(&self) -> impl Iterator<Item = Id> {
        self.general.into_iter().chain(self.members.iter().copied())
    }

    pub fn size(&self) -> u32 {
        self.everyone().count() as u32
    }

    pub fn is_home(&self) -> bool {
        matches!(self.mission, Mission::Guard(_) | Mission::Defend(_))
    }

    pub fn ship(&self) -> Option<Id> {
        match self.crossing? {
            Crossing::Waiting => None,
            Crossing::Boarding { ship, .. } | Crossing::Sailing { ship, .. } => Some(ship),
        }
    }

    fn has_room_for(&self, unit: &UnitView) -> bool {
        self.crossing.is_none()
            && if unit.general.is_some() { self.general.is_none() } else { self.members.len() < TROOP_SIZE }
    }

    fn admit(&mut self, unit: &UnitView) {
        match unit.general {
            Some(_) => self.general = Some(unit.id),
            None => self.members.push(unit.id),
        }
        self.march.order = None;
    }
}

/// Strikes off the dead, merges remnants, finds each new soldier a band, and makes troops of the bands with generals.
pub(crate) fn enlist(council: &mut Council<impl Eyes>, chart: &Chart, bands: &mut Vec<Band>) {
    let rules = council.rules;
    let fighters = council.eyes.own_units().filter(|unit| {
        let kind = &rules[unit.kind];
        !kind.is_worker() && kind.weapon.is_some() && kind.berths == 0
    });
    let (mut unplaced, mut leaders) = ([None; SLOTS], [None; SLOTS]);
    for unit in fighters {
        let slot = usize::from(unit.id.slot);
        (unplaced[slot], leaders[slot]) = (Some(unit.id), unit.leader);
    }
    for band in bands.iter_mut() {
        let mut claim = |id: &Id| unplaced[usize::from(id.slot)].take_if(|unit| unit == id).is_some();
        band.general = band.general.filter(&mut claim);
        band.members.retain(claim);
    }
    merge(bands);
    bands.retain(|band| band.size() > 0);
    // Newcomers who have orders, as from a scenario's event, are left to carry them out.
    let is_free = |unit: &UnitView| {
        unit.aboard.is_none()
            && !matches!(unit.doing, Some(Doing::Advancing(_) | Doing::Patrolling(_) | Doing::Holding))
    };
    let mut recruits: Vec<UnitView> =
        unplaced.iter().filter_map(|&id| council.eyes.unit(id?)).filter(is_free).collect();
    recruits.sort_by_key(|unit| unit.general.is_none());
    for unit in recruits {
        let element = rules[unit.kind].element();
        let abroad = element == Element::Land && !chart.reaches(unit.cell) && !unit.cell.within(council.home, 24);
        let suits = |band: &Band| if abroad { band.centre.within(unit.cell, MERGING) } else { band.is_home() };
        let open = bands.iter_mut().filter(|band| band.element == element && band.has_room_for(&unit) && suits(band));
        // A soldier stays with his general, and otherwise goes where there is one.
        let rank = |band: &&mut Band| (band.general.is_some(), band.general == unit.leader, band.members.len());
        if let Some(band) = open.max_by_key(rank) {
            band.admit(&unit);
        } else {
            let mut band =
                Band::new(element, unit.cell, if abroad { Mission::Attack } else { Mission::Guard(unit.cell) });
            band.admit(&unit);
            bands.push(band);
        }
    }
    for band in bands.iter().filter(|band| band.ship().is_none()) {
        let Some(general) = band.general else { continue };
        let loose = |id: &Id| leaders[usize::from(id.slot)] != Some(general);
        if band.members.iter().any(loose) {
            council.order(band.members.iter().copied().filter(loose), Verb::Join, general);
        }
    }
}

/// Moves soldiers who have no general into a nearby band that has one, or that is larger.
fn merge(bands: &mut [Band]) {
    for from in 0..bands.len() {
        for to in 0..bands.len() {
            let Ok([from, to]) = bands.get_disjoint_mut([from, to]) else { continue };
            let alike = from.element == to.element
                && (from.mission == to.mission || from.is_home() && to.is_home())
                && from.crossing.or(to.crossing).is_none()
                && from.centre.within(to.centre, MERGING);
            let room = (TROOP_SIZE - to.members.len()).min(from.members.len());
            if alike && room > 0 && from.general.is_none() && (to.general.is_some() || to.size() >= from.size()) {
                to.members.extend(from.members.drain(..room));
                to.march.order = None;
            }
        }
    }
}
