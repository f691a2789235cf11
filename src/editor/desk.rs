//! The editor's main view: the map under the pointer, the minimap and the toolbox.

use std::rc::Rc;

use display::{Tableau, Tracing};
use engine::text::{Catalog, Ink};
use engine::widgets::{Change, Form, Signal};
use engine::{Button, Mouse, MouseAction, Pen, Point, Rect, Surface};
use formats::{FileError, Files};
use panel::places::{FIELD, MINIMAP};
use rules::scenario::Blank;
use rules::{Cause, Cell, Map, SIDES, Side};
use strum::VariantArray;

use crate::bench::Bench;
use crate::mirror::Mirror;
use crate::pages::Id;
use crate::toolbox::{LARGEST_BRUSH, Layer, Tool, Toolbox};
use crate::wording::{seat_name, tool_name};
use crate::{clauses, stamp};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Drag {
    Minimap,
    Stroke { button: Button, anchor: Cell, last: Cell },
}

pub struct Desk {
    pub tableau: Tableau,
    toolbox: Toolbox,
    pointer: Option<Point>,
    drag: Option<Drag>,
    complaint: Option<Cause>,
}

impl Desk {
    pub fn new(files: &Files, bench: &Bench) -> Result<Self, FileError> {
        let map = &bench.document.map;
        let mut tableau = Tableau::new(files, map, &bench.rules, FIELD)?;
        map.starts().take(1).for_each(|start| tableau.centre_on(start));
        Ok(Self { tableau, toolbox: Toolbox::default(), pointer: None, drag: None, complaint: None })
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn let_go(&mut self) {
        (self.pointer, self.drag) = (None, None);
    }

    fn pointed_cell(&self) -> Option<Cell> {
        self.pointer.filter(|&at| FIELD.contains(at)).map(|at| self.tableau.cell_at(at))
    }

    /// Says whether there is anything new to show.
    pub fn mouse(&mut self, bench: &mut Bench, Mouse { at, action, .. }: Mouse) -> bool {
        let cell_before = self.pointed_cell();
        self.pointer = (action != MouseAction::Leave).then_some(at);
        match (action, self.pointed_cell()) {
            (MouseAction::Press { button: button @ (Button::Left | Button::Right), .. }, Some(cell)) => {
                self.drag = Some(Drag::Stroke { button, anchor: cell, last: cell });
                self.complaint = self.stroke(bench, button, [cell; 3]).err();
            }
            (MouseAction::Press { button: Button::Left, .. }, None) if MINIMAP.contains(at) => {
                self.drag = Some(Drag::Minimap)
            }
            (MouseAction::Release(_), _) => self.drag = None,
            (MouseAction::Wheel(notches), Some(_)) => {
                self.toolbox.size = (i32::from(self.toolbox.size) - notches).clamp(1, LARGEST_BRUSH.into()) as u8;
            }
            (_, cell) if cell == cell_before && self.drag != Some(Drag::Minimap) => return false,
            _ => self.complaint = None,
        }
        self.follow_pointer(bench);
        true
    }

    /// Goes on with a drag, after the pointer or the view has moved.
    pub fn follow_pointer(&mut self, bench: &mut Bench) {
        match (self.drag, self.pointer, self.pointed_cell()) {
            (Some(Drag::Minimap), Some(at), _) => self.tableau.look_by_chart(&bench.document.map, MINIMAP, at),
            (Some(Drag::Stroke { button, anchor, last }), _, Some(cell)) if cell != last => {
                self.drag = Some(Drag::Stroke { button, anchor, last: cell });
                // A line of soldiers or wall passes over what is in its way.
                _ = self.stroke(bench, button, [anchor, last, cell]);
            }
            _ => {}
        }
    }

    fn stroke(&mut self, bench: &mut Bench, button: Button, cells: [Cell; 3]) -> Result<(), Cause> {
        if button == Button::Right {
            self.toolbox.erase(&mut bench.document.map, &bench.rules, cells[1], cells[2]);
            return Ok(());
        }
        self.toolbox.apply(&mut bench.document.map, &bench.rules, cells)
    }

    pub fn answer(&mut self, bench: &mut Bench, Signal { id, change, row }: Signal<Id>) {
        let (map, toolbox) = (&mut bench.document.map, &mut self.toolbox);
        match (id, change) {
            (Id::Layer, _) => (toolbox.layer, toolbox.chosen) = (Layer::VARIANTS[2 * row], 0),
            (Id::OtherLayer, _) => (toolbox.layer, toolbox.chosen) = (Layer::VARIANTS[2 * row + 1], 0),
            (Id::List, Change::Chosen(index)) => {
                toolbox.chosen = index;
                if let Tool::Region(Some(index)) = toolbox.tool(map, &bench.rules) {
                    self.tableau.centre_on(map.scenario.regions[index].middle());
                }
            }
            (Id::Size, Change::Chosen(stop)) => toolbox.size = stop as u8 + 1,
            (Id::Fill, Change::Checked(fills)) => toolbox.fills = fills,
            (Id::Mirror, Change::Chosen(index)) => toolbox.mirror = Mirror::VARIANTS[index],
            (Id::Seat, Change::Chosen(index)) => toolbox.seat = Side(index as u8),
            (Id::Name, Change::Typed(name)) => {
                let Tool::Region(Some(index)) = toolbox.tool(map, &bench.rules) else { return };
                let old = map.scenario.regions[index].name.0.clone();
                let is_renamed = clauses::rename(&mut map.scenario, &bench.rules, Blank::Region, &old, &name);
                self.complaint = (!is_renamed).then_some(Cause::BadValue);
            }
            _ => {}
        }
    }

    pub fn fill(&self, bench: &Bench, words: &Catalog, form: &mut Form<Id>) {
        let (map, rules, toolbox) = (&bench.document.map, &*bench.rules, self.toolbox);
        for (id, column) in [(Id::Layer, 0), (Id::OtherLayer, 1)] {
            form.set_rows(id, |row, button| {
                let layer = Layer::VARIANTS[(2 * row + column) % Layer::VARIANTS.len()];
                button.say(words.name("layer", layer.into())).latch(layer == toolbox.layer)
            });
        }
        let (tools, tool) = (toolbox.layer.tools(map, rules), toolbox.tool(map, rules));
        form.set(Id::List, |list| {
            list.offer(tools.iter().map(|&tool| tool_name(words, rules, map, tool)), toolbox.chosen)
        });
        let is_brush = matches!(tool, Tool::Paint(_));
        form.set(Id::SizeCaption, |caption| caption.show(is_brush));
        form.set(Id::Size, |slider| slider.show(is_brush).slide(usize::from(toolbox.size) - 1, LARGEST_BRUSH.into()));
        form.set(Id::Fill, |check| check.show(is_brush).check(toolbox.fills));
        let is_owned = matches!(toolbox.layer, Layer::Buildings | Layer::Units | Layer::Generals);
        let seats = (0..SIDES).map(|seat| seat_name(words, seat));
        form.set(Id::Seat, |menu| menu.show(is_owned).offer(seats.clone(), toolbox.seat.index()));
        let mirrors = Mirror::VARIANTS.iter().map(|mirror| words.name("mirror", mirror.into()));
        form.set(Id::Mirror, |menu| {
            menu.show(toolbox.layer != Layer::Regions).offer(mirrors.clone(), toolbox.mirror as usize)
        });
        let is_typing = form.typing_in().is_some();
        form.set(Id::Name, |field| {
            field.show(matches!(tool, Tool::Region(Some(_))));
            if is_typing { field } else { field.say(tool_name(words, rules, map, tool)) }
        });
        let status = match (self.complaint, tool) {
            (Some(Cause::OutOfRange), Tool::Stamp(_)) if toolbox.seat.index() >= map.seats() => {
                words.get("editor.no-start")
            }
            (Some(Cause::BadValue), _) => words.get("editor.bad-name"),
            (Some(cause), _) => words.name("cause", cause.into()),
            (None, _) => words.get(&format!("layer.{}.about", <&str>::from(toolbox.layer))),
        };
        form.set(Id::Status, |label| label.say(status.clone()));
        let place =
            self.pointed_cell().filter(|&cell| map.terrain.contains(cell)).map(|cell| format!("{},{}", cell.x, cell.y));
        form.set(Id::Place, |label| label.say(place.clone().unwrap_or_default()));
    }

    /// What the pointer would do.
    fn tracing(&self, bench: &Bench) -> Tracing {
        let (map, rules) = (&bench.document.map, &*bench.rules);
        let mut tracing = Tracing { shows_regions: self.toolbox.layer == Layer::Regions, ..Tracing::default() };
        match (self.toolbox.tool(map, rules), self.pointed_cell()) {
            (Tool::Paint(_), Some(cell)) => tracing.cells = self.toolbox.brushed(map, cell, cell),
            (Tool::Stamp(what), Some(cell)) => {
                let mut trial = Map { features: map.features.clone(), terrain: map.terrain.clone(), ..Map::new(0, 0) };
                for (seat, area) in self.toolbox.sites(map, rules, what, cell) {
                    match stamp::place(&mut trial, rules, what, seat, area) {
                        Ok(feature) => tracing.ghosts.push((feature, seat)),
                        Err(_) => tracing.barred.extend(area.cells()),
                    }
                    tracing.cells.extend(area.cells());
                }
            }
            (Tool::Region(index), cell) => (tracing.region, tracing.cells) = (index, cell.into_iter().collect()),
            _ => {}
        }
        tracing
    }

    pub fn draw(&mut self, pen: &mut Pen, bench: &Bench) {
        let (map, tracing) = (&bench.document.map, self.tracing(bench));
        pen.picture(&Rc::new(self.tableau.paint(map, &bench.rules, &tracing)), FIELD.corner());
        let starts = map.starts().enumerate().map(|(seat, start)| (start, seat_name(&pen.kit.words, seat)));
        let regions =
            map.scenario.regions.iter().filter(|_| tracing.shows_regions).map(|it| (it.middle(), it.name.0.clone()));
        for (cell, label) in starts.chain(regions).collect::<Vec<_>>() {
            let width = pen.kit.typeface.width(&label, Ink::PLAIN.size);
            let at = self.tableau.place_of(cell) - Point::new(width / 2, 8);
            if FIELD.contains(at) && FIELD.contains(at + Point::new(width, 17)) {
                pen.veil(Rect::new(at.x - 2, at.y - 1, width + 4, 18));
                pen.text_at(&label, at, Ink::PLAIN);
            }
        }
        pen.sprite("interface/battle", 0, Point::default());
        let mut chart = Surface::new(MINIMAP.w, MINIMAP.h);
        self.tableau.paint_chart(&mut chart, pen.kit.files.archive(), map);
        pen.picture(&Rc::new(chart), MINIMAP.corner());
    }
}
