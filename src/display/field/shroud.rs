//! Black over the unexplored, and dusk over what is not seen now.
//!
//! Each cell stamps a soft ellipse, twice as wide and high as its diamond, so that eight overlap on any tile of
//! half a cell by half a cell. A tile's look depends only on those eight, and is worked out once for each case.

use engine::{Canvas, Dirty, Point, Rect, Tint, ones};
use formats::palette::BLACK;
use formats::{Palette, dither};
use rules::{Light, Sight};

use crate::lookout::Lookout;
use crate::projection::{HALF_HEIGHT, HALF_WIDTH, TILE, cell_centred_at};

const PIXELS: usize = (HALF_WIDTH * HALF_HEIGHT) as usize;
/// The steps of darkness from clear to black.
const DARKEST: usize = 7;
const REMEMBERED_CASES: usize = 509;

/// Which of a tile's eight cells are explored, and which of them are seen.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Case {
    explored: u8,
    seen: u8,
    /// Tiles alternate in how the cells lie around them.
    odd: bool,
}

const DIM: Case = Case { explored: u8::MAX, seen: 0, odd: false };
const UNKNOWN: Case = Case { explored: 0, seen: 0, odd: false };

/// Where the middles of a tile's cells lie, in tiles from its corner: four in two rows, and four in the next two.
fn neighbours(odd: bool) -> [(i32, i32); 8] {
    std::array::from_fn(|index| {
        let (across, pair) = (index as i32 % 4 - 1, index as i32 / 4);
        (across, 2 * pair - 1 + ((across + i32::from(odd)) & 1))
    })
}

/// One bit for each corner in a row of tiles, set if an explored or a seen cell has its middle there.
#[derive(Clone, Copy, Default)]
struct Row {
    explored: u64,
    seen: u64,
}

/// The cells around a row of tiles: those of the upper two rows of corners, and those of the lower two.
struct Cases {
    explored: [u64; 2],
    seen: [u64; 2],
    starts_odd: bool,
}

impl Cases {
    #[inline]
    fn of(&self, column: i32) -> Case {
        let cells = |[upper, lower]: [u64; 2]| (upper >> column & 15 | (lower >> column & 15) << 4) as u8;
        let even = Case { explored: cells(self.explored), seen: cells(self.seen), odd: false };
        Case { odd: self.starts_odd != (column & 1 == 1) && !matches!(even, DIM | UNKNOWN), ..even }
    }

    /// One bit for each tile that has an unseen cell.
    fn shrouded(&self) -> u64 {
        let unseen = !(self.seen[0] & self.seen[1]);
        unseen | unseen >> 1 | unseen >> 2 | unseen >> 3
    }
}

pub(super) struct Shroud {
    tables: [Tint; DARKEST + 1],
    /// The step of darkness over explored ground.
    dim: usize,
    /// For even and odd tiles, each cell's share of each pixel, out of 240.
    stamps: [[[u8; PIXELS]; 8]; 2],
    /// The corners whose cells reach into the tiles in view.
    corners: Rect,
    rows: Vec<Row>,
    /// The step of darkness of each pixel, for cases met lately.
    remembered: Vec<(Case, [u8; PIXELS])>,
}

impl Shroud {
    pub fn new(palette: &Palette, light: Light) -> Self {
        let tables = [256, 222, 188, 152, 112, 74, 36, 0].map(|left| match left {
            256 => Tint(std::array::from_fn(|entry| entry as u8)),
            0 => Tint([BLACK; 256]),
            // What is out of sight is lost in white, which darkens toward the unexplored.
            _ if light == Light::Fog => Tint::film(palette, [left.min(150) as u8; 3], ((256 - left) * 5 / 4).min(220)),
            1..50 => Tint::film(palette, [0; 3], 256 - left),
            _ => Tint::lit(palette, left),
        });
        let stamps = [false, true].map(|odd| {
            let stamp = |(across, down): (i32, i32), pixel: usize| {
                let x = ((pixel as i32 % HALF_WIDTH) as f32 + 0.5) / HALF_WIDTH as f32 - across as f32;
                let y = ((pixel as i32 / HALF_WIDTH) as f32 + 0.5) / HALF_HEIGHT as f32 - down as f32;
                (1.0 - (x * x + y * y) / 4.0).max(0.0).powf(1.5)
            };
            let total: [f32; PIXELS] =
                std::array::from_fn(|pixel| neighbours(odd).iter().map(|&cell| stamp(cell, pixel)).sum());
            neighbours(odd)
                .map(|cell| std::array::from_fn(|pixel| (240.0 * stamp(cell, pixel) / total[pixel]).round() as u8))
        });
        let (dim, remembered) =
            (if light == Light::Night { 2 } else { 3 }, vec![(UNKNOWN, [0; PIXELS]); REMEMBERED_CASES]);
        Self { tables, dim, stamps, corners: Rect::default(), rows: Vec::new(), remembered }
    }

