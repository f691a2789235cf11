//! What a surface is made of: a ramp of the palette, a texture, and a pattern in a second ramp.

use std::f32::consts::TAU;
use std::str::FromStr;

use formats::Ramp;
use formats::palette::{FIRE_CYCLE, RAMP_SHADES, TEAM_SHADES, team_shade};
use glam::{Vec2, Vec3A, Vec3Swizzles};
use strum::EnumString;

use super::form::Form;
use super::noise::{crags, hash, patches, smooth};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Ramp(Ramp),
    /// The owner's colour.
    Team,
    /// The entries that cycle, so that a flame flickers.
    Fire,
}

impl FromStr for Paint {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "team" => Ok(Self::Team),
            "fire" => Ok(Self::Fire),
            _ => name.parse().map(Self::Ramp),
        }
    }
}

impl Paint {
    /// The palette index for a brightness from 0 to 1. `dither`, from 0 to 1, decides the rounding.
    pub fn index(self, brightness: f32, dither: f32) -> u8 {
        let shade = |shades: u8| ((brightness * f32::from(shades - 1) + dither) as u8).min(shades - 1);
        match self {
            Self::Ramp(ramp) => ramp.shade(shade(RAMP_SHADES)),
            Self::Team => team_shade(0, shade(TEAM_SHADES)),
            Self::Fire => FIRE_CYCLE.start + shade(FIRE_CYCLE.len() as u8),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Texture {
    Plain,
    Mottle,
    Bricks,
    /// Upright planks, and level ones.
    Planks,
    Boards,
    Tiles,
    Thatch,
    /// The small plates of armour.
    Scales,
    Strata,
    Folds,
}

/// Where the second ramp shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Pattern {
    Whole,
    /// Ragged growth on what faces up.
    Moss,
    Patches,
    Hem,
    /// A hem, and a roundel on cloth.
    Emblem,
    Stripes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub paint: Paint,
    /// Added to the brightness, after `contrast` has scaled it about the middle.
    pub tone: f32,
    pub contrast: f32,
    pub shine: f32,
    /// How far noise of the texture's size tilts the surface.
    pub bump: f32,
    pub texture: Texture,
    /// The texture's period in units, and its strength.
    pub size: f32,
    pub depth: f32,
    pub pattern: Pattern,
    pub trim: Paint,
    pub trim_tone: f32,
    /// The width of a hem or stripe, or the share that moss and patches cover.
    pub amount: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            paint: Paint::Ramp(Ramp::Stone),
            tone: 0.0,
            contrast: 1.0,
            shine: 0.0,
            bump: 0.0,
            texture: Texture::Plain,
            size: 4.0,
            depth: 0.12,
            pattern: Pattern::Whole,
            trim: Paint::Ramp(Ramp::Gold),
            trim_tone: 0.0,
            amount: 1.0,
        }
    }
}

/// A point of a surface, in its form's own space unless named otherwise.
pub struct Spot<'a> {
    pub form: &'a Form,
    pub point: Vec3A,
    pub normal: Vec3A,
    /// Differs between two solids of a kind, and stays with each as the model turns.
    pub scattered: Vec3A,
    /// How much it faces the sky.
    pub upward: f32,
}

impl Spot<'_> {
    /// The place along the surface: level, and then up it.
    fn flat(&self) -> Vec2 {
        let Self { point, normal, .. } = *self;
        match self.form {
            Form::Rod { radii, .. } | Form::Limb { radii, .. } if normal.z.abs() < 0.99 => {
                Vec2::new(point.y.atan2(point.x) * radii.max_element() * 0.8, point.z)
            }
            Form::Drape(drape) => Vec2::new(point.y.atan2(point.x) * drape.radii.max_element() * 0.8, -point.z),
            Form::Cloth(_) => point.xz(),
            Form::Roof(_) if normal.x.abs() > normal.y.abs() => Vec2::new(point.y, -point.x.abs()),
            Form::Roof(_) => Vec2::new(point.x, -point.y.abs()),
            _ if normal.z.abs() > 0.8 => point.xy(),
            _ if normal.x.abs() > normal.y.abs() => point.yz(),
            _ => point.xz(),
        }
    }
}

