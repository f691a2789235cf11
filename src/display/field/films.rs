//! The translucency tables of the battlefield.

use std::ops::Index;

use engine::Tint;
use formats::palette::{FIRE_CYCLE, RAMP_SHADES, WATER_CYCLE};
use formats::{Palette, Ramp};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub(crate) enum Film {
    Clear,
    Shadow,
    Soot,
    Smoke,
    Dust,
    /// This and the next two change only water.
    Foam,
    Glint,
    Gleam,
    Gold,
    Green,
    Red,
    Blue,
    White,
}

pub(super) fn is_water(entry: u8) -> bool {
    (Ramp::Water.shade(0)..Ramp::Shallow.shade(0) + RAMP_SHADES).contains(&entry) || WATER_CYCLE.contains(&entry)
}

/// Flames give their own light, which neither smoke nor night dims.
pub(super) fn sparing_flames(mut tint: Tint) -> Tint {
    let flames = (Ramp::Flame.shade(0)..Ramp::Flame.shade(0) + RAMP_SHADES).chain(FIRE_CYCLE);
    flames.for_each(|entry| tint.0[usize::from(entry)] = entry);
    tint
}

pub(crate) struct Films(Vec<Tint>);

impl Films {
    pub fn new(palette: &Palette) -> Self {
        let light = |entry: usize| palette.0[entry].iter().map(|&part| u32::from(part)).sum::<u32>() / 70;
        // Keeps the lights and darks of what lies under it, in shades of one ramp.
        let wash = |ramp: Ramp, from: u8| Tint(std::array::from_fn(|entry| ramp.shade(from + light(entry) as u8)));
        let on_water = |tint: Tint| {
            Tint(std::array::from_fn(|entry| if is_water(entry as u8) { tint.0[entry] } else { entry as u8 }))
        };
        let table = |film: &Film| match film {
            Film::Clear => Tint(std::array::from_fn(|entry| entry as u8)),
            Film::Shadow => Tint::lit(palette, 160),
            Film::Soot => sparing_flames(Tint::film(palette, [34, 30, 34], 100)),
            Film::Smoke => sparing_flames(Tint::film(palette, [120, 116, 118], 90)),
            Film::Dust => Tint::film(palette, [206, 182, 140], 105),
            Film::Foam => on_water(wash(Ramp::Shallow, 3)),
            Film::Glint => on_water(wash(Ramp::Flame, 0)),
            Film::Gleam => {
                let mut tint = on_water(wash(Ramp::Flame, 3));
                (0..RAMP_SHADES)
                    .for_each(|shade| tint.0[usize::from(Ramp::Flame.shade(shade))] = Ramp::Flame.shade(shade + 3));
                tint
            }
            Film::Gold => wash(Ramp::Gold, 5),
            Film::Green => wash(Ramp::Jade, 4),
            Film::Red => wash(Ramp::Lacquer, 3),
            Film::Blue => wash(Ramp::Water, 5),
            Film::White => wash(Ramp::Steel, 5),
        };
        Self(Film::VARIANTS.iter().map(table).collect())
    }
}

impl Index<Film> for Films {
    type Output = Tint;

    fn index(&self, film: Film) -> &Tint {
        &self.0[film as usize]
    }
}
