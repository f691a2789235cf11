//! The mouse on the field, the minimap and the panel.

use control::{Control, Intent};
use display::Pick;
use engine::{Button, Modifiers, Mouse, MouseAction, Point, Reaction, Rect};
use panel::Spot;
use panel::places::{FIELD, MINIMAP};
use rules::{Area, BuildingKind, Cell, Command, Element, Eyes, Facing, Object, Verb};

use super::BattleScreen;
use crate::{Game, Route};

/// A drag shorter than this is a click.
const SLIP: i32 = 5;
/// How many cells a dock moves to meet the shore.
const SNAP: u8 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drag {
    Box { from: Point, is_double: bool },
    Minimap,
    Wall,
}

/// All of a frame that follows the pointer, unless something is being dragged or aimed.
#[derive(Clone, Copy, Default)]
pub struct Pointing {
    pub hovered: Option<Pick>,
    object: Option<Object>,
    /// What a right click would do.
    pub intent: Option<Intent>,
    pub pushing: Option<Facing>,
}

impl BattleScreen {
    pub(super) fn hear_mouse(&mut self, game: &mut Game, mouse: Mouse) -> Reaction<Route> {
        let hot_before = self.panel.hot();
        let dragged = self.scroller.mouse(mouse, game.settings.edge_scrolling && self.drag.is_none());
        self.scroll(dragged);
        self.mouse = (mouse.action != MouseAction::Leave).then_some(mouse);
        self.panel.pointer = self.mouse.map(|mouse| mouse.at).filter(|_| self.drag.is_none());
        match mouse.action {
            MouseAction::Press { button: Button::Left, double } => self.press(game, mouse, double),
            MouseAction::Press { button: Button::Right, .. } => self.right_click(mouse),
            MouseAction::Release(Button::Left) => self.release(game, mouse),
            MouseAction::Move if self.drag == Some(Drag::Minimap) => self.look_by_minimap(mouse.at),
            _ if self.panel.hot() != hot_before => {}
            // A running battle draws its next frame soon enough, and the cursor needs none.
            _ if self.is_running() => return Reaction::Nothing,
            _ if dragged != Point::default() || self.drag.is_some() || self.session.control.aim().is_some() => {}
            _ => return Reaction::redraw_if(self.points_otherwise()),
        }
        Reaction::Redraw
    }

    fn press(&mut self, game: &Game, Mouse { at, modifiers, .. }: Mouse, is_double: bool) {
        let aim = self.session.control.aim();
        if let Some(spot) = self.panel.hot() {
            self.panel.is_pressed = true;
            self.session.ear.cue(sound::Effect::Click);
            self.use_spot(game, spot, modifiers, is_double);
        } else if FIELD.contains(at) && aim.is_some_and(|aim| aim.is_dragged(self.session.battle().rules())) {
            self.session.control.begin_line(self.session.field.cell_at(at));
            self.drag = Some(Drag::Wall);
        } else if aim.is_some() && self.object_at(at).is_some() {
            self.order_at(at, modifiers);
        } else if MINIMAP.contains(at) {
            self.drag = Some(Drag::Minimap);
            self.look_by_minimap(at);
        } else if FIELD.contains(at) {
            self.drag = Some(Drag::Box { from: at, is_double });
        }
    }

    fn release(&mut self, game: &Game, Mouse { at, modifiers, .. }: Mouse) {
        self.panel.is_pressed = false;
        match (self.drag_box(), self.drag.take()) {
            (Some(area), _) => {
                let ids = self.session.field.things_in(area);
                let (control, eyes) = self.session.hand(ids.first().copied());
                control.enclose(&eyes, ids, game.settings.precedence(), modifiers);
            }
            (None, Some(Drag::Box { from, is_double })) => self.click(from, modifiers, is_double),
            (None, Some(Drag::Wall)) => self.order_at(FIELD.nearest(at), modifiers),
            _ => {}
        }
    }

    fn click(&mut self, at: Point, modifiers: Modifiers, is_double: bool) {
        let picked = if let Some(Pick::Thing(id)) = self.session.field.pick(at) { Some(id) } else { None };
        let in_view = self.session.field.things_in(FIELD);
        self.session.director = None;
        let (control, eyes) = self.session.hand(picked);
        match picked {
            Some(id) if is_double => control.take_alike(&eyes, id, in_view, modifiers),
            Some(id) => control.click(&eyes, id, modifiers),
            None if modifiers.shift => {}
            None => control.select(&eyes, []),
        }
    }

    fn right_click(&mut self, Mouse { at, modifiers, .. }: Mouse) {
        self.drag = None;
        match self.panel.hot() {
            _ if self.session.control.aim().is_some() => _ = self.session.control.back(),
            Some(Spot::Troop(general)) => self.order(Object::Thing(general), modifiers),
            Some(Spot::Signpost(cell)) => self.order(cell.into(), modifiers),
            None | Some(Spot::Marker(_) | Spot::Speech) => self.order_at(at, modifiers),
            Some(_) => _ = self.session.control.back(),
        }
    }

