use engine::{Point, Rect, Surface};
use formats::Ramp;
use formats::palette::WATER_CYCLE;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rules::{Area, Cell, Grid, Map, Terrain};
use strum::VariantArray;

use super::Ground;

const SIDE: u16 = 24;

fn ground(terrain_at: impl Fn(Cell) -> Terrain) -> Ground {
    let mut terrain = Grid::new(SIDE, SIDE, Terrain::Grass);
    terrain.cells().for_each(|cell| terrain[cell] = terrain_at(cell));
    let map = Map { terrain, ..Map::new(0, 0) };
    Ground::new(content::archive(), &map).unwrap()
}

/// Every terrain next to every other.
fn patchwork() -> Ground {
    ground(|cell| Terrain::VARIANTS[(cell.x / 2 * 3 + cell.y * cell.y / 5) as usize % Terrain::VARIANTS.len()])
}

fn drawn(ground: &Ground, world: Rect) -> Surface {
    let mut surface = Surface::new(world.w, world.h);
    ground.draw(&mut surface.canvas(), Rect::new(0, 0, world.w, world.h), world.corner());
    surface
}

/// The pixels round the centre of a cell.
fn middle_of(ground: &Ground, cell: Cell) -> Vec<u8> {
    let (x, y) = (i32::from(cell.x), i32::from(cell.y));
    drawn(ground, Rect::new((x - y) * 24 - 3, (x + y) * 12 + 11, 6, 2)).pixels().to_vec()
}

fn is_wet(index: &u8) -> bool {
    (Ramp::Water.shade(0)..=Ramp::Shallow.shade(10)).contains(index) || WATER_CYCLE.contains(index)
}

#[test]
fn a_cell_looks_like_its_side_of_the_shore() {
    let lake = Area::new(Cell::new(6, 6), 9);
    let is_water = |cell: Cell| lake.contains(cell) || cell.x + cell.y > 34;
    let ground = ground(|cell| if is_water(cell) { Terrain::Water } else { Terrain::Grass });
    for cell in Area::new(Cell::new(0, 0), SIDE as u8).cells() {
        assert!(middle_of(&ground, cell).iter().all(|index| is_wet(index) == is_water(cell)), "{cell:?}");
    }
}

#[test]
fn only_the_outside_is_black() {
    let (ground, map) = (patchwork(), Area::new(Cell::new(0, 0), SIDE as u8));
    for cell in map.grown(3).cells() {
        assert!(middle_of(&ground, cell).iter().all(|&index| (index != 0) == map.contains(cell)), "{cell:?}");
    }
}

#[test]
fn open_water_shimmers_and_land_does_not() {
    let cycling = |terrain| {
        let surface = drawn(&ground(|_| terrain), Rect::new(-100, 200, 200, 100));
        surface.pixels().iter().filter(|index| WATER_CYCLE.contains(index)).count()
    };
    assert!(cycling(Terrain::Water) > 200);
    assert_eq!(cycling(Terrain::Grass), 0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(208), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_strip_equals_that_part_of_a_whole_view(
        (left, top) in (-700..600, -100..600),
        (x, y, w, h) in (-20..100, -20..60, 0..70, 0..50),
    ) {
        let (ground, view, strip) = (patchwork(), Rect::new(left, top, 100, 60), Rect::new(x, y, w, h));
        let mut expected = Surface::new(view.w, view.h);
        let whole = drawn(&ground, view);
        expected.canvas().clipped(strip).copy_from(&whole, whole.bounds(), Point::default());
        let mut actual = Surface::new(view.w, view.h);
        ground.draw(&mut actual.canvas(), strip, view.corner());
        prop_assert_eq!(actual, expected);
    }
}
