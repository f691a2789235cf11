//! Lays one shape on the paper.

use formats::Palette;
use glam::{Affine2, IVec2, Vec2, Vec3, Vec3Swizzles};

use super::brush::{Brush, Ink, Lighting, Thinning};
use super::field::Field;
use super::palette::{Run, Runs};
use super::paper::{Paper, Sample, ordered_threshold};
use super::shape::{Shape, zoom};
use crate::model::Photograph;
use crate::noise::{Clouds, hash};

/// At the upper left, as for the models.
const SUN: Vec3 = Vec3::new(-0.48, -0.64, 0.6);
const EDGE_DARKNESS: f32 = 0.88;
const DROP_DARKNESS: f32 = 0.5;

pub struct Coat<'a> {
    pub brush: &'a Brush,
    pub palette: &'a Palette,
    /// That of the brush's ink, if it is a scene.
    pub photograph: Option<&'a Photograph>,
    /// From the shape's own coordinates to samples.
    pub placing: Affine2,
    /// How much of each sample the enclosing shape covers.
    pub clip: Option<&'a Field>,
    pub seed: i32,
}

/// Where a sample lies, in each of the terms that effects use.
struct Spot {
    sample: IVec2,
    pixel: Vec2,
    local: Vec2,
    /// From -1 to 1 across the shape's bounds.
    within: Vec2,
    depth: f32,
    /// That of the scene beneath.
    distance: Option<f32>,
}

impl Coat<'_> {
    /// Paints the shape, and returns how much of each sample it covers.
    pub fn lay(&self, shape: &Shape, paper: &mut Paper) -> Field {
        let Self { brush, placing, .. } = *self;
        let (trace, zoom, fineness) = (shape.trace(placing), zoom(placing), paper.fineness as f32);
        let limits = self.clip.map_or(paper.limits(), Field::limits);
        let mut field = Field::distance_to(&trace, brush.reach() * zoom + 2.0, limits);
        let (picture, mut draws) = (paper.period.as_vec2(), 0);
        let mut clouds = |feature: Option<Vec2>| {
            draws += 1;
            Clouds::new(picture, feature.unwrap_or(picture), hash(self.seed, draws, 1))
        };
        let pixel = |sample: IVec2| (sample.as_vec2() + 0.5) / fineness;

        for rough in &brush.rough {
            let clouds = clouds(Some(rough.feature));
            field.change(|at, distance| distance + clouds.at(pixel(at)).clamp(-1.5, 1.5) * rough.amount * zoom);
        }
        field.change(|_, distance| distance - brush.grow * zoom);
        if let Some(width) = brush.hollow {
            field.change(|_, distance| distance.abs() - width * zoom / 2.0);
        }
        let blur = (brush.soft * zoom).max(1.0);
        let unplacing = placing.inverse();
        let local = |sample: IVec2| unplacing.transform_point2(sample.as_vec2() + 0.5);
        let cover = |at: IVec2, distance: f32| {
            let linear = (0.5 - distance / blur).clamp(0.0, 1.0);
            let shown = |photograph: &Photograph| photograph.get(local(at)).map_or(0.0, |dot| dot.opacity);
            linear
                * linear
                * (3.0 - 2.0 * linear)
                * self.photograph.map_or(1.0, shown)
                * self.clip.map_or(1.0, |clip| clip.get(at).unwrap_or(0.0))
        };

        let edge = brush.edge.unwrap_or(0.0) * zoom;
        if let Some(step) = brush.drop.map(|drop| (drop * fineness).round().as_ivec2()) {
            for (at, distance) in field.samples() {
                paper.touch(at + step, |sample| sample.darken(cover(at + step, distance - edge) * DROP_DARKNESS));
            }
        }
        if brush.edge.is_some() {
            for (at, distance) in field.samples() {
                paper.touch(at, |sample| sample.outline(cover(at, distance - edge), EDGE_DARKNESS));
            }
        }

        let lighting: Vec<_> = brush.lighting.iter().map(|effect| (effect, clouds(effect.feature()))).collect();
        let thinning: Vec<_> = brush.thinning.iter().map(|effect| (effect, clouds(effect.feature()))).collect();
        let before = matches!(brush.ink, Ink::Reflection | Ink::Waver).then(|| paper.clone());
        let (least, most) = trace.bounds();
        for (sample, distance) in field.samples() {
            let covered = cover(sample, distance);
            if covered <= 0.0 {
                continue;
            }
            let centre = sample.as_vec2() + 0.5;
            let within = (centre - least) / (most - least).max(Vec2::ONE) * 2.0 - 1.0;
            let (depth, distance) = (-distance / zoom, paper.nearest(sample).distance);
            let spot = Spot { sample, pixel: pixel(sample), local: local(sample), within, depth, distance };
            let opacity = thinning.iter().fold(covered, |opacity, (effect, clouds)| opacity * effect.at(&spot, clouds));
            if opacity > 0.0 {
                let base = brush.shades.x + (brush.shades.y - brush.shades.x) * (within.y / 2.0 + 0.5);
                let light: f32 = lighting.iter().map(|(effect, clouds)| effect.at(&spot, clouds, &field)).sum();
                self.dab(paper, before.as_ref(), &spot, base + light, opacity.min(1.0));
            }
        }
        field.change(cover);
        field
    }

    fn dab(&self, paper: &mut Paper, before: Option<&Paper>, spot: &Spot, shade: f32, opacity: f32) {
        let at = spot.sample;
        let (pixel, fineness) = (at.div_euclid(IVec2::splat(paper.fineness)), paper.fineness as f32);
        let earlier = |at: IVec2| before.map(|paper| paper.nearest(at)).unwrap_or_default();
        paper.touch(at, |sample| match &self.brush.ink {
            Ink::Run(run) => {
                let paint = Sample::new(run.colour(self.palette, shade), Runs::only(*run));
                if self.brush.shines { sample.shine(paint, opacity) } else { sample.cover(paint, opacity) }
            }
            Ink::Exact(indices) if opacity > ordered_threshold(pixel) => {
                let index = indices.start + (shade.round() as i32).rem_euclid(indices.len() as i32) as u8;
                *sample = Sample::exact(self.palette, index);
            }
            Ink::Scene(_) => {
                if let Some(dot) = self.photograph.and_then(|photograph| photograph.get(spot.local)) {
                    let runs = if dot.is_team { Runs::only(Run::TEAM) } else { Runs::RAMPS };
                    let paint = Sample::new(dot.colour * (1.0 + shade / 5.0).max(0.0), runs);
                    sample.cover(Sample { distance: Some(dot.distance), ..paint }, opacity);
                }
            }
            Ink::Exact(_) | Ink::Clip => {}
            Ink::Shadow => sample.darken(opacity),
            Ink::Reflection => sample.cover(earlier(at.with_y((2.0 * shade * fineness) as i32 - at.y)), opacity),
            Ink::Waver => *sample = earlier(at + IVec2::X * (shade * opacity * fineness).round() as i32),
        });
    }
}

