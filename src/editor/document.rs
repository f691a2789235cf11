//! A map, with the history that can undo every change to it.

use std::path::PathBuf;

use rules::{Cell, Grid, Map, Terrain};

/// What one step changed. Swapping it with the map undoes the step, and swapping again redoes it.
struct Step {
    cells: Vec<(Cell, Terrain)>,
    /// All but the terrain, if any of that changed.
    rest: Option<Map>,
    /// Names the state of the map that this step leads to.
    state: u64,
}

pub struct Document {
    /// Changes to it become one step at the next [`Self::commit`].
    pub map: Map,
    pub name: String,
    /// Where it was read from or last saved.
    pub file: Option<PathBuf>,
    committed: Map,
    undo: Vec<Step>,
    redo: Vec<Step>,
    steps_made: u64,
    saved_state: Option<u64>,
}

impl Document {
    pub fn new(map: Map, name: String, file: Option<PathBuf>) -> Self {
        let committed = map.clone();
        Self { map, name, file, committed, undo: Vec::new(), redo: Vec::new(), steps_made: 0, saved_state: Some(0) }
    }

    pub fn state(&self) -> u64 {
        self.undo.last().map_or(0, |step| step.state)
    }

    pub fn is_saved(&self) -> bool {
        self.saved_state == Some(self.state())
    }

    pub fn set_saved(&mut self, is_saved: bool) {
        self.saved_state = is_saved.then_some(self.state());
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn commit(&mut self) {
        if self.map == self.committed {
            return;
        }
        let mut old = std::mem::replace(&mut self.committed, self.map.clone());
        let changed = old.terrain.cells().filter(|&cell| old.terrain[cell] != self.map.terrain[cell]);
        let cells = changed.map(|cell| (cell, old.terrain[cell])).collect();
        old.terrain = self.map.terrain.clone();
        let rest = (old != self.map).then(|| Map { terrain: Grid::new(0, 0, Terrain::Grass), ..old });
        self.steps_made += 1;
        self.undo.push(Step { cells, rest, state: self.steps_made });
        self.redo.clear();
    }

    pub fn undo(&mut self) {
        self.commit();
        let undone = self.undo.pop().map(|step| self.swap(step));
        self.redo.extend(undone);
    }

    pub fn redo(&mut self) {
        self.commit();
        let redone = self.redo.pop().map(|step| self.swap(step));
        self.undo.extend(redone);
    }

    fn swap(&mut self, mut step: Step) -> Step {
        for (cell, terrain) in &mut step.cells {
            std::mem::swap(&mut self.map.terrain[*cell], terrain);
        }
        if let Some(rest) = &mut step.rest {
            std::mem::swap(&mut self.map, rest);
            std::mem::swap(&mut self.map.terrain, &mut rest.terrain);
        }
        self.committed.clone_from(&self.map);
        step
    }
}
