//! The words and pictures for the things of the rules.

use engine::text::{Catalog, Ink};
use formats::palette::team_shade;
use rules::{Eyes, Id, Lord, Product, Rules, TICKS_A_SECOND};

/// The family and id of a product's strings: `unit.worker` is its name, and `unit.worker.about` explains it.
pub(crate) fn key_of(rules: &Rules, product: Product) -> String {
    match product {
        Product::Unit(kind) => format!("unit.{}", rules[kind].id),
        Product::Building(kind) => format!("building.{}", rules[kind].id),
        Product::Research(kind) => format!("research.{}", rules[kind].id),
        Product::General(kind) => format!("general.{}", rules[kind].id),
    }
}

/// What a known unit or building is.
pub(crate) fn product_of(eyes: &impl Eyes, id: Id) -> Option<Product> {
    let unit = eyes.unit(id).map(|unit| unit.general.map_or(Product::Unit(unit.kind), Product::General));
    unit.or_else(|| eyes.building(id).map(|building| Product::Building(building.kind)))
}

pub fn name_of(words: &Catalog, eyes: &impl Eyes, id: Id) -> Option<String> {
    product_of(eyes, id).map(|product| words.get(&key_of(eyes.rules(), product)))
}

/// The sheet of a product's picture in a family of sizes, `icon` or `badge`.
pub(crate) fn picture_of(rules: &Rules, product: Product, family: &str) -> String {
    match product {
        Product::Unit(kind) => format!("{family}/{}", rules[kind].id),
        Product::Building(kind) => format!("{family}/{}", rules[kind].id),
        Product::Research(kind) => format!("{family}/research-{}", rules[kind].id),
        Product::General(kind) => format!("face/{}", rules[kind].id),
    }
}

pub fn team_ink(colour: u8) -> Ink {
    Ink::of(team_shade(colour, 6))
}

/// Minutes and seconds of game time.
pub fn clock(tick: u32) -> String {
    let seconds = tick / TICKS_A_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// One phrase for each of a lord's advantages.
pub fn lord_bonus(words: &Catalog, lord: &Lord) -> Vec<String> {
    let Lord { id: _, harvest, drill, renown, volunteers, shipwrights, firecraft } = *lord;
    let terms = ["harvest", "drill", "renown", "volunteers", "shipwrights", "firecraft"].into_iter().zip([
        harvest,
        drill,
        renown,
        volunteers,
        shipwrights,
        firecraft,
    ]);
    terms
        .filter(|&(_, value)| value > 0)
        .map(|(term, value)| words.fill(&format!("boon.{term}"), &[("value", &value)]))
        .collect()
}
