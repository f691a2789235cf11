//! Black over the unexplored, and dusk over what is not seen now.
//!
//! Each cell stamps a soft ellipse, twice as wide and high as its diamond, so that eight overlap on any tile of
//! half a cell by half a cell. A tile's look depends only on those eight, and is worked out once for each case.

use engine::{Canvas, Point, Rect, Tint};
use formats::palette::BLACK;
use formats::{Palette, dither};
use rules::{Light, Sight};

use crate::lookout::Lookout;
use crate::projection::{HALF_HEIGHT, HALF_WIDTH, cell_centred_at};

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

const CLEAR: Case = Case { explored: u8::MAX, seen: u8::MAX, odd: false };
const DIM: Case = Case { explored: u8::MAX, seen: 0, odd: false };
const UNKNOWN: Case = Case { explored: 0, seen: 0, odd: false };

/// Where the middles of a tile's cells lie, in tiles from its corner.
fn neighbours(odd: bool) -> [(i32, i32); 8] {
    std::array::from_fn(|index| {
        let down = index as i32 / 2 - 1;
        (index as i32 % 2 * 2 - ((down + i32::from(odd) + 1) & 1), down)
    })
}

pub(super) struct Shroud {
    tables: [Tint; DARKEST + 1],
    /// The step of darkness over explored ground.
    dim: usize,
    /// For even and odd tiles, each cell's share of each pixel, out of 240.
    stamps: [[[u8; PIXELS]; 8]; 2],
    /// The tiles in view, and the case of each.
    tiles: Rect,
    cases: Vec<Case>,
    /// The step of darkness of each pixel, for cases met lately.
    remembered: Vec<(Case, [u8; PIXELS])>,
}

fn tiles_of(area: Rect) -> Rect {
    let tile = |x: i32, y: i32| Point::new(x.div_euclid(HALF_WIDTH), y.div_euclid(HALF_HEIGHT));
    Rect::spanning(tile(area.x, area.y), tile(area.right() - 1, area.bottom() - 1))
}

impl Shroud {
    pub fn new(palette: &Palette, light: Light) -> Self {
        let tables = [256, 222, 188, 152, 112, 74, 36, 0].map(|light| match light {
            256 => Tint(std::array::from_fn(|entry| entry as u8)),
            0 => Tint([BLACK; 256]),
            1..50 => Tint::film(palette, [0; 3], 256 - light),
            _ => Tint::lit(palette, light),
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
        Self { tables, dim, stamps, tiles: Rect::default(), cases: Vec::new(), remembered }
    }

    /// Brings the tiles of a window up to date. If they are the same tiles, it reports those that changed.
    pub fn survey(&mut self, lookout: Lookout, window: Rect, time_passed: bool, mut changed: impl FnMut(Rect)) {
        let tiles = tiles_of(window);
        let moved = std::mem::replace(&mut self.tiles, tiles) != tiles;
        if !moved && !time_passed {
            return;
        }
        self.cases.resize((tiles.w * tiles.h) as usize, UNKNOWN);
        // Each row of cells shifts into the cases of the tiles, two bits at a time, as the rows are read downward.
        let mut columns = vec![Case::default(); tiles.w as usize];
        let mut row = Vec::with_capacity(tiles.w as usize / 2 + 3);
        for down in tiles.y - 1..tiles.bottom() + 2 {
            row.clear();
            let cells = (tiles.x - 1..tiles.right() + 2).filter_map(|across| cell_centred_at(across, down));
            row.extend(cells.map(|cell| lookout.sight(cell)));
            let (y, lag) = (down - 2, ((tiles.x + down) & 1) as usize);
            for (column, case) in columns.iter_mut().enumerate() {
                let pair = &row[(column + 1 - lag) / 2..][..2];
                let bits = |least: Sight| u8::from(pair[0] >= least) << 6 | u8::from(pair[1] >= least) << 7;
                (case.explored, case.seen) =
                    (case.explored >> 2 | bits(Sight::Explored), case.seen >> 2 | bits(Sight::Seen));
                if y < tiles.y {
                    continue;
                }
                let x = tiles.x + column as i32;
                let case = Case { odd: (x + y) & 1 == 1 && ![CLEAR, DIM, UNKNOWN].contains(case), ..*case };
                if std::mem::replace(&mut self.cases[((y - tiles.y) * tiles.w) as usize + column], case) != case
                    && !moved
                {
                    changed(Rect::new(x * HALF_WIDTH, y * HALF_HEIGHT, HALF_WIDTH, HALF_HEIGHT));
                }
            }
        }
    }

    /// Whether a world pixel of the surveyed window is mostly black.
    pub fn hides(&self, pixel: Point) -> bool {
        let tile = tiles_of(Rect::new(pixel.x, pixel.y, 1, 1)).corner() - self.tiles.corner();
        self.cases.get((tile.y * self.tiles.w + tile.x) as usize).is_none_or(|case| case.explored.count_ones() < 3)
    }

    /// Darkens the canvas's clip, which must lie in the surveyed window.
    pub fn draw(&mut self, canvas: &mut Canvas, shift: Point) {
        let tiles = tiles_of(canvas.clip().moved(Point::default() - shift));
        for y in tiles.y..tiles.bottom() {
            let first = ((y - self.tiles.y) * self.tiles.w + tiles.x - self.tiles.x) as usize;
            let mut area = Rect::new(tiles.x * HALF_WIDTH, y * HALF_HEIGHT, 0, HALF_HEIGHT).moved(shift);
            // Neighbouring tiles of an edge differ in being odd, and so are never joined.
            for run in self.cases[first..][..tiles.w as usize].chunk_by(Case::eq) {
                area = Rect { x: area.right(), w: run.len() as i32 * HALF_WIDTH, ..area };
                match run[0] {
                    CLEAR => {}
                    DIM => canvas.tint(area, &self.tables[self.dim]),
                    UNKNOWN => canvas.fill(area, BLACK),
                    case => {
                        let key = usize::from(case.explored) << 9 | usize::from(case.seen) << 1 | usize::from(case.odd);
                        let (known, steps) = &mut self.remembered[key % REMEMBERED_CASES];
                        if std::mem::replace(known, case) != case {
                            *steps = darkness(case, &self.stamps[usize::from(case.odd)], self.dim);
                        }
                        for (start, row) in canvas.rows(area) {
                            let steps = &steps[((start.y - area.y) * HALF_WIDTH + start.x - area.x) as usize..];
                            darken(row, &steps[..row.len()], &self.tables);
                        }
                    }
                }
            }
        }
    }
}

/// Much of an edge is wholly clear or wholly black, which is found eight pixels at a time.
#[inline(always)]
fn darken(pixels: &mut [u8], steps: &[u8], tables: &[Tint; DARKEST + 1]) {
    let each = |pixels: &mut [u8], steps: &[u8]| {
        pixels.iter_mut().zip(steps).for_each(|(pixel, &step)| *pixel = tables[usize::from(step) & DARKEST].of(*pixel))
    };
    let ((words, rest), (word_steps, rest_steps)) = (pixels.as_chunks_mut::<8>(), steps.as_chunks::<8>());
    for (word, steps) in words.iter_mut().zip(word_steps) {
        if *steps == [DARKEST as u8; 8] {
            *word = [BLACK; 8];
        } else if *steps != [0; 8] {
            each(word, steps);
        }
    }
    each(rest, rest_steps);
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
