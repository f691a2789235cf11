//! From the map's cells to the world's pixels, and back.

use engine::{Point, Rect};
use rules::{Cell, FINE, Facing};

pub(crate) const HALF_WIDTH: i32 = 24;
pub(crate) const HALF_HEIGHT: i32 = 12;

/// Half a cell by half a cell.
pub(crate) const TILE: Point = Point::new(HALF_WIDTH, HALF_HEIGHT);

/// One bit for each pixel of a cell's box, set inside its diamond.
const DIAMOND: [u64; 2 * HALF_HEIGHT as usize] = {
    let mut rows = [0; 2 * HALF_HEIGHT as usize];
    let mut row = 0;
    while row < HALF_HEIGHT as usize {
        let width = 4 * row + 2;
        rows[row] = ((1 << width) - 1) << (HALF_WIDTH as usize - width / 2);
        rows[rows.len() - 1 - row] = rows[row];
        row += 1;
    }
    rows
};

#[inline]
pub(crate) fn project(point: rules::Point) -> Point {
    let pixels = |fine: i32, half: i32| (fine * half).div_euclid(FINE);
    Point::new(pixels(point.x - point.y, HALF_WIDTH), pixels(point.x + point.y, HALF_HEIGHT))
}

pub(crate) fn unproject(pixel: Point) -> rules::Point {
    // Rounding up makes `project` give the same pixel back.
    let fine = |pixels: i32, half: i32| (pixels * FINE + half - 1).div_euclid(half) + 2;
    let (across, down) = (fine(pixel.x, HALF_WIDTH), fine(pixel.y, HALF_HEIGHT));
    rules::Point { x: (down + across).div_euclid(2), y: (down - across).div_euclid(2) }
}

#[inline]
pub(crate) fn middle_of(cell: Cell) -> Point {
    project(cell.centre())
}

/// The cell whose diamond holds a pixel.
pub(crate) fn cell_under(pixel: Point) -> Cell {
    let (x, width, height) = (pixel.x + HALF_WIDTH, 2 * HALF_WIDTH, 2 * HALF_HEIGHT);
    let (column, row) = (x.div_euclid(width), pixel.y.div_euclid(height));
    let (x, y) = (x.rem_euclid(width), pixel.y.rem_euclid(height));
    let cell = Cell::new((row + column) as i16, (row - column) as i16);
    if DIAMOND[y as usize] >> x & 1 == 1 {
        return cell;
    }
    cell.step(match (x < HALF_WIDTH, y < HALF_HEIGHT) {
        (true, true) => Facing::NorthWest,
        (false, true) => Facing::NorthEast,
        (true, false) => Facing::SouthWest,
        (false, false) => Facing::SouthEast,
    })
}

/// The cell whose middle is a number of half cells across and down, if there is one.
#[inline]
pub(crate) fn cell_centred_at(across: i32, down: i32) -> Option<Cell> {
    ((across + down) & 1 == 1).then(|| Cell::new(((down + across) >> 1) as i16, ((down - across) >> 1) as i16))
}

/// The cells whose middles are the top left corners of some tiles.
pub(crate) fn cells_at(tiles: Rect) -> impl Iterator<Item = Cell> {
    (tiles.y..tiles.bottom())
        .flat_map(move |down| (tiles.x..tiles.right()).filter_map(move |across| cell_centred_at(across, down)))
}

/// The pixels travelled on screen for each pixel's length along the ground.
#[inline]
pub(crate) fn heading(facing: Facing) -> [f32; 2] {
    const SLANT: f32 = std::f32::consts::FRAC_1_SQRT_2;
    const COSINES: [f32; 8] = [SLANT, 0.0, -SLANT, -1.0, -SLANT, 0.0, SLANT, 1.0];
    [COSINES[facing.index()], COSINES[(facing.index() + 6) % 8] / 2.0]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mask_agrees_with_the_geometry() {
        for pixel in (-60..60).flat_map(|x| (-30..30).map(move |y| Point::new(x, y))) {
            // Twice the pixel's middle, so that no pixel lies on an edge.
            let (x, y) = (2 * pixel.x + 1, 2 * pixel.y + 1);
            let along = |sum: i32| sum.div_euclid(4 * HALF_WIDTH) as i16;
            assert_eq!(cell_under(pixel), Cell::new(along(2 * y + x), along(2 * y - x)), "{pixel:?}");
            assert_eq!(project(unproject(pixel)), pixel);
        }
    }
}
