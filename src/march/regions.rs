//! Connected regions, labelled on runs of open cells rather than on cells, which keeps them small and quick to redo.
//!
//! Since no corner may be cut, cells are connected exactly when straight steps connect them. The values of the labels
//! depend on the order of edits, so they never leave the crate.

use crate::cell::{Area, Cell};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Label(u32);

/// The open cells `first..=last` of a row.
#[derive(Clone, Copy)]
struct Run {
    first: i16,
    last: i16,
    label: Label,
}

#[derive(Clone, Default)]
pub(crate) struct Regions {
    rows: Vec<Vec<Run>>,
    /// Every label in use is below this.
    labels: u32,
}

impl Regions {
    pub fn new(width: i16, height: i16, is_open: impl Fn(Cell) -> bool) -> Self {
        let mut regions = Self { rows: vec![Vec::new(); height as usize], labels: 0 };
        for (y, row) in (0..).zip(&mut regions.rows) {
            for x in (0..width).filter(|&x| is_open(Cell::new(x, y))) {
                match row.last_mut() {
                    Some(run) if run.last + 1 == x => run.last = x,
                    _ => row.push(Run { first: x, last: x, label: Label(0) }),
                }
            }
        }
        regions.relabel();
        regions
    }

    pub fn label(&self, cell: Cell) -> Option<Label> {
        let row = self.rows.get(usize::try_from(cell.y).ok()?)?;
        row.get(row.partition_point(|run| run.last < cell.x)).filter(|run| run.first <= cell.x).map(|run| run.label)
    }

    /// Opens a closed cell, which joins the regions around it.
    pub fn open(&mut self, cell: Cell) {
        let Cell { x, y } = cell;
        let mut label = None;
        for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
            let Some(other) = self.label(Cell::new(x, y)) else { continue };
            let kept = *label.get_or_insert(other);
            if other != kept {
                self.rows.iter_mut().flatten().filter(|run| run.label == other).for_each(|run| run.label = kept);
            }
        }
        let label = label.unwrap_or_else(|| {
            self.labels += 1;
            Label(self.labels - 1)
        });
        let row = &mut self.rows[y as usize];
        let touching = row.partition_point(|run| run.last < x - 1)..row.partition_point(|run| run.first <= x + 1);
        let (first, last) =
            row[touching.clone()].iter().fold((x, x), |(first, last), run| (first.min(run.first), last.max(run.last)));
        row.splice(touching, [Run { first, last, label }]);
    }

    /// Closes an open cell. `around` says which neighbours are open, by heading.
    pub fn close(&mut self, cell: Cell, around: [bool; 8]) {
        let row = &mut self.rows[cell.y as usize];
        let at = row.partition_point(|run| run.last < cell.x);
        let halves = [Run { last: cell.x - 1, ..row[at] }, Run { first: cell.x + 1, ..row[at] }];
        row.splice(at..=at, halves.into_iter().filter(|run| run.first <= run.last));
        // Nothing can have come apart if the open neighbours still reach each other round the cell.
        let arcs = [0, 2, 4, 6].into_iter().filter(|&way| around[way] && !(around[way + 1] && around[(way + 2) % 8]));
        if arcs.count() > 1 {
            self.relabel();
        }
    }

    pub fn nearest(&self, from: Cell, goal: Area) -> Option<Cell> {
        let label = self.label(from)?;
        let Area { min, max } = goal;
        let gap = |at: i16, low: i16, high: i16| u64::from(at.abs_diff(at.max(low).min(high))).pow(2);
        let rank = |cell: Cell| (gap(cell.x, min.x, max.x) + gap(cell.y, min.y, max.y), from.cost_to(cell), cell);
        let mut best = rank(from);
        let mut improve = |y: i16| {
            let within_reach = gap(y, min.y, max.y) <= best.0;
            if within_reach {
                for run in self.rows[y as usize].iter().filter(|run| run.label == label) {
                    best = best.min(rank(Cell::new(from.x.max(min.x).min(max.x).clamp(run.first, run.last), y)));
                }
            }
            within_reach
        };
        let height = self.rows.len() as i16;
        let middle = min.y.clamp(0, height - 1);
        _ = (middle..height).all(&mut improve);
        _ = (0..middle).rev().all(&mut improve);
        Some(best.2)
    }

    /// Labels every run afresh, by union-find over the runs that touch from row to row.
    fn relabel(&mut self) {
        fn root(parents: &[u32], mut label: u32) -> u32 {
            while parents[label as usize] != label {
                label = parents[label as usize];
            }
            label
        }
        let mut parents = Vec::new();
        let mut above: &[Run] = &[];
        for row in &mut self.rows {
            for run in row.iter_mut() {
                above = &above[above.iter().take_while(|other| other.last < run.first).count()..];
                let mut label = parents.len() as u32;
                for other in above.iter().take_while(|other| other.first <= run.last) {
                    let other = root(&parents, other.label.0);
                    if let Some(parent) = parents.get_mut(label.max(other) as usize) {
                        *parent = label.min(other);
                    }
                    label = label.min(other);
                }
                if label == parents.len() as u32 {
                    parents.push(label);
                }
                run.label = Label(label);
            }
            above = row;
        }
        self.rows.iter_mut().flatten().for_each(|run| run.label = Label(root(&parents, run.label.0)));
        self.labels = parents.len() as u32;
    }
}