impl Material {
    pub fn bumped(&self, normal: Vec3A, place: Vec3A) -> Vec3A {
        if self.bump == 0.0 {
            return normal;
        }
        // Rock splits along upright cracks, so the noise is drawn out that way.
        let place = place / self.size * Vec3A::new(0.5, 0.5, 0.22);
        let height = |place: Vec3A| crags(place) + smooth(place * 5.1) * 0.1;
        let slope = Vec3A::from(Vec3A::AXES.map(|axis| height(place + axis * 0.05))) - height(place);
        (normal - slope.reject_from_normalized(normal) * self.bump * 10.0).normalize()
    }

    /// The ramp at a spot, and what it adds to the brightness there.
    pub fn surface(&self, spot: &Spot) -> (Paint, f32) {
        let (paint, tone) = if self.is_trimmed(spot) { (self.trim, self.trim_tone) } else { (self.paint, self.tone) };
        (paint, tone + self.depth * self.relief(spot))
    }

    fn is_trimmed(&self, spot: &Spot) -> bool {
        let hemmed = || spot.form.margin(spot.point) < self.amount;
        match (self.pattern, spot.form) {
            (Pattern::Whole, _) => false,
            (Pattern::Moss, _) => spot.upward + (patches(spot.scattered / 5.0) - 0.5) * 0.7 > 1.2 - self.amount,
            (Pattern::Patches, _) => patches(spot.scattered / self.size) < self.amount,
            (Pattern::Emblem, Form::Cloth(cloth)) => {
                let centre = cloth.size * Vec2::new(0.3 + 0.15 * cloth.taper, -0.5);
                hemmed() || spot.point.xz().distance(centre) < cloth.size.min_element() * 0.2
            }
            (Pattern::Hem | Pattern::Emblem, _) => hemmed(),
            (Pattern::Stripes, _) => (spot.flat().x / self.amount).rem_euclid(2.0) < 1.0,
        }
    }

    /// From about -1 in a joint to 1 on a ridge.
    fn relief(&self, spot: &Spot) -> f32 {
        let flat = || spot.flat() / self.size;
        let piece = |across: f32, up: f32| hash(across.floor() as i32, up.floor() as i32, 3) - 0.5;
        let within = |place: f32| place - place.floor();
        let plank = |place: Vec2| if within(place.x) < 0.27 { -1.0 } else { 0.25 + piece(place.x, place.y / 7.0) };
        match self.texture {
            Texture::Plain => 0.0,
            Texture::Mottle => smooth(spot.scattered / self.size) + smooth(spot.scattered * 2.9 / self.size) * 0.7,
            Texture::Planks => plank(flat()),
            Texture::Boards => plank(Vec2::new(flat().y, flat().x)),
            Texture::Bricks => {
                let Vec2 { x, y } = flat();
                let x = (x + y.floor()) / 2.0;
                if within(y) < 0.25 || within(x) < 0.13 { -1.0 } else { 0.3 + piece(x, y) * 1.2 }
            }
            Texture::Tiles => {
                let Vec2 { x, y } = flat();
                (within(x) - 0.5).abs() * 4.4 - 1.1 + piece(x + 0.5, y) * 0.6
            }
            Texture::Thatch => {
                let Vec2 { x, y } = flat();
                piece(x * 4.0, y + piece(x * 4.0, 0.0)) * 1.6 + 0.5 - within(y)
            }
            Texture::Scales => {
                let Vec2 { x, y } = flat();
                0.9 - within(y) * 1.5 - if within(x + y.floor() / 2.0) < 0.3 { 0.6 } else { 0.0 }
            }
            Texture::Strata => {
                let place = spot.scattered / self.size;
                smooth(place * Vec3A::new(0.12, 0.12, 1.0)) + smooth(place * Vec3A::new(1.3, 1.3, 0.3)) * 0.6
            }
            Texture::Folds => (flat().x * TAU).sin(),
        }
    }
}