    /// Brings a window up to date, and reports what has changed of the part that was surveyed before.
    pub fn survey(&mut self, lookout: Lookout, window: Rect, time_passed: bool, mut changed: impl FnMut(Rect)) {
        let tiles = window.on_grid(TILE);
        let corners = Rect::new(tiles.x - 1, tiles.y - 1, tiles.w + 3, tiles.h + 3);
        let before = std::mem::replace(&mut self.corners, corners);
        if before == corners && !time_passed {
            return;
        }
        let (old_rows, shared) = (std::mem::take(&mut self.rows), corners.intersection(before));
        let kept = if shared.is_empty() { 0 } else { ((1 << shared.w) - 1) << (shared.x - corners.x) };
        let moved = |bits: u64| bits >> (shared.x - before.x) << (shared.x - corners.x) & kept;
        for down in corners.y..corners.bottom() {
            let old = old_rows.get((down - before.y) as usize).filter(|_| kept != 0);
            let old = old.map(|old| Row { explored: moved(old.explored), seen: moved(old.seen) });
            let (mut row, known) = old.filter(|_| !time_passed).map_or((Row::default(), 0), |old| (old, kept));
            let middles = 0x5555_5555_5555_5555 << ((corners.x + down + 1) & 1) & ((1 << corners.w) - 1);
            for bit in ones(middles & !known) {
                let sight = cell_centred_at(corners.x + bit, down).map(|cell| lookout.sight(cell));
                row.explored |= u64::from(sight >= Some(Sight::Explored)) << bit;
                row.seen |= u64::from(sight == Some(Sight::Seen)) << bit;
            }
            for bit in ones(old.map_or(0, |old| (old.explored ^ row.explored | old.seen ^ row.seen) & kept)) {
                changed(Rect::new((corners.x + bit - 2) * TILE.x, (down - 2) * TILE.y, 4 * TILE.x, 4 * TILE.y));
            }
            self.rows.push(row);
        }
    }

    /// `None` outside the surveyed window.
    #[inline]
    fn cases(&self, first: Point) -> Option<Cases> {
        let from = u32::try_from(first.x - 1 - self.corners.x).ok().filter(|&from| from < self.corners.w as u32)?;
        let [a, b, c, d] = self.rows.get(usize::try_from(first.y - 1 - self.corners.y).ok()?..)?.first_chunk()?;
        let explored = [a.explored | b.explored, c.explored | d.explored].map(|bits| bits >> from);
        let seen = [a.seen | b.seen, c.seen | d.seen].map(|bits| bits >> from);
        Some(Cases { explored, seen, starts_odd: (first.x + first.y) & 1 == 1 })
    }

    /// Whether a world pixel of the surveyed window is mostly black.
    pub fn hides(&self, pixel: Point) -> bool {
        let tile = Rect::new(pixel.x, pixel.y, 1, 1).on_grid(TILE).corner();
        self.cases(tile).is_none_or(|cases| cases.of(0).explored.count_ones() < 3)
    }

    /// Darkens each tile of the surveyed window that touches something `stale`, whole. The canvas is as wide as that.
    pub fn draw(&mut self, canvas: &mut Canvas, shift: Point, stale: &Dirty) {
        let tiles = Rect::new(self.corners.x + 1, self.corners.y + 1, self.corners.w - 3, self.corners.h - 3);
        for y in tiles.y..tiles.bottom() {
            let Some(cases) = self.cases(Point::new(tiles.x, y)) else { continue };
            let is_stale = stale.across(y * TILE.y + shift.y, TILE.y);
            for column in ones(cases.shrouded() & ((1 << tiles.w) - 1)) {
                let area = Rect::new((tiles.x + column) * TILE.x, y * TILE.y, TILE.x, TILE.y).moved(shift);
                if !is_stale(area.x, area.w) {
                    continue;
                }
                match cases.of(column) {
                    DIM => canvas.tint(area, &self.tables[self.dim]),
                    UNKNOWN => canvas.fill(area, BLACK),
                    case => {
                        let key = usize::from(case.explored) << 9 | usize::from(case.seen) << 1 | usize::from(case.odd);
                        let (known, steps) = &mut self.remembered[key % REMEMBERED_CASES];
                        if std::mem::replace(known, case) != case {
                            *steps = darkness(case, &self.stamps[usize::from(case.odd)], self.dim);
                        }
                        for (start, row) in canvas.rows(area) {
                            darken(row, &steps.as_chunks().0[(start.y - area.y) as usize], &self.tables);
                        }
                    }
                }
            }
        }
    }
}

/// Much of an edge is wholly clear or wholly black, which is found eight pixels at a time.
#[inline(always)]
fn darken(pixels: &mut [u8], steps: &[u8; HALF_WIDTH as usize], tables: &[Tint; DARKEST + 1]) {
    for (word, steps) in pixels.as_chunks_mut::<8>().0.iter_mut().zip(steps.as_chunks::<8>().0) {
        if *steps == [DARKEST as u8; 8] {
            *word = [BLACK; 8];
        } else if *steps != [0; 8] {
            word.iter_mut()
                .zip(steps)
                .for_each(|(pixel, &step)| *pixel = tables[usize::from(step) & DARKEST].of(*pixel));
        }
    }
}

/// Adds up the stamps of a case, and dithers between the steps of darkness.
fn darkness(case: Case, stamps: &[[u8; PIXELS]; 8], dim: usize) -> [u8; PIXELS] {
    let cover = |cells: u8| {
        let mut sums = [0u8; PIXELS];
        for (_, stamp) in stamps.iter().enumerate().filter(|(cell, _)| cells >> cell & 1 == 1) {
            sums.iter_mut().zip(stamp).for_each(|(sum, share)| *sum += share);
        }
        sums
    };
    let (explored, seen) = (cover(case.explored), cover(case.seen));
    // Out of 192. The ends are cut off so that the middle of a cell looks as that cell is.
    let lack = |cover: u8| 192 - usize::from(cover.saturating_sub(24)).min(192);
    std::array::from_fn(|pixel| {
        let sixteenths = (lack(seen[pixel]) * dim + lack(explored[pixel]) * (DARKEST - dim)) / 12;
        ((sixteenths + usize::from(dither(pixel as i32, pixel as i32 / HALF_WIDTH))) / 16) as u8
    })
}
