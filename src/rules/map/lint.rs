//! Finds what would make a well-formed map unplayable.

use crate::{Area, Cause, Cell, Element, Facing, Feature, Grid, Landmark, Map, Rules, SIDES, SLOTS, Terrain};

impl Map {
    /// Each fault, with the index of the feature that it concerns.
    pub fn lint(&self, rules: &Rules) -> Vec<(Option<usize>, Cause)> {
        let seats = self.seats();
        let reached = self.starts().next().map(|first| self.reach(first));
        let mut taken = self.terrain.map(|_| false);
        // Each seat's features, and last the starts.
        let mut counts = [0; SIDES + 1];
        let mut faults = Vec::new();
        for (index, &feature) in self.features.iter().enumerate() {
            let (area, start) = (feature.area(rules), feature.what == Landmark::Start);
            let crowded = match feature.owner() {
                Some(side) if side.index() >= seats.min(SIDES) => true,
                Some(side) => count(&mut counts[side.index()]) > SLOTS,
                None => start && count(&mut counts[SIDES]) > SIDES,
            };
            let cause = if crowded {
                Some(Cause::OutOfRange)
            } else {
                let mut overlaps = || area.cells().any(|cell| std::mem::replace(&mut taken[cell], true));
                let is_cut_off = || start && reached.as_ref().is_some_and(|reached| !reached[feature.cell]);
                (self.ground_fault(feature, rules).or_else(|| overlaps().then_some(Cause::Blocked)))
                    .or_else(|| is_cut_off().then_some(Cause::Unreachable))
            };
            faults.extend(cause.map(|cause| (Some(index), cause)));
        }
        if seats < 2 {
            faults.push((None, Cause::MissingKey));
        }
        faults
    }

    /// Why a feature could not be added, or put in place of the one with an index.
    pub fn fault_of(&self, feature: Feature, replaced: Option<usize>, rules: &Rules) -> Option<Cause> {
        let mut others =
            self.features.iter().enumerate().filter(|&(index, _)| Some(index) != replaced).map(|(_, it)| it);
        let has_room = match feature.owner() {
            Some(side) => {
                side.index() < self.seats() && others.clone().filter(|it| it.owner() == Some(side)).count() < SLOTS
            }
            None => feature.what != Landmark::Start || replaced.is_some() || self.seats() < SIDES,
        };
        let overlaps = others.any(|other| other.area(rules).distance_squared(feature.area(rules)) == 0);
        (!has_room)
            .then_some(Cause::OutOfRange)
            .or(self.ground_fault(feature, rules))
            .or(overlaps.then_some(Cause::Blocked))
    }

    /// The indices of the villages and mines that no start leads to. They do no harm, but can hardly be meant.
    pub fn cut_off_sources(&self) -> Vec<usize> {
        let Some(reached) = self.starts().next().map(|first| self.reach(first)) else { return Vec::new() };
        let is_source = |feature: &Feature| matches!(feature.what, Landmark::Village | Landmark::Mine);
        let is_reached = |feature: &Feature| reached.get(feature.cell) == Some(&true);
        (0..self.features.len())
            .filter(|&index| is_source(&self.features[index]) && !is_reached(&self.features[index]))
            .collect()
    }

    fn ground_fault(&self, feature: Feature, rules: &Rules) -> Option<Cause> {
        let mut ground = feature.room(rules).cells().map(|cell| self.terrain.get(cell));
        match ground.clone().all(|terrain| terrain.is_some()) {
            true => {
                ground.any(|terrain| terrain.is_some_and(|&it| !feature.suits(it, rules))).then_some(Cause::Blocked)
            }
            false => Some(Cause::OffMap),
        }
    }

    /// The cells that can be reached from `from` on foot, by ship or with an axe.
    fn reach(&self, from: Cell) -> Grid<bool> {
        let mut reached = self.terrain.map(|_| false);
        let mut frontier = vec![from];
        while let Some(cell) = frontier.pop() {
            let open =
                self.terrain.get(cell).is_some_and(|terrain| !matches!(terrain, Terrain::Mountain | Terrain::Cliff));
            if open && !std::mem::replace(&mut reached[cell], true) {
                frontier.extend(Facing::ALL.into_iter().step_by(2).map(|facing| cell.step(facing)));
            }
        }
        reached
    }
}

fn count(counter: &mut usize) -> usize {
    *counter += 1;
    *counter
}

impl Feature {
    /// The cells that must suit it. Workers need room around a headquarters.
    pub fn room(self, rules: &Rules) -> Area {
        self.area(rules).grown((self.what == Landmark::Start).into())
    }

    pub fn suits(self, terrain: Terrain, rules: &Rules) -> bool {
        match self.what {
            Landmark::Start | Landmark::Village | Landmark::Mine => terrain.bears(Element::Land),
            Landmark::Building(_, kind) => terrain.bears(rules[kind].element),
            Landmark::Unit(_, kind) => terrain.carries(rules[kind].element()),
            Landmark::General(_, general) => terrain.carries(rules[rules[general].unit].element()),
        }
    }
}
