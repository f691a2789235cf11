//! The whole battle at a glance: ground, shroud, forces, the view and alerts.

use battle::Battle;
use engine::{Dirty, Point, Rect, Surface};
use formats::palette::{BLACK, team_shade};
use formats::{Archive, Ramp};
use rules::{Cell, Side, Sight};

use crate::Battlefield;
use crate::chart::{Chart, terrain_colour};
use crate::lookout::Lookout;

/// The ground is looked over a band at a time, all of it in this many ticks.
const BANDS: i32 = 12;
/// The ticks between one drawing of the forces and the next.
const FORCE_TICKS: i32 = 4;
const PING_MS: u32 = 3000;
const PING_STEP_MS: u32 = 60;
const MOST_PINGS: usize = 6;

pub struct Minimap {
    area: Rect,
    /// In the pixels of the two surfaces.
    chart: Chart,
    last_cell: Cell,
    /// The pixels that lie on the map, from the top, each with its cell.
    spots: Vec<([u8; 2], Cell)>,
    viewer: Option<Side>,
    ground: Surface,
    picture: Surface,
    band: i32,
    fresh: bool,
    /// Each alert, and when it began.
    pings: Vec<(Cell, u32)>,
    /// The outlines over the picture on the screen: the view's, and then the alerts'.
    outlines: Vec<Rect>,
}

impl Minimap {
    /// `area` is under 256 pixels each way.
    pub fn new(archive: Archive, battle: &Battle, area: Rect, viewer: Option<Side>) -> Self {
        let (map, mut ground) = (&battle.setup().map, Surface::new(area.w, area.h));
        let (chart, last_cell) = (Chart::new(ground.bounds(), map), map.terrain.clamp(Cell::new(i16::MAX, i16::MAX)));
        chart.mount(&mut ground.canvas(), archive, map);
        let pixels = (0..area.h as u8).flat_map(|y| (0..area.w as u8).map(move |x| [x, y]));
        let spots = pixels.map(|[x, y]| ([x, y], chart.point_at(Point::new(x.into(), y.into())).cell()));
        let spots = spots.filter(|&(_, cell)| map.terrain.contains(cell)).collect();
        let (picture, pings, outlines) = (ground.clone(), Vec::new(), Vec::new());
        let mut minimap =
            Self { area, chart, last_cell, spots, viewer, ground, picture, band: 0, fresh: true, pings, outlines };
        (0..BANDS).for_each(|band| minimap.survey(battle, band));
        minimap.draw_forces(battle);
        minimap
    }

    /// To be called after every tick.
    pub fn observe(&mut self, battle: &Battle) {
        self.band = (self.band + 1) % BANDS;
        self.survey(battle, self.band);
        if self.band % FORCE_TICKS == 0 {
            self.draw_forces(battle);
        }
    }

    pub fn ping(&mut self, cell: Cell, clock_ms: u32) {
        if self.pings.len() == MOST_PINGS {
            self.pings.remove(0);
        }
        self.pings.push((cell, clock_ms));
    }

    /// The cell of the map that is under a screen pixel, or nearest to it.
    pub fn cell_at(&self, pixel: Point) -> Cell {
        let cell = self.chart.point_at(self.area.nearest(pixel) - self.area.corner()).cell();
        Cell::new(cell.x.clamp(0, self.last_cell.x), cell.y.clamp(0, self.last_cell.y))
    }

    /// The screen pixel that stands for a cell.
    pub fn pixel_of(&self, cell: Cell) -> Point {
        self.chart.pixel_at(cell.centre()) + self.area.corner()
    }

    fn survey(&mut self, battle: &Battle, band: i32) {
        let (lookout, canvas) = (Lookout { battle, viewer: self.viewer }, &mut self.ground.canvas());
        let start = |band: i32| self.spots.len() * band as usize / BANDS as usize;
        for &([x, y], cell) in &self.spots[start(band)..start(band + 1)] {
            let (at, sight) = (Point::new(x.into(), y.into()), lookout.sight(cell));
            let known = (sight != Sight::Unexplored).then(|| lookout.terrain(cell)).flatten();
            let colour = known.map(|terrain| terrain_colour(terrain, at, 2 * u8::from(sight == Sight::Explored)));
            canvas.plot(at, colour.unwrap_or(Ramp::Slate.shade(0)));
        }
    }

    fn draw_forces(&mut self, battle: &Battle) {
        let (lookout, chart) = (Lookout { battle, viewer: self.viewer }, self.chart);
        let mut picture = self.ground.clone();
        let canvas = &mut picture.canvas();
        let found = battle.setup().map.sources().filter(|source| lookout.sight(source.area.origin) > Sight::Unexplored);
        found.for_each(|source| chart.mark_source(canvas, source));
        for cell in battle.fires().filter(|&cell| lookout.sees(cell)) {
            canvas.plot(chart.pixel_at(cell.centre()), Ramp::Flame.shade(6 + (self.band / FORCE_TICKS) as u8));
        }
        for building in battle.buildings(self.viewer) {
            let (at, width) = (chart.pixel_at(building.area.centre()), chart.width_of(building.area.size) + 1);
            let area = Rect::new(at.x - width / 2, at.y - width / 2, width, width.max(3) - 1);
            canvas.fill(area.moved(Point::new(1, 1)), BLACK);
            canvas.fill(area, team_shade(lookout.colour(building.id.side), 3));
        }
        for figure in battle.figures(self.viewer) {
            let at = chart.pixel_at(figure.at);
            canvas.fill(Rect::new(at.x - 1, at.y - 1, 2, 2), team_shade(lookout.colour(figure.view.id.side), 4));
        }
        self.fresh |= picture != self.picture;
        self.picture = picture;
    }

    /// Adds its own changes to `dirty`, and then paints all that is dirty in its rectangle.
    pub fn draw(&mut self, surface: &mut Surface, dirty: &mut Dirty, battlefield: &Battlefield, clock_ms: u32) {
        self.pings.retain(|&(_, since)| clock_ms.wrapping_sub(since) < PING_MS);
        let (chart, window, corner) = (self.chart, battlefield.window(), self.area.corner());
        let (top_left, size) = (
            chart.pixel_of(window.corner()),
            chart.pixel_of(Point::new(window.w, window.h)) - chart.pixel_of(Point::default()),
        );
        let pings = self.pings.iter().map(|&(cell, since)| {
            let (at, step) = (chart.pixel_at(cell.centre()), clock_ms.wrapping_sub(since) / PING_STEP_MS);
            Rect::new(at.x, at.y, 1, 1).inset(step as i32 % 10 - 11)
        });
        let outlines = [Rect::new(top_left.x, top_left.y, size.x + 1, size.y + 1)].into_iter().chain(pings);
        if !outlines.clone().eq(self.outlines.iter().copied()) {
            let before = std::mem::replace(&mut self.outlines, outlines.collect());
            before.iter().chain(&self.outlines).for_each(|it| dirty.add(it.moved(corner).intersection(self.area)));
        }
        if std::mem::take(&mut self.fresh) {
            dirty.add(self.area);
        }
        for part in dirty.within(self.area) {
            let mut whole = surface.canvas();
            let canvas = &mut whole.clipped(part);
            canvas.copy_from(&self.picture, self.picture.bounds(), corner);
            for (index, outline) in self.outlines.iter().enumerate() {
                canvas.outline(
                    outline.moved(corner),
                    if index == 0 { Ramp::Ivory.shade(10) } else { Ramp::Flame.shade(6) },
                );
            }
        }
    }
}
