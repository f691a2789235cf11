//! The 3x3 command grid.

use control::{Action, Order, Page};
use engine::text::{Ink, Size};
use engine::{Point, Rect};
use formats::Ramp;
use formats::palette::{BLACK, team_shade};
use rules::{Cell, Eyes, FormationKind, Product, Verb};

use crate::naming::picture_of;
use crate::sketch::Sketch;
use crate::{Spot, places};

/// What an order is about, which gives it its picture and its words.
pub(crate) enum Topic {
    Product(Product),
    Formation(FormationKind),
    /// The icon `icon/<family>-<id>` and the string `<family>.<id>`.
    Named(&'static str, String),
}

impl Topic {
    pub fn of(order: Order) -> Self {
        let named = |id: &str| Self::Named("order", id.to_owned());
        let verb = match order {
            Order::Give(verb) | Order::Aim(verb) => verb,
            Order::More => return named("more"),
            Order::Back | Order::Open(Page::Main) => return named("back"),
            Order::Open(Page::Economy) => return named("build"),
            Order::Open(Page::Military) => return named("fortify"),
            Order::Open(Page::Generals) => return named("recruit"),
            Order::Open(Page::Formations) => return named("formations"),
            Order::Open(Page::Stratagems) => return named("stratagems"),
            Order::Open(Page::Demolish) => Verb::Demolish,
        };
        match verb {
            Verb::Build(kind) => Self::Product(Product::Building(kind)),
            Verb::Train(kind) => Self::Product(Product::Unit(kind)),
            Verb::Research(kind) => Self::Product(Product::Research(kind)),
            Verb::Recruit(kind) => Self::Product(Product::General(kind)),
            Verb::Formation(kind) => Self::Formation(kind),
            Verb::Stratagem(stratagem) => Self::Named("stratagem", <&str>::from(stratagem).to_owned()),
            Verb::Buy(goods) => named(&format!("buy-{}", <&str>::from(goods))),
            Verb::Sell(goods) => named(&format!("sell-{}", <&str>::from(goods))),
            Verb::Join if matches!(order, Order::Give(_)) => named("form-troop"),
            Verb::Challenge => named("duel"),
            _ => named(verb.into()),
        }
    }
}

impl<E: Eyes> Sketch<'_, '_, E> {
    pub fn command_grid(&mut self) {
        let (eyes, control) = (self.eyes, self.desk.control);
        let formation = control.selection().ids().iter().find_map(|&id| eyes.troop(id)?.formation);
        for (slot, order) in control.grid(eyes).into_iter().enumerate() {
            let Some(order) = order else { continue };
            let area = places::slot(slot);
            let is_latched = control.aim().is_some_and(|aim| order == Order::Aim(aim.verb))
                || formation.is_some_and(|kind| order == Order::Give(Verb::Formation(kind)));
            self.button(area, Spot::Slot(slot), "slot", is_latched);
            match Topic::of(order) {
                Topic::Product(product) => self.product_icon(product, area),
                Topic::Formation(kind) => self.formation_icon(kind, area),
                Topic::Named(family, id) => self.pen.sprite(&format!("icon/{family}-{id}"), 0, area.inset(3).corner()),
            }
            if control.refusal(eyes, order).is_some() {
                self.pen.veil(area.inset(2));
            }
            if is_latched {
                self.pen.outline(area, Ink::GOLD.top);
            }
            let cap = self.pen.kit.key_cap(self.desk.bindings.key(Action::of_slot(slot)));
            if cap.len() <= 3 && cap.is_ascii() {
                self.pen.fill(Rect::new(area.x + 2, area.y + 2, 5 * cap.len() as i32 + 2, 9), BLACK);
                self.pen.text_at(&cap, area.corner() + Point::new(3, 3), Ink::GOLD.sized(Size::Small));
            }
        }
    }

    pub fn product_icon(&mut self, product: Product, slot: Rect) {
        let (rules, inside) = (self.eyes.rules(), slot.inset(3));
        let (sheet, at) = match product {
            Product::General(kind) => (format!("portrait/{}", rules[kind].id), inside.corner() - Point::new(8, 12)),
            _ => (picture_of(rules, product, "icon"), inside.corner()),
        };
        self.pen.cropped_sprite(&sheet, at, self.colour(self.eyes.side()), inside);
        if let Product::Research(kind) = product {
            let next = usize::from(self.eyes.research(kind)) + 1;
            self.corner_number(inside, next.min(rules[kind].levels.len()), Ink::PLAIN);
        }
    }

    /// The formation's own shape in dots, front upwards.
    fn formation_icon(&mut self, kind: FormationKind, slot: Rect) {
        let places = self.eyes.rules()[kind].shape.places();
        let general = Point::default();
        let dots = || places.iter().map(|&Cell { x, y }| Point::new(x.into(), (-y).into())).chain([general]);
        let span = dots().map(|dot| Rect::spanning(dot, dot)).fold(Rect::default(), Rect::union);
        let pitch = (38 / span.w.max(span.h)).clamp(2, 6);
        let origin = slot.centre() - Point::new((2 * span.x + span.w) * pitch / 2, (2 * span.y + span.h) * pitch / 2);
        self.pen.fill(slot.inset(3), Ramp::Timber.shade(1));
        for dot in dots() {
            let side = (pitch - 1).max(2);
            let area = Rect::new(origin.x + dot.x * pitch, origin.y + dot.y * pitch, side, side.min(pitch - 1));
            let colour = if dot == general { Ink::GOLD.top } else { team_shade(self.colour(self.eyes.side()), 5) };
            self.pen.fill(area, colour);
            self.pen.fill(Rect { y: area.bottom() - 1, h: area.h / 3, ..area }, colour - 2);
        }
    }
}
