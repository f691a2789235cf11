//! The box in which a scenario's people speak.

use engine::text::{Ink, LINE_HEIGHT};
use engine::{Align, Kit, Rect};
use rules::Eyes;
use rules::scenario::Speaker;

use crate::narrator::worded;
use crate::places::FIELD;
use crate::sketch::Sketch;
use crate::{Narrator, Spot};

const MARGIN: i32 = 7;
const PORTRAIT: Rect = Rect::new(0, 0, 56, 68);
const ARROW_WIDTH: i32 = 14;

/// Where the words go within the box.
fn words_area(speaker: Speaker, frame: Rect) -> Rect {
    let (indent, drop) = if speaker.0.is_some() { (PORTRAIT.w + MARGIN, LINE_HEIGHT) } else { (0, 0) };
    let inside = frame.inset(MARGIN);
    Rect::new(inside.x + indent, inside.y + drop, inside.w - indent - ARROW_WIDTH, inside.h - drop)
}

impl Narrator {
    /// The part of the field above the present line, for whatever must not cover that. It is at least the top half.
    pub fn room_above(&self, kit: &Kit) -> Rect {
        self.area(kit).map_or(FIELD, |speech| Rect { h: (speech.y - FIELD.y).max(FIELD.h / 2), ..FIELD })
    }

    /// The box of the present line, which stands on the bottom of the field and is as tall as its words need.
    fn area(&self, kit: &Kit) -> Option<Rect> {
        let ((speaker, text), largest) = (self.line()?, FIELD.inset(2));
        let room = words_area(speaker, largest);
        let needed = kit.typeface.wrap(&worded(text, &kit.words), room.w).len() as i32 * LINE_HEIGHT;
        let least = speaker.0.map_or(0, |_| PORTRAIT.h + 2 * MARGIN);
        let height = (largest.h - room.h + needed).clamp(least, largest.h);
        Some(Rect { y: largest.bottom() - height, h: height, ..largest })
    }
}

impl<E: Eyes> Sketch<'_, '_, E> {
    pub fn speech(&mut self) {
        let narrator = self.desk.plot.narrator;
        let Some(((speaker, text), frame)) = narrator.line().zip(narrator.area(self.pen.kit)) else { return };
        let (is_hot, room, inside) = (self.spot(frame, Spot::Speech), words_area(speaker, frame), frame.inset(MARGIN));
        self.pen.frame("frame/tip", frame);
        if let Some(general) = speaker.0 {
            let id = &self.eyes.rules()[general].id;
            self.pen.sprite(&format!("portrait/{id}"), 0, inside.corner());
            let name = Rect { y: inside.y - 2, h: LINE_HEIGHT, ..room };
            self.pen.text(&self.words.name("general", id), name, Align::Left, Ink::GOLD);
        }
        self.pen.paragraph(&worded(text, self.words), room, Align::Left, Ink::PLAIN);
        let arrow = Rect::new(room.right(), inside.bottom() - ARROW_WIDTH, ARROW_WIDTH, ARROW_WIDTH);
        self.pen.centred_sprite("widget/arrow", 3, arrow);
        if is_hot {
            self.pen.outline(frame, Ink::GOLD.top);
        }
    }
}
