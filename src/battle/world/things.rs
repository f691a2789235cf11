//! The fixed slots that hold every unit and building.

use std::num::NonZeroU16;
use std::ops::{Index, IndexMut};

use rules::{Area, Id, SIDES, SLOTS, Setup, Side};
use serde::{Deserialize, Serialize};

use super::{Building, Unit};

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
}

impl Things {
    pub fn new(setup: &Setup) -> Self {
        let sides = setup.sides().last().map_or(0, |(side, _)| side.index() + 1);
        Self { rows: (0..sides).map(|_| Vec::with_capacity(SLOTS)).collect(), built: Default::default() }
    }

    /// Whether stored slots are those of the seats.
    pub fn fit(&self, setup: &Setup) -> bool {
        let room = |side| if setup.seat(side).is_some() { SLOTS } else { 0 };
        self.rows.len() == Self::new(setup).rows.len()
            && Side::all().zip(&self.rows).all(|(it, row)| row.len() <= room(it))
    }

    /// Lists the buildings of things that have just been read.
    pub fn find_buildings(&mut self) {
        for side in Side::all() {
            let slots = self.of(side).filter(|(_, thing)| thing.building().is_some()).map(|(id, _)| id.slot);
            self.built[side.index()] = slots.collect();
        }
    }

    pub fn sides(&self) -> u8 {
        self.rows.len() as u8
    }

    pub fn slots_of(&self, side: Side) -> u8 {
        self.rows.get(side.index()).map_or(0, Vec::len) as u8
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
        let generation = row[index].generation.wrapping_add(1);
        row[index] = Slot { generation, thing: Some(thing) };
        Some(Id { side, slot: index as u8, generation })
    }

    pub fn remove(&mut self, id: Id) -> Option<Thing> {
        let thing = self.slot_mut(id)?.thing.take();
        self.built[id.side.index()].retain(|&slot| slot != id.slot);
        thing
    }

    #[inline]
    pub fn occupant(&self, side: Side, slot: u8) -> Option<(Id, &Thing)> {
        let Slot { generation, thing } = &self.rows[side.index()][usize::from(slot)];
        Some((Id { side, slot, generation: *generation }, thing.as_ref()?))
    }

    #[inline]
    pub fn occupant_mut(&mut self, side: Side, slot: u8) -> Option<(Id, &mut Thing)> {
        let Slot { generation, thing } = &mut self.rows[side.index()][usize::from(slot)];
        Some((Id { side, slot, generation: *generation }, thing.as_mut()?))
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
