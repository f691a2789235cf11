//! Placing and removing what stands on the map, and its regions.

use rules::scenario::{Place, Region, Scenario};
use rules::{Area, Cause, Cell, Feature, Landmark, Map, Rules, SIDES, Side};

/// The feature that covers an area of its own size.
fn feature_on(area: Area, what: Landmark) -> Feature {
    let middle = i16::from(area.size / 2) * i16::from(what == Landmark::Start);
    Feature { cell: area.origin + Cell::new(middle, middle), what }
}

pub fn size_of(what: Landmark, rules: &Rules) -> u8 {
    Feature { cell: Cell::default(), what }.area(rules).size
}

fn owned_by(what: Landmark, side: Side) -> Landmark {
    match what {
        Landmark::Unit(_, kind) => Landmark::Unit(side, kind),
        Landmark::Building(_, kind) => Landmark::Building(side, kind),
        Landmark::General(_, kind) => Landmark::General(side, kind),
        neutral => neutral,
    }
}

/// Places a thing for a seat, unless the map's own check would fault it. A seat's start or general is moved.
pub fn place(map: &mut Map, rules: &Rules, what: Landmark, seat: Side, area: Area) -> Result<Feature, Cause> {
    let feature = feature_on(area, owned_by(what, seat));
    let mut alike = (0..map.features.len()).filter(|&index| map.features[index].what == feature.what);
    let moved = match what {
        Landmark::Start => alike.nth(seat.index()),
        Landmark::General(..) => alike.next(),
        _ => None,
    };
    map.fault_of(feature, moved, rules).map_or(Ok(()), Err)?;
    match moved {
        Some(index) => map.features[index] = feature,
        None => map.features.push(feature),
    }
    Ok(feature)
}

/// The seat that gets a mirror's so-manyeth image. Starts may add seats; other things go round those there are.
pub fn seat_of_image(map: &Map, what: Landmark, seat: Side, image: usize) -> Side {
    let seats = if what == Landmark::Start || image == 0 { SIDES } else { map.seats().clamp(1, SIDES) };
    Side(((seat.index() + image) % seats) as u8)
}

/// Removes what covers a cell. Removing a start takes its seat's things too, and later seats move up.
pub fn remove(map: &mut Map, rules: &Rules, cell: Cell, is_removable: impl Fn(Landmark) -> bool) {
    let Some(index) = map.features.iter().position(|it| is_removable(it.what) && it.area(rules).contains(cell)) else {
        return;
    };
    if map.features.remove(index).what == Landmark::Start {
        let seat = Side(map.features[..index].iter().filter(|it| it.what == Landmark::Start).count() as u8);
        let moved_up = |side: Side| Side(side.0 - u8::from(side > seat));
        map.features.retain(|feature| feature.owner() != Some(seat));
        for feature in &mut map.features {
            feature.what = feature.owner().map_or(feature.what, |owner| owned_by(feature.what, moved_up(owner)));
        }
        map.scenario.cast.retain(|casting| casting.seat != seat);
        map.scenario.cast.iter_mut().for_each(|casting| casting.seat = moved_up(casting.seat));
    }
}

/// The first of `stem-1`, `stem-2` and so on that is not taken.
pub fn fresh_name(stem: &str, taken: &[String]) -> String {
    (1..).map(|number| format!("{stem}-{number}")).find(|name| !taken.contains(name)).unwrap_or_default()
}

pub fn region_between(map: &Map, name: Place, from: Cell, to: Cell) -> Region {
    let (first, last) = (Cell::new(from.x.min(to.x), from.y.min(to.y)), Cell::new(from.x.max(to.x), from.y.max(to.y)));
    Region { name, first: map.terrain.clamp(first), last: map.terrain.clamp(last) }
}

/// The smallest region that holds a cell.
pub fn region_at(scenario: &Scenario, cell: Cell) -> Option<usize> {
    let holding = scenario.regions.iter().enumerate().filter(|(_, region)| region.contains(cell));
    holding.min_by_key(|(_, region)| region.first.distance_squared(region.last)).map(|(index, _)| index)
}
