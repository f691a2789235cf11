//! A scenario's objectives: their list, and their markers on the field and the minimap.

use engine::text::{Catalog, Ink, LINE_HEIGHT, Size};
use engine::{Align, Pen, Point, Rect};
use formats::palette::BLACK;
use rules::scenario::{Gauge, Objective, Text, Weight};
use rules::{Cell, Eyes, TICKS_A_SECOND};

use crate::narrator::worded;
use crate::places::{FIELD, MINIMAP, TROOP_BAR_HEIGHT};
use crate::sketch::Sketch;
use crate::{Narrator, Spot, clock};

const LIST: Rect = Rect::new(FIELD.right() - 294, FIELD.y + 2, 292, 250);
const BULLET_WIDTH: i32 = 20;
/// How far an arrow reaches from its middle, with a margin.
const ARROW_REACH: i32 = 12;
const BLINK_MS: u32 = 480;

/// What the panel shows of a scenario.
pub struct Plot<'a> {
    pub narrator: &'a Narrator,
    pub objectives: Vec<Objective<'a>>,
    /// A cell's pixel on the field, which may be out of view, and on the minimap.
    pub locate: &'a dyn Fn(Cell) -> (Point, Point),
    pub clock_ms: u32,
    /// Then the objectives that were settled long ago are listed too.
    pub is_paused: bool,
    /// Where the pointer is, if it is on a unit, a building or a resource.
    pub pointing_at: Option<Point>,
}

/// An objective's words, marked if it is optional.
pub fn objective_line(text: &Text, weight: Weight, words: &Catalog) -> String {
    let line = worded(text, words);
    if weight == Weight::Optional { words.fill("objective.optional", &[("objective", &line)]) } else { line }
}

/// Draws the box before an objective, ticked if it is met, and returns the ink for its words.
pub fn draw_bullet(pen: &mut Pen, at: Point, met: Option<bool>) -> Ink {
    let area = Rect::new(at.x, at.y, BULLET_WIDTH - 2, LINE_HEIGHT);
    pen.centred_sprite("widget/check", (met == Some(true)).into(), area);
    if met == Some(false) {
        pen.text("×", area, Align::Centre, Ink::BAD);
    }
    met.map_or(Ink::PLAIN, |is_met| if is_met { Ink::GOOD } else { Ink::BAD })
}

fn reading(gauge: Gauge, words: &Catalog) -> String {
    match gauge {
        Gauge::SecondsLeft(seconds) => clock(seconds * TICKS_A_SECOND),
        Gauge::Count(have, need) => format!("{have}/{need}"),
        Gauge::Left(left) => words.fill("objective.left", &[("count", &left)]),
    }
}

impl<E: Eyes> Sketch<'_, '_, E> {
    /// Returns the area taken.
    pub fn objective_list(&mut self) -> Rect {
        let Plot { narrator, objectives, is_paused, .. } = &self.desk.plot;
        if objectives.is_empty() {
            return Rect::default();
        }
        let heading = self.words.get("objective.heading");
        let width = self.pen.kit.typeface.width(&heading, Size::Normal) + 32;
        let tab = Rect::new(LIST.right() - width, LIST.y, width, 22);
        self.button(tab, Spot::Objectives, "button", false);
        self.pen.text(&heading, Rect { x: tab.x + 8, ..tab }, Align::Left, Ink::GOLD);
        self.pen.centred_sprite("widget/arrow", narrator.is_folded.into(), Rect { x: tab.right() - 20, w: 14, ..tab });
        if narrator.can_repeat() {
            let label = self.words.get("objective.repeat");
            let width = self.pen.kit.typeface.width(&label, Size::Normal) + 16;
            let button = Rect { x: tab.x - width - 2, w: width, ..tab };
            self.button(button, Spot::Repeat, "button", false);
            self.pen.text(&label, button, Align::Centre, Ink::PLAIN);
        }

        let is_shown = |it: &&Objective| it.met.is_none() || *is_paused || narrator.has_just_settled(it.name);
        let mut y = tab.bottom();
        for objective in objectives.iter().filter(is_shown).filter(|_| !narrator.is_folded) {
            y += self.objective(objective, y);
        }
        Rect { h: y - LIST.y, ..LIST }
    }

