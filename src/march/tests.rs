//! The search against a plain Dijkstra, on random grids and after random edits.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::cell::Heading;
use crate::{Area, Cell, Grid, Search};

fn can_step(grid: &Grid, from: Cell, to: Cell) -> bool {
    [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)].iter().all(|&cell| grid.is_open(cell))
}

fn dijkstra(grid: &Grid, from: Cell) -> BTreeMap<Cell, u32> {
    let mut costs = BTreeMap::new();
    let mut open = BinaryHeap::from([Reverse((0, from))]);
    while let Some(Reverse((cost, cell))) = open.pop() {
        if *costs.entry(cell).or_insert(u32::MAX) > cost {
            costs.insert(cell, cost);
            let steps = Heading::ALL.map(|heading| cell.ahead(heading, 1));
            let steps = steps.into_iter().filter(|&next| can_step(grid, cell, next));
            open.extend(steps.map(|next| Reverse((cost + cell.cost_to(next), next))));
        }
    }
    costs
}

/// Walks a route, and returns where it ends and what it cost.
fn walk(grid: &Grid, mut at: Cell, waypoints: &[Cell]) -> (Cell, u32) {
    let mut cost = 0;
    for &waypoint in waypoints {
        let heading = Heading::between(at, waypoint);
        while at != waypoint {
            let next = at.step_toward(waypoint);
            assert!(can_step(grid, at, next) && next == at.ahead(heading, 1), "bad step from {at:?} to {next:?}");
            (at, cost) = (next, cost + at.cost_to(next));
        }
    }
    (at, cost)
}

fn area() -> impl Strategy<Value = Area> {
    (-2..90i16, -2..30i16, 0..4i16, 0..4i16)
        .prop_map(|(x, y, across, down)| Area { min: Cell::new(x, y), max: Cell::new(x + across, y + down) })
}

fn cells(area: Area) -> impl Iterator<Item = Cell> {
    (area.min.y..=area.max.y).flat_map(move |y| (area.min.x..=area.max.x).map(move |x| Cell::new(x, y)))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(208), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn edited_grids_give_the_shortest_paths_and_match_fresh_ones(
        (width, height, upright) in (1..90u16, 1..30u16, any::<bool>()),
        edits in prop::collection::vec((area(), prop::bool::weighted(0.25)), 0..300),
        starts in prop::collection::vec(area(), 3),
        goals in prop::collection::vec(area(), 20),
    ) {
        let place = |cell: Cell| if upright { Cell::new(cell.y, cell.x) } else { cell };
        let (width, height) = if upright { (height, width) } else { (width, height) };
        let mut grid = Grid::new(width, height, |_| true);
        for (area, open) in edits {
            cells(area).for_each(|cell| grid.set_open(place(cell), open));
        }
        let fresh = Grid::new(width, height, |cell| grid.is_open(cell));
        let mut search = Search::default();
        for from in starts.iter().map(|area| place(area.min)) {
            if !grid.is_open(from) {
                prop_assert_eq!(search.route(&grid, from, from), None);
                continue;
            }
            let costs = dijkstra(&grid, from);
            for goal in goals.iter().map(|goal| Area { min: place(goal.min), max: place(goal.max) }) {
                let gap = |at: &Cell| cells(goal).map(|to| (to.x - at.x).pow(2) + (to.y - at.y).pow(2)).min();
                let route = search.route(&grid, from, goal).unwrap();
                let (end, cost) = walk(&grid, from, route.waypoints);
                prop_assert_eq!((cost, route.cost), (costs[&end], costs[&end]));
                prop_assert_eq!(Some(gap(&end)), costs.keys().map(gap).min());
                prop_assert_eq!(grid.connected(from, goal.min), costs.contains_key(&goal.min));
                let mut other = Search::default();
                prop_assert_eq!(Some(route), other.route(&fresh, from, goal));
            }
        }
    }
}

#[test]
fn a_diagonal_longer_than_a_word_is_followed_to_a_far_door() {
    let grid = Grid::new(200, 200, |cell| cell.x != 180 || cell.y == 150);
    let (from, to) = (Cell::new(0, 0), Cell::new(199, 0));
    assert_eq!(Search::default().route(&grid, from, to).unwrap().cost, dijkstra(&grid, from)[&to]);
}

#[test]
fn a_goal_outside_a_ring_needs_no_search() {
    let grid = Grid::new(64, 64, |cell| (cell.x - 20).abs().max((cell.y - 20).abs()) != 9);
    let mut search = Search::default();
    let route = search.route(&grid, Cell::new(20, 20), Cell::new(60, 20)).unwrap();
    assert_eq!((route.waypoints, route.work), (&[Cell::new(28, 20)][..], 1));
}
