//! The fixed slots that hold every unit and building.

use std::num::NonZeroU16;
use std::ops::{Index, IndexMut, Range};

use rules::{Area, Id, SIDES, SLOTS, Setup, Side};
use serde::{Deserialize, Serialize};

use super::{Building, Unit};
use crate::parts::Share;

/// A plain tag is quicker to test than the niche that the compiler would pick.
#[derive(Clone, Serialize, Deserialize)]
#[repr(u8)]
pub(crate) enum Thing {
    Unit(Unit),
    Building(Building),
}

impl Thing {
    #[inline]
    pub fn unit(&self) -> Option<&Unit> {
        if let Self::Unit(unit) = self { Some(unit) } else { None }
    }

    #[inline]
    pub fn building(&self) -> Option<&Building> {
        if let Self::Building(building) = self { Some(building) } else { None }
    }

    /// Spends a tick that needs nothing but the thing itself. False if this one needs more.
    #[inline]
    pub fn coast(&mut self, clock: u32) -> bool {
        match self {
            Self::Unit(unit) => unit.coast(clock),
            Self::Building(building) => building.is_quiet(clock),
        }
    }

    #[inline]
    pub fn area(&self) -> Area {
        match self {
            Self::Unit(unit) => unit.area(),
            Self::Building(building) => building.area,
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Slot {
    generation: u16,
    thing: Option<Thing>,
}

/// A filled slot, in the two bytes that a cell can spare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handle(NonZeroU16);

impl From<Id> for Handle {
    #[inline]
    fn from(id: Id) -> Self {
        Self(NonZeroU16::MIN.saturating_add(u16::from_be_bytes([id.side.0, id.slot])))
    }
}

/// Indexing gives a unit that is known to exist.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Things {
    /// By side. A row is allocated once, and is as long as the most slots that its side has filled.
    rows: Vec<Vec<Slot>>,
    /// By side, the slots that hold buildings, in order.
    #[serde(skip)]
    built: [Vec<u8>; SIDES],
    #[serde(skip)]
    filled: [u32; SIDES],
}

impl Things {
    pub fn new(setup: &Setup) -> Self {
        let sides = setup.sides().last().map_or(0, |(side, _)| side.index() + 1);
        let rows = (0..sides).map(|_| Vec::with_capacity(SLOTS)).collect();
        Self { rows, built: Default::default(), filled: [0; SIDES] }
    }

    /// Whether stored slots are those of the seats.
    pub fn fit(&self, setup: &Setup) -> bool {
        let room = |side| if setup.seat(side).is_some() { SLOTS } else { 0 };
        self.rows.len() == Self::new(setup).rows.len()
            && Side::all().zip(&self.rows).all(|(it, row)| row.len() <= room(it))
    }

    /// Counts things that have just been read, and lists their buildings.
    pub fn take_stock(&mut self) {
        for side in Side::all() {
            let slots = self.of(side).filter(|(_, thing)| thing.building().is_some()).map(|(id, _)| id.slot);
            self.built[side.index()] = slots.collect();
            self.filled[side.index()] = self.of(side).count() as u32;
        }
    }

    /// Some of each side's slots, since sides differ in size.
    pub fn part(&self, share: Share) -> impl Serialize {
        let Self { rows, built: _, filled: _ } = self;
        rows.iter().map(|row| share.of(row)).collect::<Vec<_>>()
    }

    pub fn sides(&self) -> u8 {
        self.rows.len() as u8
    }

    pub fn slots_of(&self, side: Side) -> u8 {
        self.rows.get(side.index()).map_or(0, Vec::len) as u8
    }

    /// The slots of a side that are filled.
    pub fn count(&self, side: Side) -> u32 {
        self.filled.get(side.index()).copied().unwrap_or(0)
    }

    /// `None` if the side's slots are full.
    pub fn insert(&mut self, side: Side, thing: Thing) -> Option<Id> {
        let row = self.rows.get_mut(side.index())?;
        let index = row.iter().position(|slot| slot.thing.is_none()).unwrap_or(row.len());
        if index == SLOTS {
            return None;
        } else if index == row.len() {
            row.push(Slot::default());
        }
        if matches!(thing, Thing::Building(_)) {
            self.built[side.index()].push(index as u8);
            self.built[side.index()].sort_unstable();
        }
        self.filled[side.index()] += 1;
        let generation = row[index].generation.wrapping_add(1);
        row[index] = Slot { generation, thing: Some(thing) };
        Some(Id { side, slot: index as u8, generation })
    }

    pub fn remove(&mut self, id: Id) -> Option<Thing> {
        let thing = self.slot_mut(id)?.thing.take()?;
        self.built[id.side.index()].retain(|&slot| slot != id.slot);
        self.filled[id.side.index()] -= 1;
        Some(thing)
    }

    #[inline]
    pub fn occupant(&self, side: Side, slot: u8) -> Option<(Id, &Thing)> {
        let Slot { generation, thing } = &self.rows[side.index()][usize::from(slot)];
        Some((Id { side, slot, generation: *generation }, thing.as_ref()?))
    }

    /// The first in some of a side's slots that passes a test, which may change it.
    #[inline]
    pub fn find_mut(
        &mut self,
        side: Side,
        slots: Range<u8>,
        mut test: impl FnMut(&mut Thing) -> bool,
    ) -> Option<(Id, &Thing)> {
        let row = &mut self.rows[side.index()][slots.start.into()..slots.end.into()];
        let found = row.iter_mut().position(|slot| slot.thing.as_mut().is_some_and(&mut test))?;
        self.occupant(side, slots.start + found as u8)
    }

    #[inline]
    pub fn held_by(&self, handle: Handle) -> Option<(Id, &Thing)> {
        let [side, slot] = (handle.0.get() - 1).to_be_bytes();
        self.occupant(Side(side), slot)
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&Thing> {
        let slot = self.rows.get(id.side.index())?.get(usize::from(id.slot))?;
        slot.thing.as_ref().filter(|_| slot.generation == id.generation)
    }

    #[inline]
    pub fn unit(&self, id: Id) -> Option<&Unit> {
        self.get(id)?.unit()
    }

    #[inline]
    pub fn unit_mut(&mut self, id: Id) -> Option<&mut Unit> {
        if let Thing::Unit(unit) = self.slot_mut(id)?.thing.as_mut()? { Some(unit) } else { None }
    }

    #[inline]
    pub fn building(&self, id: Id) -> Option<&Building> {
        self.get(id)?.building()
    }

    #[inline]
    pub fn building_mut(&mut self, id: Id) -> Option<&mut Building> {
        if let Thing::Building(building) = self.slot_mut(id)?.thing.as_mut()? { Some(building) } else { None }
    }

    #[inline]
    pub fn area(&self, id: Id) -> Option<Area> {
        self.get(id).map(Thing::area)
    }

    #[inline]
    pub fn of(&self, side: Side) -> impl Iterator<Item = (Id, &Thing)> {
        let row = self.rows.get(side.index()).map_or(&[][..], Vec::as_slice).iter().enumerate();
        row.filter_map(move |(slot, it)| {
            Some((Id { side, slot: slot as u8, generation: it.generation }, it.thing.as_ref()?))
        })
    }

    #[inline]
    pub fn units_of(&self, side: Side) -> impl Iterator<Item = (Id, &Unit)> {
        self.of(side).filter_map(|(id, thing)| Some((id, thing.unit()?)))
    }

    #[inline]
    pub fn buildings_of(&self, side: Side) -> impl Iterator<Item = (Id, &Building)> {
        let slots = self.built.get(side.index()).map_or(&[][..], Vec::as_slice).iter();
        slots.filter_map(move |&slot| self.occupant(side, slot).and_then(|(id, thing)| Some((id, thing.building()?))))
    }

    pub fn units(&self) -> impl Iterator<Item = (Id, &Unit)> {
        Side::all().flat_map(|side| self.units_of(side))
    }

    pub fn buildings(&self) -> impl Iterator<Item = (Id, &Building)> {
        Side::all().flat_map(|side| self.buildings_of(side))
    }

    /// Leaves the display no movement to interpolate.
    pub fn stand_still(&mut self) {
        for slot in self.rows.iter_mut().flatten() {
            if let Some(Thing::Unit(unit)) = &mut slot.thing {
                unit.was = unit.at;
            }
        }
    }

    #[inline]
    fn slot_mut(&mut self, id: Id) -> Option<&mut Slot> {
        let slot = self.rows.get_mut(id.side.index())?.get_mut(usize::from(id.slot))?;
        (slot.generation == id.generation).then_some(slot)
    }
}

impl Index<Id> for Things {
    type Output = Unit;

    #[inline]
    fn index(&self, id: Id) -> &Unit {
        self.unit(id).expect("the unit exists")
    }
}

impl IndexMut<Id> for Things {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Unit {
        self.unit_mut(id).expect("the unit exists")
    }
}
