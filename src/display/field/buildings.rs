//! Buildings: planned, rising, standing and damaged; walls that join, and gates that open.

use engine::Point;
use formats::Bounds;
use rules::{BuildingKind, Cell, Facing, Side, Stage};

use super::art::{Shaded, State};
use super::census::Site;
use super::films::Film;
use super::moment::Moment;
use super::picking::Target;
use super::scene::{Layer, Paint, Scene, Stroke};
use crate::projection::HALF_HEIGHT;

impl Site {
    /// Whether it stands with less than a share of its health.
    pub fn is_below(&self, percent: u32) -> bool {
        self.view.stage == Stage::Standing && self.view.health * 100 < self.view.full_health * percent
    }
}

pub(super) fn rampart_frame(is_gate: bool, cell: Cell, is_rampart: impl Fn(Cell) -> bool) -> usize {
    let joins = |side: usize| usize::from(is_rampart(cell.step(Facing::ALL[2 * side])));
    match is_gate {
        true => 2 * usize::from(joins(1) + joins(3) > joins(0) + joins(2)),
        false => (0..4).map(|side| joins(side) << side).sum(),
    }
}

impl Moment<'_> {
    pub fn building_art(&self, kind: BuildingKind, side: Side, state: State) -> Shaded {
        let seat = self.lookout.seat(side);
        seat.map(|seat| self.art.building(self.rules, kind, seat.lord, state)).unwrap_or_default()
    }

    /// The frame of a wall or a shut gate, by the ramparts beside it and any others that are `planned`.
    pub fn rampart_frame(&self, kind: BuildingKind, cell: Cell, planned: impl Fn(Cell) -> bool) -> usize {
        rampart_frame(self.rules[kind].gate, cell, |next| {
            self.census.ramparts.binary_search(&next).is_ok() || planned(next)
        })
    }

    fn built(&self, site: &Site) -> (Shaded, usize) {
        let (view, kind) = (&site.view, &self.rules[site.view.kind]);
        let art = |state: State| self.building_art(view.kind, view.id.side, state);
        if let Stage::Rising(percent) = view.stage {
            return (art(State::Build), usize::from(percent.min(99)) * art(State::Build).body.len() / 100);
        }
        let frame = if kind.rampart {
            let open = kind.gate && site.seen && self.lookout.battle.gate_open(view.id);
            self.rampart_frame(view.kind, view.area.origin, |_| false) + usize::from(open)
        } else if site.seen && view.stage == Stage::Standing {
            self.beat(4, view.id.slot.into())
        } else {
            0
        };
        (art(if site.is_below(50) { State::Damaged } else { State::Stand }), frame)
    }

    /// The box of its first frame, which holds still while its flags wave.
    pub fn outline(&self, site: &Site) -> Bounds {
        self.built(site).0.body.frame(0).bounds()
    }

    /// The point just above a building.
    pub fn over_roof(&self, site: &Site) -> Point {
        site.at + Point::new(0, i32::from(self.outline(site).top) - 4)
    }

    pub fn compose_buildings(&self, scene: &mut Scene) {
        for site in &self.census.sites {
            let (view, kind, (sheet, frame)) = (&site.view, &self.rules[site.view.kind], self.built(site));
            let (sprite, team) = (sheet.body.frame(frame), self.lookout.colour(view.id.side));
            let top = self.over_roof(site).y - site.at.y;
            scene.targets.push(Target::new(view.id, sprite, site.at, top, Some(view.area)));
            if view.stage == Stage::Planned {
                scene.put(Layer::Underfoot, Paint::Faint { sprite, team, density: 8, film: Film::Clear }, site.at);
                continue;
            }
            // Workers at the far side of a field stand in it, and not behind it.
            let depth = site.at.y - if kind.yields.is_some() { HALF_HEIGHT * i32::from(kind.size) } else { 0 };
            scene.cast_shadow(sheet, frame, site.at);
            scene.add(Layer::Standing, Stroke::new(Paint::Sprite(sprite, team), site.at).at_depth(depth));
            if site.seen && !kind.rampart && kind.yields.is_none() {
                scene.shine(site.at, kind.size - 1);
            }
        }
    }
}
