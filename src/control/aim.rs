//! An order that has been chosen, and waits for a place or a target.

use rules::{BuildingKind, Cell, Rules, Verb};

const LONGEST_WALL: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    pub verb: Verb,
    /// Where the drag of a wall began.
    pub from: Option<Cell>,
}

impl Aim {
    pub fn building(self) -> Option<BuildingKind> {
        if let Verb::Build(kind) = self.verb { Some(kind) } else { None }
    }

    /// Whether it is laid by dragging a line.
    pub fn is_dragged(self, rules: &Rules) -> bool {
        self.building().is_some_and(|kind| rules[kind].rampart && !rules[kind].gate)
    }

    /// The cells that it would take with the pointer at `to`. A wall runs the longer way first, then turns once.
    pub fn sites(self, to: Cell) -> impl Iterator<Item = Cell> {
        let from = self.from.unwrap_or(to);
        let runs_along_x = (to.x - from.x).abs() >= (to.y - from.y).abs();
        let next = move |&Cell { x, y }: &Cell| match ((to.x - x).signum(), (to.y - y).signum()) {
            (0, 0) => None,
            (step_x, step_y) if step_y == 0 || (runs_along_x && step_x != 0) => Some(Cell::new(x + step_x, y)),
            (_, step_y) => Some(Cell::new(x, y + step_y)),
        };
        std::iter::successors(Some(from), next).take(LONGEST_WALL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dragged_wall_has_no_diagonal_gap() {
        let aim = Aim { verb: Verb::Move, from: Some(Cell::new(5, 5)) };
        let sites: Vec<_> = aim.sites(Cell::new(4, 7)).map(|cell| (cell.x, cell.y)).collect();
        assert_eq!(sites, [(5, 5), (5, 6), (5, 7), (4, 7)]);
    }
}
