//! What may change from frame to frame, as strokes in ordered layers. Two scenes tell what changed between them.

use engine::{Point, Rect};

use super::art::Shaded;
use super::films::Film;
use super::picking::Target;
pub(crate) use super::stroke::{Paint, Stroke};

/// How often a scene is composed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Once a tick: buildings, fires, smoke, and the units that stand.
    Ticking,
    /// In every frame: what moves between ticks, and the player's marks.
    Gliding,
}

/// From bottom to top. Night and the shroud fall on all but the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    /// Ruins, the fallen, wakes and reflections.
    Ground,
    Shadow,
    /// Rings and chains.
    Underfoot,
    /// Painted from back to front, together with the scenery.
    Standing,
    Air,
    Marks,
}

/// A flame's light on its surroundings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glow {
    pub at: Point,
    /// From 0, a lantern, to 7, a burning ship.
    pub size: u8,
}

impl Glow {
    pub const SIZES: u8 = 8;

    pub fn bounds(self) -> Rect {
        let radius = 48 + 20 * i32::from(self.size);
        // Whole blocks of the light buffer.
        Rect::new((self.at.x & !3) - radius, (self.at.y & !1) - radius / 2, 2 * radius, radius)
    }
}

#[derive(Default)]
pub(crate) struct Scene {
    /// What lies wholly outside these world pixels is left out.
    window: Rect,
    layers: [Vec<Stroke>; 6],
    pub glows: Vec<Glow>,
    /// Single pixels, with their colours, that lie over the picture and are no part of it.
    pub cinders: Vec<(Point, u8)>,
    pub targets: Vec<Target>,
}

impl Scene {
    pub fn begin(&mut self, window: Rect) {
        self.window = window;
        self.layers.iter_mut().for_each(Vec::clear);
        self.glows.clear();
        self.cinders.clear();
        self.targets.clear();
    }

    pub fn is_near(&self, at: Point, pixels: i32) -> bool {
        self.window.inset(-pixels).contains(at)
    }

    pub fn layer(&self, layer: Layer) -> &[Stroke] {
        &self.layers[layer as usize]
    }

    #[inline]
    pub fn add(&mut self, layer: Layer, stroke: Stroke) {
        if stroke.bounds.overlaps(self.window) {
            self.layers[layer as usize].push(stroke);
        }
    }

    #[inline]
    pub fn put(&mut self, layer: Layer, paint: Paint, at: Point) {
        self.add(layer, Stroke::new(paint, at));
    }

    #[inline]
    pub fn cast_shadow(&mut self, art: Shaded, frame: usize, at: Point) {
        self.put(Layer::Shadow, Paint::Stamp(art.shadow.frame(frame), Film::Shadow), at);
    }

    #[inline]
    pub fn scatter(&mut self, at: Point, colour: u8) {
        if self.window.contains(at) {
            self.cinders.push((at, colour));
        }
    }

    pub fn shine(&mut self, at: Point, size: u8) {
        self.glows.extend(Some(Glow { at, size }).filter(|glow| glow.bounds().overlaps(self.window)));
    }

    /// Reports where the strokes of the two differ.
    pub fn changes_from(&self, old: &Self, mut changed: impl FnMut(Rect)) {
        for (new, old) in self.layers.iter().zip(&old.layers) {
            differences(new, old, |stroke| changed(stroke.bounds));
        }
    }
}

/// Reports all but a sequence that the two lists share. Looking only a little way ahead keeps this linear,
/// and at worst reports too much.
pub(super) fn differences<T: PartialEq>(new: &[T], mut old: &[T], mut differs: impl FnMut(&T)) {
    const LOOK_AHEAD: usize = 4;
    for (index, item) in new.iter().enumerate() {
        if let Some((_, rest)) = old.split_first().filter(|&(first, _)| first == item) {
            old = rest;
            continue;
        }
        if let Some(found) = (1..LOOK_AHEAD.min(old.len())).find(|&ahead| old[ahead] == *item) {
            old[..found].iter().for_each(&mut differs);
            old = &old[found + 1..];
            continue;
        }
        differs(item);
        if let Some((gone, rest)) = old.split_first()
            && !new[index + 1..].iter().take(LOOK_AHEAD).any(|later| later == gone)
        {
            differs(gone);
            old = rest;
        }
    }
    old.iter().for_each(differs);
}
