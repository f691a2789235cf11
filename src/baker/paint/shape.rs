//! Outlines and strokes, as their words describe them.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2, Vec3, Vec3Swizzles};

use crate::script::{Fault, Knot, Words};

const OVAL_SIDES: usize = 40;
const CURVE_STEPS: usize = 6;

/// A path as it was written.
#[derive(Clone, Debug)]
pub struct Shape {
    knots: Vec<Knot>,
    curved: bool,
    closed: bool,
}

/// A path as straight pieces between points, each of which has a radius as its third part.
#[derive(Clone, Debug)]
pub struct Trace {
    pub points: Vec<Vec3>,
    /// An outline to fill, and not a stroke.
    pub closed: bool,
}

impl Shape {
    pub fn read(verb: &str, words: &mut Words) -> Result<Self, Fault> {
        let plain = |place| Knot { place, width: None, corner: true };
        let (knots, curved, closed) = match verb {
            "rect" => {
                let (corner, size) = (words.point()?, words.point()?);
                ([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|far| plain(corner + size * far)).into(), false, true)
            }
            "oval" => {
                let (centre, radii) = (words.point()?, words.point()?);
                let rim = |side| plain(centre + radii * Vec2::from_angle(side as f32 * TAU / OVAL_SIDES as f32));
                ((0..OVAL_SIDES).map(rim).collect(), false, true)
            }
            "poly" | "blob" => (words.knots()?, verb == "blob", true),
            "line" | "stroke" => (words.knots()?, verb == "stroke", false),
            _ => return Err(format!("`{verb}` is not a shape, `group` or `use`")),
        };
        if knots.len() < 2 {
            return Err(format!("`{verb}` needs two points or more"));
        }
        Ok(Self { knots, curved, closed })
    }

    /// Completes the right half of a path with its mirror image.
    pub fn make_symmetric(&mut self) {
        let off_axis = self.knots.iter().rev().filter(|knot| knot.place.x != 0.0);
        let left: Vec<Knot> = off_axis.map(|knot| Knot { place: knot.place * Vec2::new(-1.0, 1.0), ..*knot }).collect();
        let at = if self.closed { self.knots.len() } else { 0 };
        self.knots.splice(at..at, left);
    }

    pub fn trace(&self, placing: Affine2) -> Trace {
        let (zoom, mut width) = (zoom(placing), if self.closed { 0.0 } else { 1.0 });
        let place = |knot: &Knot| {
            width = knot.width.unwrap_or(width);
            placing.transform_point2(knot.place).extend(width * zoom / 2.0)
        };
        let knots: Vec<Vec3> = self.knots.iter().map(place).collect();
        Trace { points: if self.curved { self.curve(&knots) } else { knots }, closed: self.closed }
    }

    /// A cubic through the knots. Tangents are as long as the piece, so that uneven spacing does not overshoot.
    fn curve(&self, knots: &[Vec3]) -> Vec<Vec3> {
        let count = knots.len();
        let tangent = |at: usize, chord: Vec3| {
            if self.knots[at].corner || !self.closed && (at == 0 || at == count - 1) {
                return chord;
            }
            let across = knots[(at + 1) % count].xy() - knots[(at + count - 1) % count].xy();
            (across.normalize_or_zero() * chord.xy().length()).extend(chord.z)
        };
        let piece = |from: usize| {
            let to = (from + 1) % count;
            let (start, end) = (knots[from], knots[to]);
            let (lead, trail) = (start + tangent(from, end - start) / 3.0, end - tangent(to, end - start) / 3.0);
            (0..CURVE_STEPS).map(|step| step as f32 / CURVE_STEPS as f32).map(move |t| {
                let middle = lead.lerp(trail, t);
                start.lerp(lead, t).lerp(middle, t).lerp(middle.lerp(trail.lerp(end, t), t), t)
            })
        };
        let open_end = (!self.closed).then(|| knots[count - 1]);
        (0..count - usize::from(!self.closed)).flat_map(piece).chain(open_end).collect()
    }
}

impl Trace {
    pub fn pieces(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let ends = self.points.iter().cycle().skip(1);
        self.points.iter().copied().zip(ends.copied()).take(self.points.len() - usize::from(!self.closed))
    }

    /// The top left and bottom right corners.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let grow = |(least, most): (Vec2, Vec2), at: &Vec3| (least.min(at.xy() - at.z), most.max(at.xy() + at.z));
        self.points.iter().fold((Vec2::MAX, Vec2::MIN), grow)
    }
}

/// How much a placing enlarges widths.
pub fn zoom(placing: Affine2) -> f32 {
    placing.matrix2.determinant().abs().sqrt()
}