/// How far a place has come from one point toward another, from 0 to 1.
fn progress(place: Vec2, from: Vec2, to: Vec2) -> f32 {
    ((place - from).dot(to - from) / (to - from).length_squared().max(1e-6)).clamp(0.0, 1.0)
}

impl Lighting {
    fn feature(&self) -> Option<Vec2> {
        if let Self::Grain(mottle) | Self::Relief(mottle) = self { Some(mottle.feature) } else { None }
    }

    fn at(&self, spot: &Spot, clouds: &Clouds, field: &Field) -> f32 {
        match *self {
            Self::Bevel { width, amount } => {
                let steepness = (1.0 - (spot.depth / width).max(0.0).powi(2)).max(0.0);
                field.slope(spot.sample).clamp_length_max(1.0).dot(SUN.xy().normalize()) * steepness * amount
            }
            Self::Ball(amount) => {
                let normal = spot.within.extend((1.0 - spot.within.length_squared()).max(0.0).sqrt());
                (normal.dot(SUN) - SUN.z) * amount
            }
            Self::Fade { from, to, amount } => progress(spot.local, from, to) * amount,
            Self::Glow { centre, radii, amount } => {
                (1.0 - ((spot.local - centre) / radii).length()).max(0.0).powi(2) * amount
            }
            Self::Grain(mottle) => clouds.at(spot.pixel) * mottle.amount,
            Self::Relief(mottle) => {
                let step = SUN.xy() * mottle.feature / 12.0;
                (clouds.at(spot.pixel - step) - clouds.at(spot.pixel + step)) * 2.0 * mottle.amount
            }
        }
    }
}

impl Thinning {
    fn feature(&self) -> Option<Vec2> {
        match *self {
            Self::Wisp(mottle) => Some(mottle.feature),
            Self::Patches { feature, .. } => Some(feature),
            _ => None,
        }
    }

    fn at(&self, spot: &Spot, clouds: &Clouds) -> f32 {
        match *self {
            Self::Even(opacity) => opacity,
            Self::Toward { from, to } => 1.0 - progress(spot.local, from, to),
            Self::Halo => (1.0 - spot.within.length()).max(0.0).powi(2),
            Self::Beyond(Vec2 { x: none, y: full }) => {
                ((spot.distance.unwrap_or(f32::MAX) - none) / (full - none)).clamp(0.0, 1.0)
            }
            Self::Wisp(mottle) => (0.5 + clouds.at(spot.pixel) * mottle.amount).clamp(0.0, 1.0),
            Self::Patches { above, .. } => ((clouds.at(spot.pixel) - above) * 12.0).clamp(0.0, 1.0),
        }
    }
}
