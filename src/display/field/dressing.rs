//! What grows or stands on each cell. It follows from the map and the cell's place alone.

use battle::Remains;
use engine::Point;
use rules::{Cell, Grid, Terrain};

use super::Pick;
use super::scenery::{Prop, Scenery};
use crate::projection::middle_of;

/// How far a prop may stand from the middle of its cell.
pub(super) const STRAY: i32 = 14;
const MOUNTAINS_A_TIER: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Kind {
    Tree,
    Bamboo,
    Stump,
    Burnt,
    Mountain,
    Cliff,
    Village,
    Mine,
    Bridge,
    Reeds,
    Tuft,
    Stones,
    Flowers,
}

/// What has become of a cell of forest, as far as the viewer knows.
pub(super) type Wood = (Terrain, Option<Remains>);

/// Bits that are fixed by a cell, and look random.
pub(super) fn lot(cell: Cell) -> u32 {
    let mixed = (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    mixed ^ mixed >> 14
}

impl Scenery {
    pub(super) fn dress(&mut self, original: &Grid<Terrain>, cell: Cell, known: impl Fn(Cell) -> Wood) {
        let (lot, middle) = (lot(cell), middle_of(cell));
        let (roll, variant) = (lot % 100, (lot >> 20) as usize);
        let stray = |most: i32| {
            let offset = |bits: u32, most: i32| (bits % (2 * most as u32 + 1)) as i32 - most;
            [middle, middle + Point::new(offset(lot >> 7, most), offset(lot >> 13, most / 2))]
        };
        // Bamboo, flowers and stones keep company with their own kind.
        let patch =
            self::lot(Cell::new((cell.x + (lot >> 9 & 1) as i16) / 4, (cell.y + (lot >> 10 & 1) as i16) / 4)) % 100;
        let beside = |wanted: Terrain| cell.neighbours().iter().any(|&next| original.get(next) == Some(&wanted));
        let kind = match original[cell] {
            Terrain::Forest => {
                let (terrain, remains) = known(cell);
                self.woods.push((cell, terrain));
                let (kind, pick) = match (terrain, remains) {
                    (Terrain::Forest, _) if patch < 16 && roll < 85 => (Kind::Bamboo, Some(Pick::Tree(cell))),
                    (Terrain::Forest, _) => (Kind::Tree, Some(Pick::Tree(cell))),
                    (_, Some(Remains::Burnt)) => (Kind::Burnt, None),
                    _ => (Kind::Stump, None),
                };
                if kind == Kind::Burnt {
                    self.flat.push(Prop::new(self.scorch, variant, [middle; 2], None));
                }
                return self.place(kind, variant, stray(7), pick);
            }
            Terrain::Mountain => {
                let frame = mountain_tier(original, cell, roll) * MOUNTAINS_A_TIER + variant % MOUNTAINS_A_TIER;
                return self.place(Kind::Mountain, frame, stray(5), None);
            }
            Terrain::Cliff => return self.place(Kind::Cliff, variant, stray(3), None),
            Terrain::Bridge => return self.place(Kind::Bridge, bridge_frame(original, cell), [middle; 2], None),
            Terrain::Marsh if roll < 60 => Kind::Reeds,
            Terrain::Grass | Terrain::Sand if patch < 45 && roll < 45 && beside(Terrain::Water) => Kind::Reeds,
            Terrain::Grass if patch > 86 && roll < 45 => Kind::Flowers,
            Terrain::Grass if roll < 6 + patch / 5 => Kind::Tuft,
            Terrain::Grass | Terrain::Dirt | Terrain::Sand if roll > 97 => Kind::Stones,
            Terrain::Grass | Terrain::Dirt if roll > 70 && beside(Terrain::Mountain) => Kind::Stones,
            Terrain::Dirt if roll < 5 => Kind::Tuft,
            Terrain::Ford if roll < 25 => Kind::Stones,
            _ => return,
        };
        self.place(kind, variant, stray(STRAY), None);
    }
}

/// A range rises from foothills at its edge to scattered peaks, whose wide feet need mountains on every side.
fn mountain_tier(terrain: &Grid<Terrain>, cell: Cell, roll: u32) -> usize {
    let open = |next: &&Cell| terrain.get(**next).is_some_and(|&ground| ground != Terrain::Mountain);
    match cell.neighbours().iter().filter(open).count() {
        0 => 1 + usize::from(roll < 22),
        1..=3 => usize::from(roll < 30),
        _ => 0,
    }
}

/// A bridge runs the way that does not end in water, and has a rail wherever it has an edge.
fn bridge_frame(terrain: &Grid<Terrain>, cell: Cell) -> usize {
    let past = |step: Cell| {
        let mut onward = (1..).map(|steps| terrain.get(cell + step.times(steps)).copied());
        onward.find(|&ground| ground != Some(Terrain::Bridge)).flatten()
    };
    let wet_ends =
        |step: Cell| [step, step.times(-1)].into_iter().filter(|&way| past(way) == Some(Terrain::Water)).count();
    let (x, y) = (Cell::new(1, 0), Cell::new(0, 1));
    let length = |step: Cell| {
        let run = |way: Cell| (1..).take_while(|&n| terrain.get(cell + way.times(n)) == Some(&Terrain::Bridge)).count();
        run(step) + run(step.times(-1))
    };
    let along_y = (wet_ends(x), length(y)) > (wet_ends(y), length(x));
    let across = if along_y { x } else { y };
    let rail = |next: Cell| usize::from(terrain.get(next) != Some(&Terrain::Bridge));
    4 * usize::from(along_y) + rail(cell - across) + 2 * rail(cell + across)
}
