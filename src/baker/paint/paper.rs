//! What a picture is painted on: samples that remember which ramps went into them.

use formats::{Palette, Ramp};
use glam::{IVec2, Vec3};

use super::field::places;
use super::palette::{Run, Runs, colour_of};

/// Pictures up to this many pixels are painted with 3x3 samples to each.
const SMALL_PICTURE: i32 = 100 * 100;

#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    /// Already multiplied by the opacity.
    pub colour: Vec3,
    pub opacity: f32,
    /// The ramps from which the final index may be chosen.
    pub runs: Runs,
    /// The index that it must become.
    pub exact: Option<u8>,
    /// From the eye, where a scene was painted.
    pub distance: Option<f32>,
}

impl Sample {
    pub fn new(colour: Vec3, runs: Runs) -> Self {
        Self { colour, opacity: 1.0, runs, exact: None, distance: None }
    }

    pub fn exact(palette: &Palette, index: u8) -> Self {
        Self { exact: Some(index), ..Self::new(colour_of(palette, index.into()), Runs::default()) }
    }

    pub fn cover(&mut self, paint: Self, amount: f32) {
        self.colour = self.colour.lerp(paint.colour, amount);
        self.opacity += (paint.opacity - self.opacity) * amount;
        self.runs = match amount {
            ..0.02 => self.runs,
            0.98.. => paint.runs,
            _ => self.runs.and(paint.runs),
        };
        self.exact = if amount > 0.5 { paint.exact } else { self.exact };
        self.distance = paint.distance.filter(|_| amount >= 0.5).or(self.distance);
    }

    pub fn shine(&mut self, light: Self, amount: f32) {
        self.colour += light.colour * (self.opacity - self.colour / 255.0) * amount;
        self.runs = if amount > 0.02 { self.runs.and(light.runs) } else { self.runs };
    }

    pub fn darken(&mut self, amount: f32) {
        self.colour *= 1.0 - amount;
        self.exact = self.exact.filter(|_| amount < 0.5);
    }

    /// Darkens paint, and inks bare paper.
    pub fn outline(&mut self, amount: f32, darkness: f32) {
        let runs = self.runs.and(Runs::only(Run::of(Ramp::Timber)));
        self.cover(Self::new(self.colour * (1.0 - darkness), runs), amount);
    }
}

#[derive(Clone, Debug)]
pub struct Paper {
    size: IVec2,
    /// Samples along the side of a pixel.
    pub fineness: i32,
    /// The pixels after which noise repeats.
    pub period: IVec2,
    /// What runs off one side comes back on the other.
    tiles: bool,
    samples: Vec<Sample>,
}

impl Paper {
    pub fn new(pixels: IVec2, period: IVec2, tiles: bool) -> Self {
        let fineness = if pixels.element_product() <= SMALL_PICTURE { 3 } else { 1 };
        let size = pixels * fineness;
        Self { size, fineness, period, tiles, samples: vec![Sample::default(); size.element_product() as usize] }
    }

    /// The samples at which a shape can have an effect.
    pub fn limits(&self) -> (IVec2, IVec2) {
        let margin = if self.tiles { self.size / 2 } else { IVec2::splat(4 * self.fineness) };
        (-margin, self.size + margin)
    }

    pub fn touch(&mut self, at: IVec2, change: impl FnOnce(&mut Sample)) {
        let at = if self.tiles { at.rem_euclid(self.size) } else { at };
        if at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all() {
            change(&mut self.samples[(at.y * self.size.x + at.x) as usize]);
        }
    }

    pub fn nearest(&self, at: IVec2) -> Sample {
        let at = at.clamp(IVec2::ZERO, self.size - 1);
        self.samples[(at.y * self.size.x + at.x) as usize]
    }

    /// The mean of a pixel's samples. An exact index is taken from the middle one.
    pub fn pixel(&self, at: IVec2) -> Sample {
        let (corner, share) = (at * self.fineness, (self.fineness.pow(2) as f32).recip());
        let empty = Sample { exact: self.nearest(corner + self.fineness / 2).exact, ..Sample::default() };
        places(corner, corner + self.fineness).map(|at| self.nearest(at)).fold(empty, |sum, sample| Sample {
            colour: sum.colour + sample.colour * share,
            opacity: sum.opacity + sample.opacity * share,
            runs: sum.runs.and(sample.runs),
            ..sum
        })
    }
}

/// Bayer's 4x4 pattern, between 0 and 1.
pub fn ordered_threshold(pixel: IVec2) -> f32 {
    (f32::from(formats::dither(pixel.x, pixel.y)) + 0.5) / 16.0
}
