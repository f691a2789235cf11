//! The signed distance to a shape. Smooth edges, outlines, blur and bevels all come from it.

use glam::{IVec2, Vec2, Vec3Swizzles};

use super::shape::Trace;

/// A value for each sample of a rectangle.
#[derive(Clone, Debug)]
pub struct Field {
    corner: IVec2,
    size: IVec2,
    values: Vec<f32>,
}

impl Field {
    /// Negative inside the shape, and exact as far as `reach` from its edge. Nothing past `limits` is measured.
    pub fn distance_to(trace: &Trace, reach: f32, limits: (IVec2, IVec2)) -> Self {
        let around = |least: Vec2, most: Vec2, (first, end): (IVec2, IVec2)| {
            ((least - reach).floor().as_ivec2().clamp(first, end), (most + reach).ceil().as_ivec2().clamp(first, end))
        };
        let (least, most) = trace.bounds();
        let (corner, end) = around(least, most, limits);
        let size = (end - corner).max(IVec2::ZERO);
        let mut field = Self { corner, size, values: vec![reach; size.element_product() as usize] };
        if field.values.is_empty() {
            return field;
        }
        for (from, to) in trace.pieces() {
            let (run, radius) = ((to - from).xy(), from.z.max(to.z));
            let per_length = run.length_squared().max(1e-6).recip();
            let (first, last) = around(from.min(to).xy() - radius, from.max(to).xy() + radius, (corner, end));
            for at in places(first, last) {
                let offset = at.as_vec2() + 0.5 - from.xy();
                let along = (offset.dot(run) * per_length).clamp(0.0, 1.0);
                let value = field.value_mut(at);
                *value = value.min((offset - run * along).length() - from.lerp(to, along).z);
            }
        }
        if trace.closed {
            field.negate_inside(trace);
        }
        field
    }

    fn negate_inside(&mut self, trace: &Trace) {
        for (row, values) in self.values.chunks_exact_mut(self.size.x as usize).enumerate() {
            let y = (self.corner.y + row as i32) as f32 + 0.5;
            let crossing = trace.pieces().filter(|(from, to)| (from.y < y) != (to.y < y));
            let column = |x: f32| ((x - self.corner.x as f32).round() as usize).min(values.len());
            let mut columns: Vec<usize> =
                crossing.map(|(from, to)| column(from.lerp(to, (y - from.y) / (to.y - from.y)).x)).collect();
            columns.sort_unstable();
            for &[enter, leave] in columns.as_chunks().0 {
                values[enter..leave].iter_mut().for_each(|value| *value = -value.abs());
            }
        }
    }

    /// The top left sample, and the one past the bottom right.
    pub fn limits(&self) -> (IVec2, IVec2) {
        (self.corner, self.corner + self.size)
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn samples(&self) -> impl Iterator<Item = (IVec2, f32)> {
        places(self.corner, self.corner + self.size).zip(self.values.iter().copied())
    }

    pub fn change(&mut self, change: impl Fn(IVec2, f32) -> f32) {
        let places = places(self.corner, self.corner + self.size);
        places.zip(&mut self.values).for_each(|(at, value)| *value = change(at, *value));
    }

    pub fn get(&self, at: IVec2) -> Option<f32> {
        let inside = at.cmpge(self.corner).all() && at.cmplt(self.corner + self.size).all();
        inside.then(|| self.values[self.index(at)])
    }

    /// How the value changes from one sample to the next.
    pub fn slope(&self, at: IVec2) -> Vec2 {
        let value = |step| self.get(at + step).unwrap_or(self.values[self.index(at)]);
        Vec2::new(value(IVec2::X) - value(IVec2::NEG_X), value(IVec2::Y) - value(IVec2::NEG_Y)) / 2.0
    }

    fn value_mut(&mut self, at: IVec2) -> &mut f32 {
        let index = self.index(at);
        &mut self.values[index]
    }

    fn index(&self, at: IVec2) -> usize {
        ((at.y - self.corner.y) * self.size.x + at.x - self.corner.x) as usize
    }
}

/// Every place from `first` up to `end`, row by row.
pub fn places(first: IVec2, end: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| IVec2::new(x, y)))
}
