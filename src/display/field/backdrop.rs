//! The ground and its scenery, painted once and kept while they stay in view.

use engine::{Canvas, Point, Rect, Surface, Tint};

use super::scenery::Scenery;
use crate::ground::Ground;

const CHUNK: i32 = 48;

/// Square chunks of the world in a buffer that wraps both ways, so that scrolling moves no pixels.
pub(super) struct Backdrop {
    ground: Ground,
    pixels: Surface,
    /// The chunks across and down the buffer.
    size: Point,
    /// The chunk that each place of the buffer holds.
    held: Vec<Option<Point>>,
}

/// The chunks that an area touches, as a rectangle of chunks.
fn chunks(area: Rect) -> Rect {
    let chunk = |x: i32, y: i32| Point::new(x.div_euclid(CHUNK), y.div_euclid(CHUNK));
    Rect::spanning(chunk(area.x, area.y), chunk(area.right() - 1, area.bottom() - 1))
}

impl Backdrop {
    pub fn new(ground: Ground, view: Rect) -> Self {
        let size = Point::new((view.w + CHUNK - 2) / CHUNK + 1, (view.h + CHUNK - 2) / CHUNK + 1);
        let (pixels, held) = (Surface::new(size.x * CHUNK, size.y * CHUNK), vec![None; (size.x * size.y) as usize]);
        Self { ground, pixels, size, held }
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
        let mut whole = self.pixels.canvas();
        let (canvas, origin) = (&mut whole.clipped(area), Point::default() - shift);
        self.ground.draw(canvas, area, origin);
        let world = area.moved(origin);
        let shaded = |prop: &&super::scenery::Prop| Rect::of_sprite(prop.shadow, prop.at).overlaps(world);
        for props in [&scenery.flat, &scenery.tall] {
            props.iter().filter(shaded).for_each(|prop| canvas.stamp(prop.shadow, prop.at + shift, shadow));
            let shown = props.iter().filter(|prop| prop.bounds.overlaps(world));
            shown.for_each(|prop| canvas.blit(prop.sprite, prop.at + shift));
        }
    }

    /// Fills the canvas's clip, which must have been prepared.
    pub fn draw(&self, canvas: &mut Canvas, shift: Point) {
        let (buffer, first) = (self.pixels.bounds(), canvas.clip().corner() - shift);
        let corner = canvas.clip().corner() - Point::new(first.x.rem_euclid(buffer.w), first.y.rem_euclid(buffer.h));
        for (x, y) in [(0, 0), (buffer.w, 0), (0, buffer.h), (buffer.w, buffer.h)] {
            canvas.copy_from(&self.pixels, buffer, corner + Point::new(x, y));
        }
    }
}
