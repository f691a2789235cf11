//! The middle of the panel: all about one unit, general or building, or about the side when nothing is selected.

use engine::text::{Ink, LINE_HEIGHT};
use engine::{Align, Point, Rect};
use formats::Ramp;
use rules::{Blow, BuildingView, Doing, Eyes, Id, Product, Stage, TroopView, UnitView, Weapon};

use crate::naming::{key_of, picture_of};
use crate::places::DETAILS;
use crate::roster::health_ramp;
use crate::sketch::Sketch;
use crate::{Spot, team_ink};

/// A full-width line that begins so far down the details.
fn line(top: i32) -> Rect {
    Rect { y: DETAILS.y + top, h: LINE_HEIGHT, ..DETAILS }
}

fn below(top: i32) -> Rect {
    Rect { h: DETAILS.h - top, ..line(top) }
}

fn indented(area: Rect, by: i32) -> Rect {
    Rect { x: area.x + by, w: area.w - by, ..area }
}

impl<E: Eyes> Sketch<'_, '_, E> {
    pub fn details(&mut self) {
        let eyes = self.eyes;
        match *self.desk.control.selection().ids() {
            [] => self.side_details(),
            [id] => match (eyes.unit(id), eyes.troop(id), eyes.building(id)) {
                (Some(unit), Some(troop), _) => self.general_details(&unit, &troop),
                (Some(unit), ..) => self.unit_details(&unit),
                (.., Some(building)) => self.building_details(&building),
                _ => {}
            },
            ref many => self.roster(many, DETAILS),
        }
    }

    fn side_details(&mut self) {
        let (eyes, rules) = (self.eyes, self.eyes.rules());
        let Some(seat) = eyes.seat(eyes.side()) else { return };
        let lord = &rules[seat.lord].id;
        self.pen.text(&self.words.name("army", lord), line(2), Align::Centre, team_ink(seat.colour));
        self.pen.centred_sprite(&format!("emblem/{lord}"), 0, Rect { h: 70, ..line(22) });
        let company = &rules.companies[usize::from(eyes.level())];
        // A mission may give more generals than could be recruited.
        let generals = eyes.troops().count();
        let lines = [
            self.words.fill("panel.seat-level", &[("level", &eyes.level())]),
            self.words.fill("panel.company", &[("men", &company.men)]),
            self.words.fill("panel.staff", &[("count", &generals), ("most", &generals.max(company.staff.into()))]),
            self.words
                .fill("panel.workers", &[("count", &eyes.own_units().filter(|it| rules[it.kind].is_worker()).count())]),
        ];
        for (top, text) in (100..).step_by(20).zip(lines) {
            self.pen.text(&text, line(top), Align::Centre, Ink::PLAIN);
        }
    }

    fn heading(&mut self, id: Id, product: Product) {
        let ink = if id.side == self.eyes.side() { Ink::GOLD } else { team_ink(self.colour(id.side)) };
        self.pen.text(&self.words.get(&key_of(self.eyes.rules(), product)), line(0), Align::Centre, ink);
    }

    /// The name, the picture, and the health beside it.
    fn likeness(&mut self, id: Id, product: Product, (health, full): (u32, u32)) {
        self.heading(id, product);
        let picture = Rect::new(DETAILS.x, DETAILS.y + 20, 46, 46);
        self.spot(picture, Spot::Likeness(id));
        self.pen.frame("frame/slot", picture);
        let (sheet, colour) = (picture_of(self.eyes.rules(), product, "icon"), self.colour(id.side));
        self.pen.team_sprite(&sheet, 0, picture.corner() + Point::new(3, 3), colour);
        self.pen.text(&format!("{health}/{full}"), indented(line(24), 50), Align::Centre, Ink::PLAIN);
        self.pen.gauge(Rect { h: 10, ..indented(line(46), 50) }, health, full, health_ramp(health, full));
    }

    /// Attack, defence and range. Others' things show only the figures of their kind.
    fn arms(&mut self, id: Id, weapon: Option<&Weapon>, defence: u32, top: i32) {
        let blow = self.eyes.blow(id, None);
        let attack = blow.map(|blow| blow.attack * blow.company * blow.offence.percent() / 10_000);
        let toughness = |blow: Blow| ((10 + blow.defence) * blow.guard.percent() / 100).saturating_sub(10);
        let figures = [
            ("attack", attack.or(weapon.map(|weapon| weapon.attack)), Spot::Offence(id)),
            ("defence", Some(blow.map_or(defence, toughness)), Spot::Guard(id)),
            ("range", weapon.map(|weapon| weapon.range.into()).filter(|&range| range > 1), Spot::Note("range")),
        ];
        let known = figures.into_iter().filter_map(|(mark, value, spot)| Some((mark, value?, spot)));
        for (x, (mark, value, spot)) in (DETAILS.x..).step_by(48).zip(known) {
            self.figure(Rect { x, w: 46, ..line(top) }, (mark, 0), &value.to_string(), Ink::PLAIN, spot);
        }
    }

