//! Draws the whole panel, noting as it goes what lies where.

use control::{Bindings, Control};
use engine::text::Catalog;
use engine::{Pen, Point, Rect};
use rules::{Cell, Eyes, Id, Resource, Side};

use crate::Plot;
use crate::places::CHROME;

/// A part of the panel that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Slot(usize),
    /// One of the selection, or of its troop.
    Badge(Id),
    /// All of the selection that are of a kind with this one.
    Alike(Id),
    Queued(Id, u8),
    Troop(Id),
    Menu,
    IdleWorker,
    Army,
    Stock(Resource),
    Slots,
    Wind,
    Likeness(Id),
    Offence(Id),
    Guard(Id),
    Formation(Id),
    /// The heading of the list of objectives.
    Objectives,
    /// An objective that has a place.
    Marker(Cell),
    /// The arrow toward such a place that is out of view.
    Signpost(Cell),
    /// A scenario's line of dialogue.
    Speech,
    /// The button that brings back the line before.
    Repeat,
    /// Explained by the string `tip.<name>`.
    Note(&'static str),
}

/// What the panel shows.
pub struct Desk<'a, E> {
    pub eyes: &'a E,
    pub control: &'a Control,
    pub bindings: &'a Bindings,
    /// The line in the status bar, and whether it is a complaint.
    pub status: Option<(&'a str, bool)>,
    pub plot: Plot<'a>,
}

#[derive(Default)]
pub struct Panel {
    spots: Vec<(Rect, Spot)>,
    /// Where the pointer is, if nothing covers the panel.
    pub pointer: Option<Point>,
    pub is_pressed: bool,
}

impl Panel {
    /// The spot under the pointer, as last drawn.
    pub fn hot(&self) -> Option<Spot> {
        self.under_pointer().map(|(_, spot)| spot)
    }

    fn under_pointer(&self) -> Option<(Rect, Spot)> {
        self.spots.iter().copied().rfind(|(area, _)| self.pointer.is_some_and(|pointer| area.contains(pointer)))
    }

    /// `over_field` adds what goes beneath the tooltip.
    pub fn draw(&mut self, pen: &mut Pen, desk: &Desk<impl Eyes>, over_field: impl FnOnce(&mut Pen)) {
        self.spots.clear();
        let mut sketch = Sketch { words: &pen.kit.words, pen, eyes: desk.eyes, desk, panel: self };
        for part in CHROME {
            sketch.pen.cropped_sprite("interface/battle", Point::default(), 0, part);
        }
        sketch.top_bar();
        sketch.status_bar();
        let list = sketch.objective_list();
        sketch.markers(list);
        sketch.troop_bar();
        sketch.speech();
        sketch.details();
        sketch.command_grid();
        over_field(sketch.pen);
        let has_tip = |&(_, spot): &(Rect, Spot)| !matches!(spot, Spot::Speech | Spot::Marker(_));
        if let Some((area, spot)) = sketch.panel.under_pointer().filter(has_tip) {
            let tip = sketch.tip(spot);
            tip.draw(pen, area, desk.plot.narrator.room_above(pen.kit).inset(2));
        }
    }
}

pub(crate) struct Sketch<'a, 'kit, E> {
    pub pen: &'a mut Pen<'kit>,
    pub words: &'kit Catalog,
    pub eyes: &'a E,
    pub desk: &'a Desk<'a, E>,
    panel: &'a mut Panel,
}

impl<E: Eyes> Sketch<'_, '_, E> {
    /// Notes a spot, and says whether the pointer is on it.
    pub fn spot(&mut self, area: Rect, spot: Spot) -> bool {
        self.panel.spots.push((area, spot));
        self.panel.pointer.is_some_and(|pointer| area.contains(pointer))
    }

    /// A spot with a frame of the given family, which lights up and sinks.
    pub fn button(&mut self, area: Rect, spot: Spot, frame: &str, is_latched: bool) {
        let is_hot = self.spot(area, spot);
        let state = if is_latched || (is_hot && self.panel.is_pressed) {
            "-down"
        } else if is_hot {
            "-hot"
        } else {
            ""
        };
        self.pen.frame(&format!("frame/{frame}{state}"), area);
    }

    pub fn colour(&self, side: Side) -> u8 {
        self.eyes.seat(side).map_or(0, |seat| seat.colour)
    }
}
