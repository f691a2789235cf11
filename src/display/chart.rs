//! A whole map drawn small, as a diamond that fills a rectangle.

use engine::{Canvas, Point, Rect};
use formats::palette::{BLACK, team_shade};
use formats::{Archive, Ramp, dither};
use rules::{Cell, FINE, Map, Resource, Source, Terrain};

use crate::projection::{HALF_HEIGHT, HALF_WIDTH, project, unproject};

#[derive(Clone, Copy)]
pub(crate) struct Chart {
    pub area: Rect,
    /// The world pixels that it stands for.
    world: Rect,
}

impl Chart {
    pub fn new(area: Rect, map: &Map) -> Self {
        let (width, height) = (i32::from(map.terrain.width()), i32::from(map.terrain.height()));
        Self {
            area,
            world: Rect::new(-height * HALF_WIDTH, 0, (width + height) * HALF_WIDTH, (width + height) * HALF_HEIGHT),
        }
    }

    pub fn pixel_of(self, world: Point) -> Point {
        let from = world - self.world.corner();
        self.area.corner() + Point::new(from.x * self.area.w / self.world.w, from.y * self.area.h / self.world.h)
    }

    pub fn pixel_at(self, point: rules::Point) -> Point {
        self.pixel_of(project(point))
    }

    /// The point of the map in the middle of a pixel.
    #[inline]
    pub fn point_at(self, pixel: Point) -> rules::Point {
        let (from, scaled) =
            (pixel - self.area.corner(), |place: i32, world: i32, area: i32| (2 * place + 1) * world / (2 * area));
        unproject(
            self.world.corner()
                + Point::new(scaled(from.x, self.world.w, self.area.w), scaled(from.y, self.world.h, self.area.h)),
        )
    }

    /// Paints the lacquer board that the map is set in, and a bronze rim round the place where it will lie.
    pub fn mount(self, canvas: &mut Canvas, archive: Archive, map: &Map) {
        let area = self.area;
        canvas.fill(area, Ramp::Lacquer.shade(1));
        for (corner, place) in archive.sheet("interface/chart-corner").unwrap_or_default().frames().zip(0..) {
            let (width, height) = corner.size();
            canvas
                .blit(corner, area.corner() + Point::new(place % 2 * (area.w - width), place / 2 * (area.h - height)));
        }
        let (width, height) = (i32::from(map.terrain.width()) * FINE, i32::from(map.terrain.height()) * FINE);
        let corners =
            [(0, 0), (width, 0), (width, height), (0, height)].map(|(x, y)| self.pixel_at(rules::Point { x, y }));
        for (drop, shade) in [(-2, 7), (-1, 4), (0, 7), (1, 3)] {
            let moved = corners.map(|corner| corner + Point::new(0, drop));
            (0..4).for_each(|side| canvas.line(moved[side], moved[(side + 1) % 4], Ramp::Gold.shade(shade)));
        }
    }

    /// Colours each pixel in the canvas's clip by its cell.
    pub fn paint(self, canvas: &mut Canvas, colour: impl Fn(Cell, Point) -> Option<u8>) {
        for (start, row) in canvas.rows(self.area) {
            for (pixel, x) in row.iter_mut().zip(start.x..) {
                let at = Point::new(x, start.y);
                *pixel = colour(self.point_at(at).cell(), at).unwrap_or(*pixel);
            }
        }
    }

    pub fn mark_source(self, canvas: &mut Canvas, source: Source) {
        let at = self.pixel_at(source.area.centre());
        let ramp = if source.resource == Resource::Gold { Ramp::Gold } else { Ramp::Steel };
        canvas.fill(Rect::new(at.x - 1, at.y, 2, 2), ramp.shade(1));
        canvas.fill(Rect::new(at.x - 1, at.y - 1, 2, 2), ramp.shade(9));
    }

    /// A footprint's width in pixels.
    pub fn width_of(self, cells: u8) -> i32 {
        (self.pixel_at(rules::Point { x: i32::from(cells) * FINE, y: 0 }).x - self.pixel_at(rules::Point::default()).x)
            .max(1)
    }
}

/// A terrain's ramp and shade, with a little grain.
pub(crate) fn terrain_colour(terrain: Terrain, at: Point, darker: u8) -> u8 {
    let (ramp, shade, grain) = match terrain {
        Terrain::Grass => (Ramp::Grass, 5, 0),
        Terrain::Dirt => (Ramp::Earth, 5, 0),
        Terrain::Road => (Ramp::Earth, 7, 0),
        Terrain::Sand => (Ramp::Sand, 6, 0),
        Terrain::Marsh => (Ramp::Jade, 3, 1),
        Terrain::Ford => (Ramp::Shallow, 6, 0),
        Terrain::Bridge => (Ramp::Timber, 8, 0),
        Terrain::Water => (Ramp::Water, 5, 0),
        Terrain::Forest => (Ramp::Leaf, 3, 1),
        Terrain::Mountain => (Ramp::Stone, 4, 2),
        Terrain::Cliff => (Ramp::Cliff, 4, 2),
    };
    ramp.shade(shade + grain * u8::from(dither(at.x, at.y) < 6) - darker)
}

/// Draws a bare map with its villages, mines and starts; `colours` are by seat, and `None` where it is empty.
pub fn draw_preview(canvas: &mut Canvas, archive: Archive, area: Rect, map: &Map, colours: &[Option<u8>]) {
    let (chart, canvas) = (Chart::new(area, map), &mut canvas.clipped(area));
    chart.mount(canvas, archive, map);
    chart.paint(canvas, |cell, at| {
        // What stands to the upper left casts a shadow.
        let shaded = matches!(
            map.terrain.get(cell - Cell::new(1, 0)),
            Some(Terrain::Forest | Terrain::Mountain | Terrain::Cliff)
        );
        map.terrain.get(cell).map(|&terrain| terrain_colour(terrain, at, u8::from(shaded)))
    });
    map.sources().for_each(|source| chart.mark_source(canvas, source));
    for (seat, start) in map.starts().enumerate() {
        let at = chart.pixel_at(start.centre());
        let [face, rim] = match colours.get(seat).copied().flatten() {
            Some(team) => [team_shade(team, 3), Ramp::Ivory.shade(10)],
            None => [Ramp::Stone.shade(2), Ramp::Stone.shade(6)],
        };
        for (reach, colour) in [(6, BLACK), (5, rim), (4, face)] {
            for y in -reach..=reach {
                let half = reach - i32::abs(y);
                canvas.fill(Rect::new(at.x - half, at.y + y, 2 * half + 1, 1), colour);
            }
        }
    }
}