    fn unit_details(&mut self, unit: &UnitView) {
        let (words, rules) = (self.words, self.eyes.rules());
        let row = &rules[unit.kind];
        self.likeness(unit.id, Product::Unit(unit.kind), (unit.men, unit.full_men));
        self.arms(unit.id, row.weapon.as_ref(), row.defence, 72);

        let mut lines = Vec::new();
        lines.extend(unit.doing.map(|doing| match doing {
            Doing::Gathering(resource, _) => words.name("gathering", resource.into()),
            _ => words.name("doing", doing.into()),
        }));
        let leader = unit.leader.and_then(|leader| self.eyes.unit(leader)?.general);
        lines.extend(leader.map(|who| words.fill("panel.led-by", &[("name", &words.name("general", &rules[who].id))])));
        lines.extend(unit.conditions.iter().map(|condition| words.name("condition", condition.into())));
        if row.berths > 0 && unit.doing.is_some() {
            lines.push(words.fill("panel.aboard", &[("count", &unit.passengers), ("most", &row.berths)]));
        }
        let mut top = 96;
        if let Some((resource, amount)) = unit.load {
            self.figure(line(top), (resource.into(), 0), &amount.to_string(), Ink::PLAIN, Spot::Note("load"));
            top += LINE_HEIGHT;
        }
        for text in lines.iter().take(6) {
            self.pen.text(text, line(top), Align::Left, Ink::PLAIN);
            top += LINE_HEIGHT;
        }
        let passengers: Vec<_> =
            self.eyes.own_units().filter(|it| it.aboard == Some(unit.id)).map(|it| it.id).collect();
        self.roster(&passengers, below(top));
    }

    fn general_details(&mut self, unit: &UnitView, troop: &TroopView) {
        let (words, rules) = (self.words, self.eyes.rules());
        self.heading(unit.id, Product::General(troop.general));
        let portrait = Rect::new(DETAILS.x, DETAILS.y + 19, 60, 72);
        self.spot(portrait, Spot::Likeness(unit.id));
        self.pen.frame("frame/slot", portrait);
        self.pen.sprite(&format!("portrait/{}", rules[troop.general].id), 0, portrait.corner() + Point::new(2, 2));
        for (x, mark, value) in [(62, "might", troop.might), (101, "intellect", troop.intellect)] {
            self.figure(
                Rect { w: 39, ..indented(line(19), x) },
                (mark, 0),
                &value.to_string(),
                Ink::PLAIN,
                Spot::Note(mark),
            );
        }
        let gauges = [
            ("men", unit.men, unit.full_men, health_ramp(unit.men, unit.full_men)),
            ("morale", troop.morale.into(), 100, Ramp::Gold),
            ("points", troop.points, troop.full_points, Ramp::Water),
        ];
        for (top, (mark, part, whole, ramp)) in (38..).step_by(18).zip(gauges) {
            let row = indented(line(top), 62);
            self.figure(row, (mark, 0), "", Ink::PLAIN, Spot::Note(mark));
            self.pen.gauge(Rect { y: row.y + 4, h: 10, ..indented(row, 18) }, part, whole, ramp);
        }
        self.spot(line(93), Spot::Note("level"));
        self.pen.text(&words.fill("panel.level", &[("level", &troop.level)]), line(93), Align::Left, Ink::PLAIN);
        self.pen.gauge(Rect { h: 6, ..indented(line(99), 62) }, troop.experience.into(), 100, Ramp::Ivory);
        let (state, ink) = match troop.formation {
            _ if troop.routed => (words.get("condition.routed"), Ink::BAD),
            _ if troop.members.is_empty() => (words.get("panel.alone"), Ink::DIM),
            Some(kind) => (words.name("formation", &rules[kind].id), Ink::GOLD),
            None => (words.get("panel.unformed"), Ink::DIM),
        };
        self.spot(line(111), Spot::Formation(unit.id));
        self.pen.text(&state, line(111), Align::Centre, ink);
        self.roster(&troop.members, below(130));
    }

    fn building_details(&mut self, building: &BuildingView) {
        let (words, rules) = (self.words, self.eyes.rules());
        let (row, product) = (&rules[building.kind], Product::Building(building.kind));
        self.likeness(building.id, product, (building.health, building.full_health));
        self.arms(building.id, row.weapon.as_ref(), row.defence, 72);
        let production = self.eyes.production(building.id).unwrap_or_default();
        let (title, percent) = match (building.stage, production.queue.first()) {
            (Stage::Planned, _) => (words.get("panel.planned"), 0),
            (Stage::Rising(percent), _) => (words.get("panel.rising"), percent),
            (Stage::Standing, Some(&first)) => (words.get(&key_of(rules, first)), production.percent),
            (Stage::Standing, None) => {
                let about = words.name(&key_of(rules, product), "about");
                self.pen.paragraph(&about, below(96), Align::Left, Ink::DIM);
                return;
            }
        };
        self.pen.text(&title, line(100), Align::Centre, Ink::PLAIN);
        self.pen.gauge(Rect { h: 10, ..line(120) }, percent.into(), 100, Ramp::Gold);
        for (place, &product) in (0..).zip(&production.queue) {
            let area =
                Rect::new(DETAILS.x + i32::from(place % 3) * 47, DETAILS.y + 134 + i32::from(place / 3) * 47, 46, 46);
            self.button(area, Spot::Queued(building.id, place), "slot", false);
            self.product_icon(product, area);
        }
    }
}
