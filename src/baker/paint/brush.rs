//! How a shape is painted: its ink, and the effects on its edge, shade and opacity.

use std::ops::Range;

use formats::palette::{FIRE_CYCLE, WATER_CYCLE};
use glam::Vec2;

use super::palette::Run;
use super::scenes::Exposure;
use crate::script::{Fault, Words};

#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    Run(Run),
    /// Palette entries that must not be mixed or replaced. The shade counts round them.
    Exact(Range<u8>),
    /// Darkens what is beneath, and keeps it on its ramps.
    Shadow,
    /// Paints nothing; the shape only clips its children.
    Clip,
    /// What lies above a water line, upside down. The shade is the line's height.
    Reflection,
    /// What is already there, pushed sideways by the shade.
    Waver,
    /// A rendered scene, with its top left at the origin. The shade lightens it.
    Scene(Exposure),
}

/// The size of a noise's blotches in pixels, and its strength.
#[derive(Clone, Copy, Debug)]
pub struct Mottle {
    pub feature: Vec2,
    pub amount: f32,
}

/// A change of shade over a shape.
#[derive(Clone, Copy, Debug)]
pub enum Lighting {
    Bevel { width: f32, amount: f32 },
    Ball(f32),
    Fade { from: Vec2, to: Vec2, amount: f32 },
    Glow { centre: Vec2, radii: Vec2, amount: f32 },
    Grain(Mottle),
    Relief(Mottle),
}

/// A change of opacity over a shape.
#[derive(Clone, Copy, Debug)]
pub enum Thinning {
    Even(f32),
    Toward {
        from: Vec2,
        to: Vec2,
    },
    /// From the middle of the shape to its rim.
    Halo,
    /// From nothing to full, between two distances from the eye of the scene beneath.
    Beyond(Vec2),
    Wisp(Mottle),
    Patches {
        feature: Vec2,
        above: f32,
    },
}

#[derive(Clone, Debug)]
pub struct Brush {
    pub ink: Ink,
    /// At the top of the shape, and at its bottom.
    pub shades: Vec2,
    pub lighting: Vec<Lighting>,
    pub thinning: Vec<Thinning>,
    pub rough: Vec<Mottle>,
    pub grow: f32,
    pub hollow: Option<f32>,
    pub soft: f32,
    pub edge: Option<f32>,
    pub drop: Option<Vec2>,
    /// Adds its light to what is beneath, where other paint covers it.
    pub shines: bool,
}

impl Brush {
    pub fn read(words: &mut Words) -> Result<Self, Fault> {
        let name = words.word("an ink")?;
        let ink = match name.as_str() {
            "ripple" => Ink::Exact(WATER_CYCLE),
            "blaze" => Ink::Exact(FIRE_CYCLE),
            "shadow" => Ink::Shadow,
            "clip" => Ink::Clip,
            "reflection" => Ink::Reflection,
            "waver" => Ink::Waver,
            _ => match Exposure::is_mirrored_by(&name) {
                Some(mirrored) => Ink::Scene(Exposure { scene: words.word("the name of a scene")?, mirrored }),
                None => Ink::Run(Run::named(&name).ok_or_else(|| format!("`{name}` is not an ink"))?),
            },
        };
        let shaded = !matches!(ink, Ink::Shadow | Ink::Clip | Ink::Waver | Ink::Scene(_));
        Ok(Self {
            ink,
            shades: if shaded { words.pair(':')? } else { Vec2::ZERO },
            lighting: Vec::new(),
            thinning: Vec::new(),
            rough: Vec::new(),
            grow: 0.0,
            hollow: None,
            soft: 0.0,
            edge: None,
            drop: None,
            shines: false,
        })
    }

    pub fn add(&mut self, effect: &str, words: &mut Words) -> Result<(), Fault> {
        let mottle = |words: &mut Words| Ok::<_, Fault>(Mottle { feature: words.point()?, amount: words.number()? });
        match effect {
            "bevel" => self.lighting.push(Lighting::Bevel { width: words.number()?, amount: words.number()? }),
            "ball" => self.lighting.push(Lighting::Ball(words.number()?)),
            "fade" => {
                self.lighting.push(Lighting::Fade { from: words.point()?, to: words.point()?, amount: words.number()? })
            }
            "glow" => {
                let (centre, radii) = (words.point()?, words.point()?);
                self.lighting.push(Lighting::Glow { centre, radii, amount: words.number()? });
            }
            "grain" => self.lighting.push(Lighting::Grain(mottle(words)?)),
            "relief" => self.lighting.push(Lighting::Relief(mottle(words)?)),
            "alpha" => self.thinning.push(Thinning::Even(words.number()?)),
            "thin" => self.thinning.push(Thinning::Toward { from: words.point()?, to: words.point()? }),
            "halo" => self.thinning.push(Thinning::Halo),
            "beyond" => self.thinning.push(Thinning::Beyond(words.point()?)),
            "wisp" => self.thinning.push(Thinning::Wisp(mottle(words)?)),
            "patches" => self.thinning.push(Thinning::Patches { feature: words.point()?, above: words.number()? }),
            "rough" => self.rough.push(mottle(words)?),
            "grow" => self.grow = words.number()?,
            "hollow" => self.hollow = Some(words.number()?),
            "soft" => self.soft = words.number()?,
            "edge" => self.edge = Some(words.number()?),
            "drop" => self.drop = Some(words.point()?),
            "shine" => self.shines = true,
            _ => return Err(format!("`{effect}` is not an effect")),
        }
        Ok(())
    }

    /// How far from the outline the distance to it matters.
    pub fn reach(&self) -> f32 {
        let bevel = |lighting: &Lighting| if let Lighting::Bevel { width, .. } = lighting { *width } else { 0.0 };
        let rough: f32 = self.rough.iter().map(|rough| rough.amount.abs() * 1.5).sum();
        let rim = self.grow.abs() + self.hollow.unwrap_or(0.0).abs() + self.edge.unwrap_or(0.0).abs();
        self.lighting.iter().map(bevel).fold(0.0, f32::max) + rough + rim + self.soft.abs() / 2.0
    }
}
