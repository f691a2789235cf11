//! Who is selected, and who comes first when a box holds several sorts.

use engine::Modifiers;
use rules::{BuildingView, Class, Eyes, Id, UnitView};

/// Which sort a mixed box selects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precedence {
    /// Loose workers, loose ships, loose soldiers, generals, troop members, buildings.
    Classic,
    /// All soldiers and generals together, then ships, workers and buildings.
    ArmyFirst,
}

impl Precedence {
    /// Lower comes first.
    fn of(self, eyes: &impl Eyes, id: Id) -> u8 {
        let Some(unit) = eyes.unit(id) else { return 5 };
        match (self, eyes.rules()[unit.kind].class) {
            (Self::Classic, Class::Worker) => 0,
            (_, Class::Ship) => 1,
            (Self::ArmyFirst, Class::Worker) => 2,
            (Self::ArmyFirst, _) => 0,
            _ if unit.general.is_some() => 3,
            _ if unit.leader.is_some() => 4,
            _ => 2,
        }
    }
}

/// Own units, or own buildings, or one thing of another side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection(Vec<Id>);

impl Selection {
    pub fn of(eyes: &impl Eyes, ids: impl IntoIterator<Item = Id>) -> Self {
        let mut selection = Self::default();
        selection.add(eyes, ids);
        selection
    }

    pub fn ids(&self) -> &[Id] {
        &self.0
    }

    /// With the members of each selected general's troop.
    pub fn with_followers(&self, eyes: &impl Eyes) -> Vec<Id> {
        let followers = self.0.iter().filter_map(|&id| eyes.troop(id)).flat_map(|troop| troop.members);
        self.0.iter().copied().chain(followers).collect()
    }

    pub fn own_units<'a>(&'a self, eyes: &'a impl Eyes) -> impl Iterator<Item = UnitView> + 'a {
        self.0.iter().filter(|id| id.side == eyes.side()).filter_map(|&id| eyes.unit(id))
    }

    pub fn own_buildings<'a>(&'a self, eyes: &'a impl Eyes) -> impl Iterator<Item = BuildingView> + 'a {
        self.0.iter().filter(|id| id.side == eyes.side()).filter_map(|&id| eyes.building(id))
    }

    /// Drops the dead, the unseen, passengers, and members whose general stands for them.
    pub fn prune(&mut self, eyes: &impl Eyes) {
        let all = self.0.clone();
        self.0.retain(|&id| match eyes.unit(id) {
            Some(unit) => unit.aboard.is_none() && !unit.leader.is_some_and(|leader| all.contains(&leader)),
            None => eyes.building(id).is_some(),
        });
    }

    /// What cannot stand beside the newcomers gives way to them.
    pub(crate) fn add(&mut self, eyes: &impl Eyes, ids: impl IntoIterator<Item = Id>) {
        let sort = |id: Id| (id.side == eyes.side()).then(|| eyes.building(id).map(|building| building.kind));
        // A passenger stands for his ship.
        for id in ids.into_iter().map(|id| eyes.unit(id).and_then(|unit| unit.aboard).unwrap_or(id)) {
            if self.0.first().is_some_and(|&first| sort(id).is_none() || sort(first) != sort(id)) {
                self.0.clear();
            }
            if !self.0.contains(&id) {
                self.0.push(id);
            }
        }
        self.prune(eyes);
    }

    pub(crate) fn click(&mut self, eyes: &impl Eyes, id: Id, modifiers: Modifiers) {
        let id = eyes.unit(id).and_then(|unit| unit.leader).filter(|_| modifiers.ctrl).unwrap_or(id);
        match self.0.iter().position(|&selected| selected == id) {
            Some(index) if modifiers.shift => _ = self.0.remove(index),
            _ => self.take(eyes, [id], modifiers),
        }
    }

    /// Takes the own things of the foremost sort. A box that holds none changes nothing.
    pub(crate) fn enclose(&mut self, eyes: &impl Eyes, mut ids: Vec<Id>, precedence: Precedence, modifiers: Modifiers) {
        ids.retain(|id| id.side == eyes.side());
        if let Some(foremost) = ids.iter().map(|&id| precedence.of(eyes, id)).min() {
            ids.retain(|&id| precedence.of(eyes, id) == foremost);
            self.take(eyes, ids, modifiers);
        }
    }

    /// Takes everything among `ids` that is of one side and kind with `like`.
    pub(crate) fn take_alike(&mut self, eyes: &impl Eyes, like: Id, mut ids: Vec<Id>, modifiers: Modifiers) {
        let kind =
            |id: Id| (id.side, eyes.unit(id).map(|unit| unit.kind), eyes.building(id).map(|building| building.kind));
        ids.retain(|&id| kind(id) == kind(like));
        self.take(eyes, ids.into_iter().chain([like]), modifiers);
    }

    fn take(&mut self, eyes: &impl Eyes, ids: impl IntoIterator<Item = Id>, modifiers: Modifiers) {
        if !modifiers.shift {
            self.0.clear();
        }
        self.add(eyes, ids);
    }
}
