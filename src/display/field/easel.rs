//! Paints the stale tiles of the picture, all in one pass over the scene.
//!
//! It is done on an easel, of which only the stale tiles are kept. So a stroke that touches several is drawn once, and
//! none needs clipping at its sides.

use engine::{Canvas, Dirty, Point, Rect, SCREEN, Surface};

use super::Battlefield;
use super::census::Census;
use super::scene::{Layer, Stroke};

pub(super) struct Easel {
    /// As wide as the screen, with the window in the middle.
    pixels: Surface,
}

impl Easel {
    pub fn new(view: Rect) -> Self {
        Self { pixels: Surface::new(SCREEN.w, view.h) }
    }

    /// What turns a world pixel into one of the easel's when added to it.
    pub fn shift_for(&self, window: Rect) -> Point {
        Point::new((SCREEN.w - window.w) / 2, 0) - window.corner()
    }
}

/// A stroke that touches something stale, and the rows in which it does.
type Wanted<'a> = (&'a Stroke, Rect);

impl Battlefield {
    /// `stale` is in the easel's pixels. Returns the areas of the world that were painted.
    pub(super) fn paint(&mut self, stale: &Dirty, window: Rect) -> Vec<Rect> {
        let (shift, scenes, films) = (self.easel.shift_for(window), &self.scenes, &self.films);
        let mut areas: Vec<_> = stale.within(window.moved(shift)).collect();
        let canvas = &mut self.easel.pixels.canvas();
        let wanted = |layer: Layer| {
            let mut wanted = Vec::with_capacity(scenes.iter().map(|[scene, _]| scene.layer(layer).len()).sum());
            for [scene, _] in scenes {
                for stroke in scene.layer(layer) {
                    wanted.extend(stale.band(stroke.bounds.moved(shift)).map(|band| (stroke, band)));
                }
            }
            wanted
        };
        let draw = |canvas: &mut Canvas, (stroke, band): Wanted| stroke.draw(&mut canvas.clipped(band), shift, films);
        areas.iter().for_each(|&area| self.backdrop.draw(canvas, area, shift));

        // The backdrop has the scenery already, so a prop is drawn again only where something behind it has been.
        let (mut overdrawn, mut props) = (Dirty::default(), self.scenery.tall.as_slice());
        let mut cover = |canvas: &mut Canvas, overdrawn: &mut Dirty, depth: i32| {
            while let Some((prop, rest)) = props.split_first().filter(|(prop, _)| prop.at.y < depth) {
                if let Some(band) = overdrawn.band(prop.bounds.moved(shift)) {
                    canvas.clipped(band).blit(prop.sprite, prop.at + shift);
                    overdrawn.add_from(stale, prop.bounds.moved(shift).intersection(band));
                }
                props = rest;
            }
        };
        for low in [Layer::Ground, Layer::Shadow, Layer::Underfoot].into_iter().flat_map(wanted) {
            draw(canvas, low);
            overdrawn.add_from(stale, low.0.bounds.moved(shift));
        }
        for standing in back_to_front(wanted(Layer::Standing)) {
            cover(canvas, &mut overdrawn, standing.0.depth);
            draw(canvas, standing);
            overdrawn.add_from(stale, standing.0.bounds.moved(shift));
        }
        cover(canvas, &mut overdrawn, i32::MAX);
        wanted(Layer::Air).into_iter().for_each(|stroke| draw(canvas, stroke));

        if let Some(night) = &mut self.night {
            let glows = scenes.iter().flat_map(|[scene, _]| &scene.glows).copied().collect();
            night.kindle(Census::windows_like(window), glows);
            areas.iter().for_each(|&area| night.draw(canvas, area, shift));
        }
        self.shroud.draw(canvas, shift, stale);
        wanted(Layer::Marks).into_iter().for_each(|stroke| draw(canvas, stroke));

        for area in &mut areas {
            self.picture.write(&self.easel.pixels, *area, shift);
            *area = area.moved(-shift);
        }
        areas
    }
}

/// A counting sort, which keeps the order of those of one depth. Depths span little more than the view's height.
fn back_to_front(strokes: Vec<Wanted>) -> Vec<Wanted> {
    let depths = || strokes.iter().map(|(stroke, _)| stroke.depth);
    let (Some(least), Some(most)) = (depths().min(), depths().max()) else { return strokes };
    let mut places = vec![0u32; (most - least) as usize + 1];
    depths().for_each(|depth| places[(depth - least) as usize] += 1);
    places.iter_mut().fold(0, |before, place| before + std::mem::replace(place, before));
    let mut sorted = strokes.clone();
    for wanted in strokes {
        let place = &mut places[(wanted.0.depth - least) as usize];
        sorted[*place as usize] = wanted;
        *place += 1;
    }
    sorted
}
