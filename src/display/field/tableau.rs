//! A map before any battle, as the editor shows it: all of it in sight, and nothing moving.

use engine::{Canvas, Point, Rect, Surface, Tint};
use formats::palette::team_shade;
use formats::{Archive, FileError, Files, Ramp};
use rules::{Cell, FINE, Facing, Feature, Grid, Landmark, Map, Rules, Side, Terrain};

use super::art::{Art, Shaded, State};
use super::camera::Camera;
use super::scenery::Scenery;
use super::{buildings, palette};
use crate::chart::Chart;
use crate::draw_preview;
use crate::ground::Ground;
use crate::projection::{cell_under, middle_of, project};

/// What is drawn over the map.
#[derive(Default)]
pub struct Tracing {
    /// Outlined as one shape.
    pub cells: Vec<Cell>,
    /// The same, in red.
    pub barred: Vec<Cell>,
    /// What would be placed, and for which seat.
    pub ghosts: Vec<(Feature, Side)>,
    pub shows_regions: bool,
    /// The region that stands out.
    pub region: Option<usize>,
}

pub struct Tableau {
    camera: Camera,
    art: Art,
    scenery: Scenery,
    ground: Ground,
    /// The terrain that the ground was last laid for.
    laid: Grid<Terrain>,
    shadow: Tint,
}

/// A frame of a sheet, at a world pixel, in a team's colours.
type Figure = (Shaded, usize, Point, u8);

impl Tableau {
    pub fn new(files: &Files, map: &Map, rules: &Rules, view: Rect) -> Result<Self, FileError> {
        Ok(Self {
            camera: Camera::new(view, map.terrain.width(), map.terrain.height()),
            art: Art::new(files.archive(), rules),
            scenery: Scenery::new(files.archive()),
            ground: Ground::new(files.archive(), map)?,
            laid: map.terrain.clone(),
            shadow: Tint::lit(&palette(files)?, 150),
        })
    }

    pub fn centre_on(&mut self, cell: Cell) {
        self.camera.centre_on(cell.centre());
    }

    pub fn scroll(&mut self, pixels: Point) {
        if pixels != Point::default() {
            self.camera.scroll(pixels);
        }
    }

    /// The cell under a screen pixel, which may be off the map.
    pub fn cell_at(&self, pixel: Point) -> Cell {
        cell_under(pixel - self.camera.shift())
    }

    pub fn place_of(&self, cell: Cell) -> Point {
        middle_of(cell) + self.camera.shift()
    }

    /// Moves the view to a pixel of a chart that fills `area`.
    pub fn look_by_chart(&mut self, map: &Map, area: Rect, pixel: Point) {
        self.camera.centre_on(Chart::new(area, map).point_at(area.nearest(pixel)));
    }

    /// The whole map, with the view outlined.
    pub fn paint_chart(&self, picture: &mut Surface, archive: Archive, map: &Map) {
        let (area, window) = (picture.bounds(), self.camera.window());
        let colours: Vec<_> = Side::all().map(|side| Some(colour_of(map, side))).collect();
        draw_preview(&mut picture.canvas(), archive, area, map, &colours);
        let corners =
            [window.corner(), Point::new(window.right(), window.bottom())].map(|it| Chart::new(area, map).pixel_of(it));
        picture.canvas().outline(Rect::spanning(corners[0], corners[1]), Ramp::Ivory.shade(10));
    }

