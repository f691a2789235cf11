//! Finds what would make a well-formed map unplayable.

use crate::{Cause, Cell, Element, Facing, Feature, Grid, Landmark, Map, Rules, SIDES, SLOTS, Terrain};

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
            // Workers need room around the headquarters.
            let room = area.grown(start.into());
            let cause = if crowded {
                Some(Cause::OutOfRange)
            } else if !room.cells().all(|cell| self.terrain.contains(cell)) {
                Some(Cause::OffMap)
            } else if !room.cells().all(|cell| suits(feature, self.terrain[cell], rules))
                || area.cells().any(|cell| std::mem::replace(&mut taken[cell], true))
            {
                Some(Cause::Blocked)
            } else {
                reached.as_ref().filter(|reached| start && !reached[feature.cell]).map(|_| Cause::Unreachable)
            };
            faults.extend(cause.map(|cause| (Some(index), cause)));
        }
        if seats < 2 {
            faults.push((None, Cause::MissingKey));
        }
        faults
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

fn suits(feature: Feature, terrain: Terrain, rules: &Rules) -> bool {
    match feature.what {
        Landmark::Start | Landmark::Village | Landmark::Mine => terrain.bears(Element::Land),
        Landmark::Building(_, kind) => terrain.bears(rules[kind].element),
        Landmark::Unit(_, kind) => terrain.carries(rules[kind].element()),
        Landmark::General(_, general) => terrain.carries(rules[rules[general].unit].element()),
    }
}
