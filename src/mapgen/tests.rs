use rules::{Cell, Element, Facing, Grid, Map, Resource, Rules, Terrain};
use strum::VariantArray;

use crate::{Recipe, RecipeError, Style};

/// Over 200 seeds, every style meets every number of seats at every size.
fn recipes() -> impl Iterator<Item = Recipe> {
    (0..200u8).map(|seed| {
        let (style, size) = (Style::VARIANTS[usize::from(seed % 4)], [64, 80, 97, 128, 176][usize::from(seed % 5)]);
        Recipe::new(style, 2 + seed % 7, if seed == 0 { 256 } else { size }, seed.into()).unwrap()
    })
}

fn walkable_from(map: &Map, start: Cell) -> Grid<bool> {
    let mut open = map.terrain.map(|terrain| terrain.carries(Element::Land));
    map.sources().flat_map(|source| source.area.cells()).for_each(|cell| open[cell] = false);
    let (mut reached, mut frontier) = (open.map(|_| false), vec![start]);
    while let Some(cell) = frontier.pop() {
        if open.get(cell) == Some(&true) && !std::mem::replace(&mut reached[cell], true) {
            frontier.extend(Facing::ALL.into_iter().step_by(2).map(|way| cell.step(way)));
        }
    }
    reached
}

#[test]
fn every_map_reads_back_connects_and_is_fair() {
    let read = |file: &str| std::fs::read_to_string(format!("{}/../../{file}", env!("CARGO_MANIFEST_DIR"))).ok();
    let rules = Rules::parse(read).unwrap();
    for recipe in recipes() {
        let map = recipe.generate();
        assert_eq!(Map::parse("random", &map.to_text(&rules), &rules).map(|read| read == map), Ok(true), "{recipe}");
        let starts: Vec<Cell> = map.starts().collect();
        assert_eq!(starts.len(), recipe.seats().into());
        let reached = walkable_from(&map, starts[0]);
        assert!(starts.iter().all(|&start| reached[start]), "{recipe}");
        assert!(map.sources().all(|source| source.area.border().any(|cell| reached[cell])), "{recipe}");

        let holdings = starts.iter().map(|&start| {
            let nearest = |cell: Cell| starts.iter().min_by_key(|other| other.distance_squared(cell)) == Some(&start);
            let own = |cell: Cell| cell.within(start, 20) && nearest(cell);
            let sources =
                |resource| map.sources().filter(|it| it.resource == resource && own(it.area.nearest(start))).count();
            let trees = map.terrain.cells().filter(|&cell| map.terrain[cell] == Terrain::Forest && own(cell)).count();
            [sources(Resource::Gold), sources(Resource::Iron), trees]
        });
        let holdings: Vec<_> = holdings.collect();
        for (index, fewest) in [2, 1, 30].into_iter().enumerate() {
            let amounts = || holdings.iter().map(|holding| holding[index]);
            let (least, most) = (amounts().min().unwrap(), amounts().max().unwrap());
            assert!(least >= fewest && most * 10 <= least * 11, "{recipe}: {holdings:?}");
        }
    }
}

#[test]
fn the_seed_decides_the_map_and_the_style_shows() {
    let make = |style, seed| Recipe::new(style, 4, 96, seed).unwrap().generate();
    assert!(
        make(Style::River, 1) == make(Style::River, 1)
            && make(Style::River, 1).terrain != make(Style::River, 2).terrain
    );
    let count = |style, terrain| make(style, 1).terrain.values().iter().filter(|&&it| it == terrain).count();
    assert!(count(Style::River, Terrain::Bridge) > 0 && count(Style::Plains, Terrain::Bridge) == 0);
    assert!(count(Style::Lakes, Terrain::Water) > 3 * count(Style::Plains, Terrain::Water));
    assert!(count(Style::Passes, Terrain::Mountain) > 3 * count(Style::Plains, Terrain::Mountain));
}

#[test]
fn a_name_reads_back_or_says_what_is_wrong() {
    recipes().for_each(|recipe| assert_eq!(recipe.to_string().to_uppercase().parse(), Ok(recipe)));
    assert_eq!("random-river-9-96-1".parse::<Recipe>(), Err(RecipeError::Seats));
    assert_eq!("random-river-2-63-1".parse::<Recipe>(), Err(RecipeError::Size));
    assert_eq!("random-moon-2-96-1".parse::<Recipe>(), Err(RecipeError::Name));
}
