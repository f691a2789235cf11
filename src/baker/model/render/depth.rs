//! The nearest solid at each sample of a camera.

use glam::{IVec2, Vec3A};

use super::SAMPLES;
use super::camera::Camera;
use super::rays::Rays;
use super::solid::Placed;

/// Samples each way: a screenful of pixels, and some.
const LARGEST: i32 = 4096;

#[derive(Clone, Copy)]
pub struct Hit {
    pub depth: f32,
    pub solid: u32,
}

const MISS: Hit = Hit { depth: f32::INFINITY, solid: u32::MAX };

pub struct DepthBuffer {
    pub camera: Camera,
    /// The first sample, and the size.
    pub corner: IVec2,
    pub size: IVec2,
    hits: Vec<Hit>,
}

impl DepthBuffer {
    /// Covers the samples from `cut[0]` up to `cut[1]`, or else all the solids.
    pub fn trace(solids: &[Placed], camera: Camera, cut: Option<[IVec2; 2]>) -> Result<Self, String> {
        let [low, high] = cut.unwrap_or_else(|| extent(solids.iter().flat_map(Placed::corners), &camera));
        let size = high.saturating_sub(low);
        if size.max_element() > LARGEST || size.min_element() < 0 {
            return Err(format!("the picture is more than {} pixels across", LARGEST / SAMPLES));
        }
        let mut buffer = Self { camera, corner: low, size, hits: vec![MISS; size.element_product() as usize] };
        // The nearest go first, so that most of what they hide is never traced.
        let mut order: Vec<_> =
            solids.iter().zip(0..).map(|(solid, index)| (camera.depth_of(solid.centre()), index)).collect();
        order.sort_by(|left, right| left.0.total_cmp(&right.0));
        for (_, index) in order {
            buffer.add(&solids[index as usize], index);
        }
        Ok(buffer)
    }

    fn add(&mut self, solid: &Placed, index: u32) {
        let camera = self.camera;
        let (corners, end) = (solid.corners(), self.corner + self.size);
        let [low, high] =
            match corners.iter().filter(|&&corner| camera.depth_of(corner) > camera.nearest_depth()).count() {
                0 => return,
                8 => extent(corners, &camera).map(|corner| corner.clamp(self.corner, end)),
                // What reaches behind the eye may show anywhere.
                _ => [self.corner, end],
            };
        for y in low.y..high.y {
            let rays = Rays::of_row(solid, &camera, y);
            let (columns, start) = (rays.columns(), (y - self.corner.y) * self.size.x - self.corner.x);
            for x in columns.start.max(low.x)..columns.end.min(high.x) {
                let hit = &mut self.hits[(start + x) as usize];
                if let Some(depth) = rays.trace(x, hit.depth) {
                    *hit = Hit { depth, solid: index };
                }
            }
        }
    }

    pub fn get(&self, sample: IVec2) -> Option<Hit> {
        let place = sample - self.corner;
        let inside = (place.x as u32) < self.size.x as u32 && (place.y as u32) < self.size.y as u32;
        inside.then(|| self.hits[(place.y * self.size.x + place.x) as usize]).filter(|hit| hit.solid != MISS.solid)
    }

    pub fn point(&self, sample: IVec2, hit: Hit) -> Vec3A {
        self.camera.unproject(sample.as_vec2() + 0.5, hit.depth)
    }

    /// Whether something stands between the camera and a point.
    pub fn hides(&self, point: Vec3A) -> bool {
        let (place, depth) = (self.camera.project(point), self.camera.depth_of(point));
        // Measured from the corner, truncation rounds down, and it is much cheaper than `floor`.
        let sample = (place - self.corner.as_vec2()).as_ivec2().wrapping_add(self.corner);
        self.get(sample).is_some_and(|hit| hit.depth < depth)
    }
}

/// The samples that cover some points, in whole pixels.
pub fn extent(points: impl IntoIterator<Item = Vec3A>, camera: &Camera) -> [IVec2; 2] {
    let places = points.into_iter().map(|point| camera.project(point) / SAMPLES as f32);
    let bounds = places.map(|place| (place, place)).reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)));
    let (low, high) = bounds.unwrap_or_default();
    [low.floor(), high.ceil()].map(|corner| (corner * SAMPLES as f32).as_ivec2())
}
