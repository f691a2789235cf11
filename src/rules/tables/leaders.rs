//! The rows for lords, generals, formations and stratagems.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::{Bonus, Cell, Facing, LordKind, Stock, TROOP_SIZE, UnitKind};

/// A lord's bonus, in percentages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lord {
    pub id: String,
    /// More food in each load.
    #[serde(default)]
    pub harvest: u32,
    /// Faster training.
    #[serde(default)]
    pub drill: u32,
    /// Cheaper generals.
    #[serde(default)]
    pub renown: u32,
    /// The rate at which resting companies refill in the field, against that at a banner.
    #[serde(default)]
    pub volunteers: u32,
    /// Cheaper ships.
    #[serde(default)]
    pub shipwrights: u32,
    /// More harm from the fires that he sets.
    #[serde(default)]
    pub firecraft: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct General {
    pub id: String,
    pub lord: LordKind,
    /// His figure on the field.
    pub unit: UnitKind,
    pub might: u32,
    pub intellect: u32,
    /// The morale to which his troop returns.
    pub morale: u8,
    /// The stratagem that he knows from level 0.
    pub forte: Stratagem,
}

impl General {
    /// The price of his figure, in proportion to his talents.
    pub fn cost(&self, figure: Stock) -> Stock {
        figure.percent((self.might + self.intellect + self.might.max(self.intellect)) * 4 / 10)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Formation {
    pub id: String,
    /// The general's level that unlocks it.
    pub unlock: u8,
    pub bonus: Bonus,
    pub shape: Shape,
}

/// A drawing with the front at the top: `*` is the general, and `a` to `o` are places in the order they fill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Shape {
    drawing: Vec<String>,
    places: [Cell; TROOP_SIZE],
}

impl Shape {
    const WIDEST: usize = 16;

    /// Each place from the general's, in cells: x to his right, y ahead of him.
    pub fn places(&self) -> &[Cell; TROOP_SIZE] {
        &self.places
    }

    /// The step on the map from a general who faces `facing` to one of his places.
    #[inline]
    pub fn turned(place: Cell, facing: Facing) -> Cell {
        // Sliding a place an eighth of the way round its square ring keeps all places apart.
        let ring = place.x.abs().max(place.y.abs());
        let slide = |along: i16, across: i16| (along + across).clamp(-ring, ring);
        let (ahead, right) = match facing.is_diagonal() {
            true => (slide(place.y, -place.x), slide(place.x, place.y)),
            false => (place.y, place.x),
        };
        let square = facing.turned(-i32::from(facing.is_diagonal()));
        square.step().times(ahead) + square.turned(2).step().times(right)
    }
}

impl TryFrom<Vec<String>> for Shape {
    type Error = &'static str;

    fn try_from(drawing: Vec<String>) -> Result<Self, Self::Error> {
        const FAULT: &str = "a shape is at most 16 by 16, and holds * and a to o once each";
        if drawing.len() > Self::WIDEST || drawing.iter().any(|row| row.len() > Self::WIDEST) {
            return Err(FAULT);
        }
        let rows = drawing.iter().zip(0..).flat_map(|(row, y)| row.bytes().zip(0..).map(move |(mark, x)| (mark, x, y)));
        let mut marks: Vec<_> = rows.filter(|&(mark, ..)| mark != b'.').collect();
        marks.sort_by_key(|&(mark, ..)| mark.to_ascii_lowercase());
        if !marks.iter().map(|(mark, ..)| mark.to_ascii_lowercase()).eq(*b"*abcdefghijklmno") {
            return Err(FAULT);
        }
        let places = std::array::from_fn(|at| Cell::new(marks[at + 1].1 - marks[0].1, marks[0].2 - marks[at + 1].2));
        Ok(Self { drawing, places })
    }
}

impl From<Shape> for Vec<String> {
    fn from(shape: Shape) -> Self {
        shape.drawing
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Stratagem {
    Inspire,
    Heal,
    Fire,
    Ambush,
    FarSight,
    Haste,
    Slow,
    Logs,
    Confuse,
}

impl Stratagem {
    pub const ALL: [Self; 9] = *Self::VARIANTS.first_chunk().unwrap();

    /// Whether it is cast at a cell, rather than on the general's own troop.
    pub fn is_aimed(self) -> bool {
        !matches!(self, Self::Inspire | Self::Heal | Self::Ambush | Self::Haste)
    }
}

/// The figures of one stratagem.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scheme {
    /// The general's level that unlocks it, unless it is his forte.
    pub unlock: u8,
    pub points: u32,
    /// How far off it may be aimed, in cells.
    #[serde(default)]
    pub distance: u8,
    #[serde(default)]
    pub radius: u8,
    /// How long it lasts, for an intellect of 75.
    #[serde(default)]
    pub seconds: u32,
    /// Its strength: see `stratagems.toml`.
    #[serde(default)]
    pub power: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Schemes {
    inspire: Scheme,
    heal: Scheme,
    fire: Scheme,
    ambush: Scheme,
    far_sight: Scheme,
    haste: Scheme,
    slow: Scheme,
    logs: Scheme,
    confuse: Scheme,
}

impl Schemes {
    pub(super) fn get(&self, stratagem: Stratagem) -> &Scheme {
        let Self { inspire, heal, fire, ambush, far_sight, haste, slow, logs, confuse } = self;
        [inspire, heal, fire, ambush, far_sight, haste, slow, logs, confuse][stratagem as usize]
    }
}
