//! The ground and its scenery, painted once and kept while they stay in view.

use engine::{Canvas, Point, Rect, Surface, Tint};

use super::scenery::{Prop, Scenery};
use super::wrapped::Wrapped;
use crate::ground::Ground;

const CHUNK: i32 = 48;

/// It is painted in square chunks.
pub(super) struct Backdrop {
    ground: Ground,
    pixels: Wrapped,
    /// The chunks across and down the buffer.
    size: Point,
    /// The chunk that each place of the buffer holds.
    held: Vec<Option<Point>>,
}

/// The chunks that an area touches, as a rectangle of chunks.
fn chunks(area: Rect) -> Rect {
    area.on_grid(Point::new(CHUNK, CHUNK))
}

impl Backdrop {
    pub fn new(ground: Ground, view: Rect) -> Self {
        let size = Point::new((view.w + CHUNK - 2) / CHUNK + 1, (view.h + CHUNK - 2) / CHUNK + 1);
        let (pixels, held) = (Surface::new(size.x * CHUNK, size.y * CHUNK), vec![None; (size.x * size.y) as usize]);
        Self { ground, pixels: Wrapped(pixels), size, held }
    }

    /// The world pixels that it holds for a window.
    pub fn extent(&self, window: Rect) -> Rect {
        let first = chunks(window);
        Rect::new(first.x * CHUNK, first.y * CHUNK, self.size.x * CHUNK, self.size.y * CHUNK)
    }

    pub fn forget(&mut self, area: Rect) {
        let stale = chunks(area);
        self.held.iter_mut().for_each(|held| *held = held.filter(|&chunk| !stale.contains(chunk)));
    }

    /// Paints the chunks of a window that it lacks, each run of them at once.
    pub fn prepare(&mut self, window: Rect, scenery: &Scenery, shadow: &Tint) {
        let wanted = chunks(window);
        let mut pending: Option<(Rect, Point)> = None;
        for chunk in (wanted.y..wanted.bottom()).flat_map(|y| (wanted.x..wanted.right()).map(move |x| Point::new(x, y)))
        {
            let place = Point::new(chunk.x.rem_euclid(self.size.x), chunk.y.rem_euclid(self.size.y));
            if self.held[(place.y * self.size.x + place.x) as usize].replace(chunk) == Some(chunk) {
                continue;
            }
            let area = Rect::new(place.x * CHUNK, place.y * CHUNK, CHUNK, CHUNK);
            let shift = area.corner() - Point::new(chunk.x * CHUNK, chunk.y * CHUNK);
            pending = match pending {
                Some((run, same))
                    if same == shift && run.union(area).w * run.union(area).h == run.w * run.h + CHUNK * CHUNK =>
                {
                    Some((run.union(area), shift))
                }
                finished => {
                    finished.into_iter().for_each(|(run, shift)| self.paint(run, shift, scenery, shadow));
                    Some((area, shift))
                }
            };
        }
        pending.into_iter().for_each(|(run, shift)| self.paint(run, shift, scenery, shadow));
    }

    fn paint(&mut self, area: Rect, shift: Point, scenery: &Scenery, shadow: &Tint) {
        let mut whole = self.pixels.0.canvas();
        let (canvas, origin) = (&mut whole.clipped(area), -shift);
        self.ground.draw(canvas, area, origin);
        let world = area.moved(origin);
        let shaded = |prop: &&Prop| Rect::of_sprite(prop.shadow, prop.at).overlaps(world);
        for props in [&scenery.flat, &scenery.tall] {
            props.iter().filter(shaded).for_each(|prop| canvas.stamp(prop.shadow, prop.at + shift, shadow));
            let shown = props.iter().filter(|prop| prop.bounds.overlaps(world));
            shown.for_each(|prop| canvas.blit(prop.sprite, prop.at + shift));
        }
    }

    /// Fills an area, which must have been prepared.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, shift: Point) {
        self.pixels.read(canvas, area, shift);
    }
}
