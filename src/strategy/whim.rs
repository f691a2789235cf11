//! What makes one match differ from the next: small leanings, drawn once from the seed.

use rules::{Class, Dice};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Whim {
    /// Percentages of the lord's taste for foot, bow and horse.
    tastes: [u8; 3],
    /// Seconds added to the peace.
    pub delay: u8,
    /// A percentage of the times at which the headquarters advances.
    pub tempo: u8,
    salt: u32,
}

impl Whim {
    pub fn draw(dice: &mut Dice) -> Self {
        let mut between = |least: u8, most: u8| least + dice.below(u32::from(most - least) + 1) as u8;
        let tastes = [(); 3].map(|()| between(70, 130));
        Self { tastes, delay: between(0, 90), tempo: between(85, 115), salt: dice.below(u32::MAX) }
    }

    /// A number below `bound` that is always the same for one thing, such as a site or a general.
    pub fn liking(self, (one, other): (i32, i32), bound: i32) -> i32 {
        let seed = u64::from(one.cast_unsigned()) << 32 | u64::from(other.cast_unsigned());
        Dice::new(seed, self.salt.into()).below(bound.cast_unsigned()).cast_signed()
    }

    pub fn taste(self, class: Class) -> u32 {
        let arms = [Class::Foot, Class::Bow, Class::Horse].into_iter().zip(self.tastes);
        arms.into_iter().find(|&(arm, _)| arm == class).map_or(100, |(_, percent)| percent.into())
    }
}
