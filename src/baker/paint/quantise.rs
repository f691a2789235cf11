//! From painted samples to palette indices.

use formats::{Palette, Ramp};
use glam::Vec3;

use super::palette::{Runs, colour_of};
use super::paper::Sample;

/// How much the eye minds an error in each channel.
const WEIGHTS: Vec3 = Vec3::new(0.85, 1.15, 0.7);
/// The cost of dithering between two colours, for the square of their distance.
const SPECKLE_COST: f32 = 0.06;
/// The ramps of the buttons, text and cursor that are drawn over a picture with a palette of its own.
const INTERFACE_RAMPS: [Ramp; 5] = [Ramp::Gold, Ramp::Lacquer, Ramp::Timber, Ramp::Ivory, Ramp::Stone];
const FITTING_ROUNDS: usize = 10;
const FITTING_PIXELS: usize = 20_000;

/// Palette entries to choose among.
pub struct Choices {
    pub runs: Runs,
    entries: Vec<(u8, Vec3)>,
}

impl Choices {
    /// With no ramps named, any will do.
    pub fn new(palette: &Palette, runs: Runs) -> Self {
        let indices = if runs == Runs::default() { Runs::ALL } else { runs }.indices();
        Self { runs, entries: indices.map(|index| (index as u8, colour_of(palette, index) * WEIGHTS)).collect() }
    }

    fn nearest(&self, wanted: Vec3) -> (u8, Vec3) {
        least_by(self.entries.iter().map(|&entry| (entry.1.distance_squared(wanted), entry)))
    }

    /// The nearest entry, or the one that best mixes with it if that one's share of the mix passes `threshold`.
    pub fn dithered(&self, colour: Vec3, threshold: f32) -> u8 {
        let wanted = colour * WEIGHTS;
        let (first, near) = self.nearest(wanted);
        let mixes = self.entries.iter().map(|&(index, other)| {
            let span = near.distance_squared(other);
            let share = ((wanted - near).dot(other - near) / span.max(1.0)).clamp(0.0, 1.0);
            let speckle = span * SPECKLE_COST * share * (1.0 - share);
            (near.lerp(other, share).distance_squared(wanted) + speckle, (index, share))
        });
        let (second, share) = least_by(mixes);
        // The same pixels take the same colour whichever of the two is nearer, so the pattern does not flip halfway.
        if share > if second > first { threshold } else { 1.0 - threshold } { second } else { first }
    }
}

fn least_by<T: Default>(costed: impl Iterator<Item = (f32, T)>) -> T {
    costed.fold((f32::MAX, T::default()), |best, next| if next.0 < best.0 { next } else { best }).1
}

/// Moves every entry that the interface and the cycles can spare to where a picture needs it, by k-means.
pub fn fit_palette(game: &Palette, pixels: &[Sample]) -> Palette {
    let kept =
        |index: &usize| INTERFACE_RAMPS.iter().any(|ramp| (ramp.shade(0)..=ramp.shade(10)).contains(&(*index as u8)));
    let free: Vec<usize> = Runs::ALL.indices().filter(|index| !kept(index)).collect();
    let colours: Vec<Vec3> = pixels.iter().step_by((pixels.len() / FITTING_PIXELS) | 1).map(|at| at.colour).collect();
    let mut palette = game.clone();
    for (order, &index) in free.iter().enumerate() {
        palette.0[index] = colours[order * colours.len() / free.len()].as_u8vec3().into();
    }
    for _ in 0..FITTING_ROUNDS {
        let choices = Choices::new(&palette, Runs::ALL);
        let mut sums = [(Vec3::ZERO, 0.0); 256];
        for &colour in &colours {
            let (index, found) = choices.nearest(colour * WEIGHTS);
            // Badly served colours pull harder, so that small bright areas get entries too.
            let weight = 1.0 + found.distance_squared(colour * WEIGHTS);
            let sum = &mut sums[usize::from(index)];
            *sum = (sum.0 + colour * weight, sum.1 + weight);
        }
        for &index in free.iter().filter(|&&index| sums[index].1 > 0.0) {
            palette.0[index] = (sums[index].0 / sums[index].1).round().as_u8vec3().into();
        }
    }
    palette
}