    pub(super) fn use_spot(&mut self, game: &Game, spot: Spot, modifiers: Modifiers, is_double: bool) {
        let is_joining = self.session.control.aim().is_some_and(|aim| matches!(aim.verb, Verb::Join | Verb::Rally));
        let (control, eyes) = self.session.hand(None);
        let (mut orders, mut look_at) = (Ok(Vec::new()), None);
        match spot {
            Spot::Slot(slot) => orders = control.press(&eyes, slot, modifiers),
            Spot::Queued(id, place) => orders = Ok(vec![Command::new([id], Verb::Cancel(place), Object::None)]),
            Spot::Troop(id) if is_joining => orders = control.order_at(&eyes, Object::Thing(id), modifiers),
            Spot::Badge(id) | Spot::Troop(id) if !modifiers.ctrl => {
                control.click(&eyes, id, modifiers);
                look_at = is_double.then_some(id);
            }
            Spot::Badge(id) | Spot::Alike(id) => {
                control.take_alike(&eyes, id, control.selection().with_followers(&eyes), Modifiers::default());
            }
            Spot::Likeness(id) => look_at = Some(id),
            Spot::IdleWorker if modifiers.shift => control.select(&eyes, Control::idle_workers(&eyes)),
            Spot::IdleWorker => look_at = control.select_next(&eyes, Control::idle_workers(&eyes)),
            Spot::Army => {
                let before = control.selection().clone();
                control.select(&eyes, Control::army(&eyes));
                look_at = before.ids().first().copied().filter(|_| before == *control.selection());
            }
            _ => {}
        }
        drop(eyes);
        self.session.send(orders);
        look_at.into_iter().for_each(|id| self.session.look_at(id));
        match spot {
            Spot::Menu => self.open_menu(game),
            Spot::Objectives => self.session.narrator.is_folded ^= true,
            Spot::Marker(cell) | Spot::Signpost(cell) => self.look_at_cell(cell),
            Spot::Speech => self.session.narrator.pass(),
            Spot::Repeat => self.session.narrator.repeat(),
            _ => {}
        }
    }

    fn look_by_minimap(&mut self, at: Point) {
        self.session.director = None;
        self.session.field.centre_on(self.session.minimap.cell_at(MINIMAP.nearest(at)).centre());
    }

    fn order_at(&mut self, at: Point, modifiers: Modifiers) {
        self.object_at(at).into_iter().for_each(|object| self.order(object, modifiers));
    }

    fn order(&mut self, object: Object, modifiers: Modifiers) {
        let (control, eyes) = self.session.hand(None);
        let orders = control.order_at(&eyes, object, modifiers);
        drop(eyes);
        self.session.send(orders);
    }

    /// What an order at a point of the field or minimap would have as its object.
    pub(super) fn object_at(&self, at: Point) -> Option<Object> {
        self.object_with(at, self.session.field.pick(at))
    }

    fn object_with(&self, at: Point, picked: Option<Pick>) -> Option<Object> {
        let (field, aim) = (&self.session.field, self.session.control.aim());
        if let Some(kind) = aim.and_then(|aim| aim.building()) {
            return FIELD.contains(at).then(|| self.site_at(at, kind).into());
        }
        if !FIELD.contains(at) {
            return MINIMAP.contains(at).then(|| self.session.minimap.cell_at(at).into());
        }
        let is_attack = aim.is_some_and(|aim| aim.verb == Verb::Attack);
        Some(match picked {
            Some(Pick::Thing(id)) if !is_attack || self.session.eyes().is_enemy(id.side) => id.into(),
            Some(Pick::Source(source)) => source.area.origin.into(),
            Some(Pick::Tree(cell)) => cell.into(),
            _ => field.cell_at(at).into(),
        })
    }

    /// Where a building would stand. A dock fits only a thin strip along the shore, so it snaps to that.
    fn site_at(&self, at: Point, kind: BuildingKind) -> Cell {
        let eyes = self.session.eyes();
        let building = &eyes.rules()[kind];
        let pointed = self.session.field.site_at(at, building.size);
        let reach = if building.element == Element::Water { SNAP } else { 0 };
        let sites = Area::around(pointed, reach).cells().filter(|&site| eyes.site_fits(kind, site).is_ok());
        sites.min_by_key(|site| site.distance_squared(pointed)).unwrap_or(pointed)
    }

    /// Where the pointer is, if it is free to point at the field or minimap.
    pub(super) fn free_pointer(&self) -> Option<Point> {
        let is_free = self.panel.hot().is_none() && matches!(self.drag, None | Some(Drag::Wall));
        self.mouse.map(|mouse| mouse.at).filter(|_| is_free)
    }

    /// What is under the pointer, and what of that an order would have as its object.
    fn pointed(&self) -> (Option<Pick>, Option<Object>) {
        let Some(at) = self.free_pointer() else { return (None, None) };
        let (hovered, commands) = (self.session.field.pick(at), self.session.player.is_some());
        (hovered, self.object_with(at, hovered).filter(|_| commands && self.session.duel().is_none()))
    }

    fn intent_at(&self, object: Option<Object>) -> Option<Intent> {
        object.map(|object| self.session.control.intent(&self.session.eyes(), object))
    }

    pub(super) fn pointing(&self) -> Pointing {
        let (hovered, object) = self.pointed();
        Pointing { hovered, object, intent: self.intent_at(object), pushing: self.scroller.pushing() }
    }

    /// Whether the pointer's moving, with the battle still, has changed more of the frame than the cursor's place.
    fn points_otherwise(&mut self) -> bool {
        let ((hovered, object), shown) = (self.pointed(), self.pointing);
        self.pointing.object = object;
        (hovered, self.scroller.pushing()) != (shown.hovered, shown.pushing)
            || (object != shown.object && self.intent_at(object) != shown.intent)
    }

    pub(super) fn drag_box(&self) -> Option<Rect> {
        let Drag::Box { from, .. } = self.drag? else { return None };
        Some(Rect::spanning(from, FIELD.nearest(self.mouse?.at))).filter(|area| area.w.max(area.h) > SLIP)
    }
}
