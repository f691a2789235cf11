//! Painting terrain.

use std::collections::BTreeSet;

use rules::{Area, Cell, Facing, Map, Rules, Terrain};

/// The cells under a round brush. Size 1 is one cell.
pub fn disc(centre: Cell, size: u8) -> impl Iterator<Item = Cell> {
    Area::around(centre, size - 1).cells().filter(move |cell| cell.within(centre, size - 1))
}

/// The cells from one to another, each sharing an edge with the last, so that a quick stroke leaves no gap.
pub fn stroke(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let way = to - from;
    std::iter::successors(Some(from), move |&cell| {
        let left = to - cell;
        let shares_left =
            [(left.x, way.y), (left.y, way.x)].map(|(left, other)| (i32::from(left) * i32::from(other)).abs());
        let along_x = left.y == 0 || shares_left[0] > shares_left[1];
        (cell != to).then(|| cell + if along_x { Cell::new(left.x.signum(), 0) } else { Cell::new(0, left.y.signum()) })
    })
}

/// The cells of one terrain that are joined to a cell by their edges.
pub fn patch(map: &Map, seed: Cell) -> Vec<Cell> {
    let mut unvisited = map.terrain.map(|terrain| Some(terrain) == map.terrain.get(seed));
    let (mut frontier, mut cells) = (vec![seed], Vec::new());
    while let Some(cell) = frontier.pop() {
        if unvisited.get_mut(cell).is_some_and(std::mem::take) {
            cells.push(cell);
            frontier.extend(Facing::ALL.into_iter().step_by(2).map(|facing| cell.step(facing)));
        }
    }
    cells
}

/// Water gets a shore of sand, and a road across it is a bridge. Nothing that stands is left on unfit ground.
pub fn paint(map: &mut Map, rules: &Rules, cells: &[Cell], terrain: Terrain) {
    let unfit = map.features.iter().filter(|feature| !feature.suits(terrain, rules));
    let spared: BTreeSet<Cell> = unfit.flat_map(|it| it.room(rules).cells()).collect();
    for &cell in cells.iter().filter(|cell| !spared.contains(cell)) {
        let Some(here) = map.terrain.get_mut(cell) else { continue };
        let is_wet = matches!(here, Terrain::Water | Terrain::Bridge);
        *here = if terrain == Terrain::Road && is_wet { Terrain::Bridge } else { terrain };
    }
    if terrain == Terrain::Water {
        for &cell in cells {
            let is_flooded = map.terrain.get(cell) == Some(&Terrain::Water);
            for neighbour in cell.neighbours().into_iter().filter(|_| is_flooded) {
                if let Some(shore @ (Terrain::Grass | Terrain::Dirt)) = map.terrain.get_mut(neighbour) {
                    *shore = Terrain::Sand;
                }
            }
        }
    }
}
