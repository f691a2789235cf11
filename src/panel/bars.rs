//! The top bar, the status bar and the troop bar.

use control::Control;
use engine::text::{Ink, Size};
use engine::{Align, Point, Rect};
use formats::Ramp;
use rules::{Eyes, Resource, SLOTS};

use crate::places::{FIELD, STATUS_BAR, TOP_BAR, TROOP_BAR_PITCH};
use crate::sketch::Sketch;
use crate::{Spot, clock};

const STOCK_WIDTH: i32 = 60;

impl<E: Eyes> Sketch<'_, '_, E> {
    /// A 16-pixel mark, and a few words after it.
    pub fn figure(&mut self, area: Rect, mark: (&str, usize), text: &str, ink: Ink, spot: Spot) {
        self.spot(area, spot);
        self.pen.sprite(&format!("mark/{}", mark.0), mark.1, Point::new(area.x, area.centre().y - 8));
        self.pen.text(text, Rect { x: area.x + 18, w: area.w - 18, ..area }, Align::Left, ink);
    }

    pub fn top_bar(&mut self) {
        let cell = |x, w| Rect { x, w, ..TOP_BAR };
        for (x, resource) in (8..).step_by(STOCK_WIDTH as usize).zip(Resource::ALL) {
            let amount = self.eyes.stock()[resource].min(99_999).to_string();
            self.figure(cell(x, STOCK_WIDTH), (resource.into(), 0), &amount, Ink::PLAIN, Spot::Stock(resource));
        }
        let used = self.eyes.slots_used();
        let ink = if used as usize >= SLOTS { Ink::BAD } else { Ink::PLAIN };
        self.figure(cell(248, 72), ("men", 0), &format!("{used}/{SLOTS}"), ink, Spot::Slots);

        let wind = self.eyes.wind();
        let name = self.words.name("wind", wind.toward.turned(4).into());
        let ink = if wind.coming.is_some() { Ink::BAD } else { Ink::PLAIN };
        self.figure(cell(322, 84), ("wind", wind.toward.index()), &name, ink, Spot::Wind);
        self.pen.text(&clock(self.eyes.tick()), cell(406, 42), Align::Right, Ink::GOLD);
        self.bar_button(Point::new(453, TOP_BAR.y + 1), Spot::Menu, "mark/menu", 0);
    }

    pub fn status_bar(&mut self) {
        let idle = Control::idle_workers(self.eyes).count();
        self.bar_button(Point::new(3, STATUS_BAR.y + 1), Spot::IdleWorker, "mark/idle", idle);
        self.bar_button(Point::new(28, STATUS_BAR.y + 1), Spot::Army, "mark/army", Control::army(self.eyes).count());
        if let Some((line, is_complaint)) = self.desk.status {
            let room = Rect { x: 58, w: STATUS_BAR.w - 62, ..STATUS_BAR };
            self.pen.text(line, room, Align::Left, if is_complaint { Ink::BAD } else { Ink::PLAIN });
        }
    }

    fn bar_button(&mut self, at: Point, spot: Spot, mark: &str, count: usize) {
        let area = Rect::new(at.x, at.y, 24, 22);
        self.button(area, spot, "button", false);
        self.pen.centred_sprite(mark, 0, area);
        if count > 0 {
            self.corner_number(area.inset(1), count, Ink::GOLD);
        }
    }

    /// A small number in the lower right of an area.
    pub fn corner_number(&mut self, area: Rect, number: usize, ink: Ink) {
        let text = number.to_string();
        let width = self.pen.kit.typeface.width(&text, Size::Small) + 1;
        let corner = Rect::new(area.right() - width, area.bottom() - 8, width, 8);
        self.pen.fill(corner, Ramp::Timber.shade(0));
        self.pen.text_at(&text, corner.corner() + Point::new(1, 1), ink.sized(Size::Small));
    }

    /// Each general's face, with his followers' number and their morale.
    pub fn troop_bar(&mut self) {
        let eyes = self.eyes;
        for (x, troop) in (FIELD.x + 2..FIELD.right() - 36).step_by(TROOP_BAR_PITCH as usize).zip(eyes.troops()) {
            let area = Rect::new(x, FIELD.y + 2, 36, 42);
            let is_selected = self.desk.control.selection().ids().contains(&troop.id);
            self.button(area, Spot::Troop(troop.id), "slot", is_selected);
            let face = Rect::new(x + 3, area.y + 3, 30, 30);
            self.pen.sprite(&format!("face/{}", eyes.rules()[troop.general].id), 0, face.corner());
            self.corner_number(face, troop.members.len(), Ink::PLAIN);
            let ramp = if troop.routed { Ramp::Lacquer } else { Ramp::Gold };
            self.pen.gauge(Rect { y: face.bottom(), h: 6, ..face }, troop.morale.into(), 100, ramp);
            if eyes.unit(troop.id).is_some_and(|general| general.engaged) {
                self.pen.outline(face, Ink::BAD.top);
            }
            if is_selected {
                self.pen.outline(area, Ink::GOLD.top);
            }
        }
    }
}