    /// Returns the height taken, which is none if it would make the list too long.
    fn objective(&mut self, objective: &Objective, y: i32) -> i32 {
        let (words, typeface) = (self.words, self.pen.kit.typeface);
        let figure = objective.gauge.map(|gauge| reading(gauge, words)).unwrap_or_default();
        let line = objective_line(objective.text, objective.weight, words);
        let how = match objective.text {
            Text::Key(key) if objective.met.is_none() => words.find(&format!("{key}.how")),
            _ => None,
        };
        let whole = Rect::new(LIST.x + 3 + BULLET_WIDTH, y + 1, LIST.w - 7 - BULLET_WIDTH, LINE_HEIGHT);
        let beside = Rect { w: whole.w - typeface.width(&figure, Size::Normal) - 4, ..whole };
        let height = |text: &str, area: Rect| typeface.wrap(text, area.w).len() as i32 * LINE_HEIGHT;
        let (first, second) = (height(&line, beside), how.map_or(0, |how| height(how, whole)));
        let row = Rect { y, h: first + second + 2, ..LIST };
        if row.bottom() > LIST.bottom() && !self.desk.plot.is_paused || row.bottom() > FIELD.bottom() {
            return 0;
        }
        self.pen.veil(row);
        let is_hot = objective.marker.is_some_and(|cell| self.spot(Rect { h: first, ..row }, Spot::Marker(cell)));
        let ink = draw_bullet(self.pen, Point::new(LIST.x + 3, whole.y), objective.met);
        let ink = if is_hot || how.is_some() { Ink::GOLD } else { ink };
        self.pen.paragraph(&line, Rect { h: first, ..beside }, Align::Left, ink);
        self.pen.text(&figure, whole, Align::Right, Ink::GOLD);
        let below = Rect { y: whole.y + first, h: second, ..whole };
        self.pen.paragraph(how.unwrap_or_default(), below, Align::Left, Ink::PLAIN);
        row.h
    }

    /// A pin on each marked place, or an arrow at the edge of the view toward it. Both keep clear of the list.
    pub fn markers(&mut self, list: Rect) {
        let plot = &self.desk.plot;
        let pulse = (plot.clock_ms / BLINK_MS % 2) as i32;
        let room = plot.narrator.room_above(self.pen.kit);
        let within = Rect { y: room.y + TROOP_BAR_HEIGHT, h: room.h - TROOP_BAR_HEIGHT, ..room }.inset(ARROW_REACH);
        for (objective, cell) in plot.objectives.iter().filter_map(|it| Some((it, it.marker?))) {
            let is_optional = objective.weight == Weight::Optional;
            let (on_field, on_minimap) = (plot.locate)(cell);
            let ring = Rect::new(on_minimap.x, on_minimap.y, 1, 1).inset(-2 - pulse);
            self.pen.outline(ring.inset(-1).intersection(MINIMAP), BLACK);
            self.pen.outline(ring.intersection(MINIMAP), if is_optional { Ink::GOOD } else { Ink::GOLD }.top);

            let (pin, foot) = (self.pen.kit.sprite("mark/banner", 0), on_field - Point::new(0, 3 * pulse));
            let reach = pin.map(|pin| Rect::of_sprite(pin, on_field).inset(-3));
            if let Some(reach) = reach.filter(|&reach| reach.intersection(room) == reach && !reach.overlaps(list)) {
                // It must not hide what the player is about to click.
                if !plot.pointing_at.is_some_and(|at| reach.contains(at)) {
                    self.pen.sprite("mark/banner", is_optional.into(), foot);
                }
            } else {
                let (mut edge, way) = (within.nearest(on_field), on_field - within.centre());
                if list.inset(-ARROW_REACH).contains(edge) {
                    edge.y = (list.bottom() + ARROW_REACH).min(within.bottom());
                }
                let arrow = if way.x.abs() > way.y.abs() { 2 + usize::from(way.x > 0) } else { usize::from(way.y > 0) };
                let area = Rect::new(edge.x, edge.y, 0, 0).inset(2 - ARROW_REACH);
                self.button(area, Spot::Signpost(cell), "button", false);
                self.pen.centred_sprite("widget/arrow", arrow, area);
            }
        }
    }
}
