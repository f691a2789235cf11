//! The rules as data: one table a file, with rows found by id.

mod constants;
mod forces;
mod leaders;
mod link;
mod table;

use std::ops::Index;

pub use constants::{Allotment, Company, DuelRules, Economy, Ending, FireRules, Gathering, Muster, Roles, TroopRules};
pub use forces::{Bonus, BuildingType, Class, Missile, Research, ResearchLevel, UnitType, Weapon};
pub use leaders::{Formation, General, Lord, Scheme, Shape, Stratagem};
pub(crate) use link::{MOST_LEVELS, MOST_ROWS, range_of};
use serde::{Deserialize, Serialize};
pub use table::{Kind, Row, Table};

use crate::{Opening, Problem, Product, Terrain};

pub type UnitKind = Kind<UnitType>;
pub type BuildingKind = Kind<BuildingType>;
pub type ResearchKind = Kind<Research>;
pub type GeneralKind = Kind<General>;
pub type LordKind = Kind<Lord>;
pub type FormationKind = Kind<Formation>;

/// Index it by any kind for that kind's row: `rules[unit.kind].speed`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub units: Table<UnitType>,
    pub buildings: Table<BuildingType>,
    pub research: Table<Research>,
    pub lords: Table<Lord>,
    pub generals: Table<General>,
    pub formations: Table<Formation>,
    stratagems: leaders::Schemes,
    pub roles: Roles,
    /// By rank, which is the headquarters' level.
    pub companies: [Company; 4],
    pub economy: Economy,
    pub troops: TroopRules,
    pub duels: DuelRules,
    pub fire: FireRules,
    pub ending: Ending,
    going: constants::Going,
    openings: constants::Openings,
}

impl Rules {
    /// The files that together hold the rules.
    pub const FILES: [&str; 7] = [
        "data/rules/units.toml",
        "data/rules/buildings.toml",
        "data/rules/research.toml",
        "data/rules/generals.toml",
        "data/rules/formations.toml",
        "data/rules/stratagems.toml",
        "data/rules/match.toml",
    ];

    /// Reads the rules from the text that `read` gives for each of [`Rules::FILES`].
    pub fn parse<Text: AsRef<str>>(read: impl FnMut(&str) -> Option<Text>) -> Result<Self, Problem> {
        link::parse(read)
    }

    /// What a kind of building makes for a lord: units, then research, then generals.
    pub fn offers(&self, building: BuildingKind, lord: LordKind) -> impl Iterator<Item = Product> {
        let units = self.units.iter().filter(move |(_, unit)| unit.made_at == Some(building) && unit.serves(lord));
        let research = self.research.iter().filter(move |(_, research)| research.made_at == building);
        let generals = self.generals_of(lord).filter(move |_| building == self.roles.headquarters);
        (units.map(|(kind, _)| Product::Unit(kind)))
            .chain(research.map(|(kind, _)| Product::Research(kind)))
            .chain(generals.map(Product::General))
    }

    pub fn generals_of(&self, lord: LordKind) -> impl Iterator<Item = GeneralKind> {
        self.generals.iter().filter(move |(_, general)| general.lord == lord).map(|(kind, _)| kind)
    }

    /// The speed of a march over `terrain`, in percent.
    pub fn going(&self, terrain: Terrain) -> u32 {
        self.going.over(terrain)
    }

    pub fn muster(&self, opening: Opening) -> &Muster {
        match opening {
            Opening::Normal | Opening::Bare => &self.openings.normal,
            Opening::Grand => &self.openings.grand,
        }
    }
}

impl Index<Stratagem> for Rules {
    type Output = Scheme;

    #[inline]
    fn index(&self, stratagem: Stratagem) -> &Scheme {
        self.stratagems.get(stratagem)
    }
}

macro_rules! rows {
    ($($row:ty: $table:ident),*) => {
        impl Rules {
            /// Each type of row, with how many there are.
            pub(crate) fn table_sizes(&self) -> [(&'static str, usize); 6] {
                [$((<$row>::NAME, self.$table.size())),*]
            }
        }
    $(
        impl Row for $row {
            const NAME: &'static str = stringify!($row);

            fn id(&self) -> &str {
                &self.id
            }
        }

        impl Index<Kind<$row>> for Rules {
            type Output = $row;

            #[inline]
            fn index(&self, kind: Kind<$row>) -> &$row {
                &self.$table[kind]
            }
        }
    )*};
}

rows!(UnitType: units, BuildingType: buildings, Research: research, General: generals, Lord: lords, Formation: formations);
