//! What the 3x3 command grid offers for a selection.

use rules::{BuildingType, BuildingView, Element, Eyes, Product, Resource, Stage, Stratagem, UnitView, Verb};

use crate::Selection;

pub const GRID_SLOTS: usize = 9;

pub type Grid = [Option<Order>; GRID_SLOTS];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Main,
    Economy,
    Military,
    Generals,
    Formations,
    Stratagems,
    /// Asks again, in another slot, so that a stray key pulls nothing down.
    Demolish,
}

/// What one slot does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// At once, with no object.
    Give(Verb),
    /// At whatever is clicked next.
    Aim(Verb),
    Open(Page),
    /// The rest of a page that is too long for the grid.
    More,
    Back,
}

pub(crate) fn grid(eyes: &impl Eyes, selection: &Selection, page: Page, leaf: usize) -> Grid {
    let rules = eyes.rules();
    let units: Vec<_> = selection.own_units(eyes).collect();
    let building = selection.own_buildings(eyes).max_by_key(|building| building.stage == Stage::Standing);
    let orders: Vec<_> = match (page, building) {
        (Page::Main, Some(building)) => return for_building(eyes, &building, leaf),
        (Page::Main, None) => return for_units(eyes, &units),
        (Page::Economy | Page::Military, _) => {
            let mut kinds: Vec<_> = rules.buildings.iter().filter(|(_, row)| page_of(row) == page).collect();
            kinds.sort_by_key(|(kind, row)| (row.yields.is_none(), *kind == rules.roles.headquarters));
            kinds.into_iter().map(|(kind, _)| Order::Aim(Verb::Build(kind))).collect()
        }
        (Page::Generals, _) => {
            let offers = building.map_or_else(Vec::new, |building| eyes.offers(building.kind));
            offers.into_iter().filter(is_general).map(|general| Order::Give(general.verb())).collect()
        }
        (Page::Formations, _) => rules.formations.kinds().map(|kind| Order::Give(Verb::Formation(kind))).collect(),
        (Page::Stratagems, _) => {
            let is_forte =
                |stratagem| units.iter().filter_map(|unit| unit.general).any(|who| rules[who].forte == stratagem);
            let mut stratagems = Stratagem::ALL;
            stratagems.sort_by_key(|&stratagem| (!is_forte(stratagem), rules[stratagem].unlock));
            stratagems.map(|it| if it.is_aimed() { Order::Aim } else { Order::Give }(Verb::Stratagem(it))).into()
        }
        (Page::Demolish, _) => vec![Order::Give(Verb::Demolish)],
    };
    leaf_of(&orders, &[Order::Back], leaf)
}

fn page_of(building: &BuildingType) -> Page {
    let is_civil = !building.stores.is_empty() || building.yields.is_some() || building.element == Element::Water;
    if is_civil { Page::Economy } else { Page::Military }
}

fn is_general(product: &Product) -> bool {
    matches!(product, Product::General(_))
}

/// Fills the grid from the top with as many orders as fit, and from the bottom with `last`.
fn leaf_of(orders: &[Order], last: &[Order], leaf: usize) -> Grid {
    let room = GRID_SLOTS - last.len();
    let mut grid = Grid::default();
    let mut shown = orders;
    if orders.len() > room {
        shown = orders.chunks(room - 1).cycle().nth(leaf).unwrap_or_default();
        grid[room - 1] = Some(Order::More);
    }
    for (slot, &order) in shown.iter().enumerate().chain((room..).zip(last)) {
        grid[slot] = Some(order);
    }
    grid
}

fn for_building(eyes: &impl Eyes, building: &BuildingView, leaf: usize) -> Grid {
    if building.stage != Stage::Standing {
        return leaf_of(&[], &[Order::Open(Page::Demolish)], leaf);
    }
    let offers = eyes.offers(building.kind);
    let mut orders: Vec<_> = offers.iter().filter(|it| !is_general(it)).map(|it| Order::Give(it.verb())).collect();
    orders.extend(offers.iter().any(is_general).then_some(Order::Open(Page::Generals)));
    if eyes.rules()[building.kind].trades {
        orders
            .extend([Verb::Buy, Verb::Sell].into_iter().flat_map(|trade| Resource::GOODS.map(trade)).map(Order::Give));
    }
    let makes_units = offers.iter().any(|product| matches!(product, Product::Unit(_)));
    let last = [Order::Aim(Verb::Rally), Order::Open(Page::Demolish)];
    leaf_of(&orders, &last[usize::from(!makes_units)..], leaf)
}

fn for_units(eyes: &impl Eyes, units: &[UnitView]) -> Grid {
    use Order::{Aim, Give, Open};
    let rules = eyes.rules();
    let any = |test: &dyn Fn(&UnitView) -> bool| units.iter().any(test);
    if units.is_empty() {
        return Grid::default();
    }
    let [q, w, e, z, x] = if any(&|unit| unit.general.is_some()) {
        [Open(Page::Formations), Open(Page::Stratagems), Aim(Verb::Challenge), Give(Verb::Join), Give(Verb::Disband)]
            .map(Some)
    } else if any(&|unit| rules[unit.kind].is_worker()) {
        [Open(Page::Economy), Open(Page::Military), Aim(Verb::Repair), Aim(Verb::Gather), Aim(Verb::Move)].map(Some)
    } else {
        [
            Some(Aim(Verb::Move)),
            any(&|unit| rules[unit.kind].berths > 0).then_some(Aim(Verb::Unload)),
            any(&|unit| rules[unit.kind].incendiary).then_some(Give(Verb::Ignite)),
            any(&|unit| rules[unit.kind].is_soldier()).then_some(Aim(Verb::Join)),
            any(&|unit| unit.leader.is_some()).then_some(Give(Verb::Disband)),
        ]
    };
    let is_armed = any(&|unit| rules[unit.kind].weapon.is_some());
    let [attack, patrol] = [Verb::Attack, Verb::Patrol].map(|verb| is_armed.then_some(Aim(verb)));
    [q, w, e, attack, Some(Give(Verb::Stop)), Some(Give(Verb::Hold)), z, x, patrol]
}