    /// A picture the size of the view.
    pub fn paint(&mut self, map: &Map, rules: &Rules, tracing: &Tracing) -> Surface {
        if self.laid != map.terrain {
            self.ground.lay(map);
            self.laid.clone_from(&map.terrain);
        }
        let window = self.camera.window();
        let (mut picture, origin) = (Surface::new(window.w, window.h), window.corner());
        let canvas = &mut picture.canvas();
        self.ground.draw(canvas, canvas.clip(), origin);

        let mut seats = Side::all();
        let placed =
            map.features.iter().map(|&it| (it, if it.what == Landmark::Start { seats.next() } else { it.owner() }));
        let features: Vec<_> =
            placed.map(|(it, side)| (it, side.unwrap_or_default())).chain(tracing.ghosts.iter().copied()).collect();
        self.scenery.arrange(&map.terrain, features.iter().filter_map(|(feature, _)| feature.source()), window);
        let figures = features.iter().filter_map(|&(feature, side)| self.figure(map, rules, feature, side));
        let figures = figures.map(|(art, frame, at, team)| (art.body.frame(frame), art.shadow.frame(frame), at, team));
        let mut standing: Vec<_> =
            self.scenery.tall.iter().map(|it| (it.sprite, it.shadow, it.at, 0)).chain(figures).collect();
        standing.sort_by_key(|&(_, _, at, _)| at.y);

        self.scenery.flat.iter().for_each(|prop| canvas.blit(prop.sprite, prop.at - origin));
        standing.iter().for_each(|&(_, shadow, at, _)| canvas.stamp(shadow, at - origin, &self.shadow));
        standing.iter().for_each(|&(sprite, _, at, team)| canvas.blit_team(sprite, at - origin, team));

        for (index, region) in map.scenario.regions.iter().enumerate().filter(|_| tracing.shows_regions) {
            let colour = if tracing.region == Some(index) { Ramp::Gold.shade(10) } else { Ramp::Shallow.shade(8) };
            let (first, last) = (region.first, region.last + Cell::new(1, 1));
            let corners = [first, Cell::new(last.x, first.y), last, Cell::new(first.x, last.y), first];
            corners.windows(2).for_each(|edge| trace(canvas, edge[0], edge[1], origin, colour));
        }
        outline(canvas, &tracing.cells, origin, Ramp::Ivory.shade(10));
        outline(canvas, &tracing.barred, origin, team_shade(0, 4));
        picture
    }

    fn figure(&self, map: &Map, rules: &Rules, feature: Feature, side: Side) -> Option<Figure> {
        let at = project(feature.area(rules).centre());
        if !self.camera.window().inset(-200).contains(at) {
            return None;
        }
        let lord =
            map.scenario.casting(side).map(|casting| casting.lord).or(rules.lords.kinds().cycle().nth(side.index()))?;
        let unit = |kind| {
            let art = self.art.unit(rules, kind).stand;
            (art, art.facing(Facing::South, 0))
        };
        let is_rampart = |cell| {
            map.features
                .iter()
                .any(|it| it.cell == cell && matches!(it.what, Landmark::Building(_, kind) if rules[kind].rampart))
        };
        let (art, frame) = match feature.what {
            Landmark::Village | Landmark::Mine => return None,
            Landmark::Start => (self.art.building(rules, rules.roles.headquarters, lord, State::Stand), 0),
            Landmark::Building(_, kind) => {
                let frame =
                    rules[kind].rampart.then(|| buildings::rampart_frame(rules[kind].gate, feature.cell, is_rampart));
                (self.art.building(rules, kind, lord, State::Stand), frame.unwrap_or(0))
            }
            Landmark::Unit(_, kind) => unit(kind),
            Landmark::General(_, general) => unit(rules[general].unit),
        };
        Some((art, frame, at, colour_of(map, side)))
    }
}

fn colour_of(map: &Map, side: Side) -> u8 {
    map.scenario.casting(side).map_or(side.0, |casting| casting.colour) % formats::palette::TEAMS
}

/// A line two pixels thick between the top corners of two cells.
fn trace(canvas: &mut Canvas, from: Cell, to: Cell, origin: Point, colour: u8) {
    let [from, to] = [from, to]
        .map(|Cell { x, y }| project(rules::Point { x: i32::from(x) * FINE, y: i32::from(y) * FINE }) - origin);
    canvas.line(from + Point::new(0, 1), to + Point::new(0, 1), formats::palette::BLACK);
    canvas.line(from, to, colour);
}

fn outline(canvas: &mut Canvas, cells: &[Cell], origin: Point, colour: u8) {
    const EDGES: [(Cell, Cell, Cell); 4] = [
        (Cell::new(0, -1), Cell::new(0, 0), Cell::new(1, 0)),
        (Cell::new(1, 0), Cell::new(1, 0), Cell::new(1, 1)),
        (Cell::new(0, 1), Cell::new(0, 1), Cell::new(1, 1)),
        (Cell::new(-1, 0), Cell::new(0, 0), Cell::new(0, 1)),
    ];
    let shape: std::collections::BTreeSet<_> = cells.iter().copied().collect();
    for &cell in &shape {
        for (_, from, to) in EDGES.into_iter().filter(|&(across, ..)| !shape.contains(&(cell + across))) {
            trace(canvas, cell + from, cell + to, origin, colour);
        }
    }
}
