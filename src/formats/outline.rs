//! Frames as trimmed, plain pixels, each after the start of its record, and the way from there to a sheet.
//!
//! An outline compresses better than a sheet. One that is stored so is encoded in play, within a frame.

use std::collections::BTreeMap;

use byteorder::{ByteOrder, LE};

use crate::Bitmap;
use crate::palette::{TEAM_BASE, TEAM_SHADES};
use crate::sprite::{BOX_WIDTH, PIECE_WIDTH, Piece, PiecePixels, Record};

/// The part of a record that gives a frame's place and size, trimmed and whole.
const EXTENTS_SIZE: usize = 16;

pub fn of(frames: &[Bitmap]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for frame in frames {
        let trimmed = trim(frame);
        let (left, top) = (trimmed.anchor.0.wrapping_neg() as u16, trimmed.anchor.1.wrapping_neg() as u16);
        let whole = [frame.width, frame.height, frame.anchor.0 as u16, frame.anchor.1 as u16];
        let extents = [[left, top, trimmed.width, trimmed.height], whole];
        bytes.extend(extents.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        bytes.extend(trimmed.pixels);
    }
    bytes
}

/// `None` if the outline is cut short.
pub fn to_sheet(mut outline: &[u8]) -> Option<Vec<u8>> {
    let (mut table, mut bodies, mut known) = (Vec::new(), Vec::new(), BTreeMap::new());
    while !outline.is_empty() {
        let extents = outline.split_off(..EXTENTS_SIZE)?;
        let [width, height] = [4, 6].map(|at| usize::from(LE::read_u16(&extents[at..])));
        let pixels = outline.split_off(..width * height)?;
        let &mut (offset, (pieces, layout)) =
            known.entry((width, pixels)).or_insert_with(|| (bodies.len(), encode_body(width, pixels, &mut bodies)));
        table.extend(extents);
        table.extend([offset, pieces].into_iter().flat_map(|number| (number as u32).to_le_bytes()).chain(layout));
    }
    let count = (table.len() / Record::SIZE) as u32;
    Some([&count.to_le_bytes()[..], &table, &bodies, &[0; BOX_WIDTH]].concat())
}

fn trim(frame: &Bitmap) -> Bitmap {
    let rows = frame.pixels.chunks_exact(frame.width.max(1).into());
    let spans = rows.clone().enumerate().filter_map(|(y, row)| {
        Some([row.iter().position(|&pixel| is_opaque(pixel))?, y, row.iter().rposition(|&pixel| is_opaque(pixel))?, y])
    });
    let whole = spans.reduce(|above, row| [above[0].min(row[0]), above[1], above[2].max(row[2]), row[3]]);
    let Some([left, top, right, bottom]) = whole else { return Bitmap::default() };
    Bitmap {
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        anchor: (frame.anchor.0.wrapping_sub(left as i16), frame.anchor.1.wrapping_sub(top as i16)),
        pixels: rows.take(bottom + 1).skip(top).flat_map(|row| &row[left..=right]).copied().collect(),
    }
}

fn is_opaque(pixel: u8) -> bool {
    pixel != 0
}

fn is_team(pixel: u8) -> bool {
    (TEAM_BASE..TEAM_BASE + TEAM_SHADES).contains(&pixel)
}

/// Folding rather than stopping at the first that fails lets the compiler use vectors.
fn all(pixels: &[u8], test: impl Fn(u8) -> bool) -> bool {
    pixels.iter().fold(true, |so_far, &pixel| so_far & test(pixel))
}

/// Appends a frame's body. Returns its number of pieces, and the last two bytes of its record.
fn encode_body(width: usize, pixels: &[u8], bodies: &mut Vec<u8>) -> (usize, [u8; 2]) {
    if all(pixels, |pixel| is_opaque(pixel) && !is_team(pixel)) {
        bodies.extend(pixels);
        return (0, [Record::OPAQUE, 0]);
    }
    let (pieces, cuttings) = cut(width, pixels);
    bodies.extend(bytemuck::cast_slice::<_, u8>(&pieces));
    let first = cuttings.first().map_or(0, |cutting| cutting[0]);
    let layout = if !is_team(first) && all(pixels, |pixel| !is_opaque(pixel) || pixel == first) {
        [Record::SHAPE, first]
    } else if is_worth_boxing(width, pixels.len(), pieces.len()) {
        bodies.extend(pixels);
        [Record::BOXED, 0]
    } else {
        bodies.extend(cuttings.as_flattened());
        [Record::MASKED, 0]
    };
    (pieces.len(), layout)
}

/// Rows are twice as quick to draw as pieces, and worth their room unless they are mostly empty.
fn is_worth_boxing(width: usize, area: usize, pieces: usize) -> bool {
    width <= BOX_WIDTH && area <= u16::MAX.into() && 2 * area <= 5 * PIECE_WIDTH * pieces
}

/// Each piece starts at the next opaque pixel, so that gaps cost nothing.
fn cut(width: usize, pixels: &[u8]) -> (Vec<Piece>, Vec<PiecePixels>) {
    let (mut pieces, mut cuttings) = (Vec::new(), Vec::new());
    for (y, mut rest) in pixels.chunks_exact(width).enumerate() {
        while let Some(gap) = rest.iter().position(|&pixel| is_opaque(pixel)) {
            let (x, mut cutting) = (width - rest.len() + gap, [0; PIECE_WIDTH]);
            let taken;
            (taken, rest) = rest[gap..].split_at(PIECE_WIDTH.min(width - x));
            cutting[..taken.len()].copy_from_slice(taken);
            let bits =
                |test: fn(u8) -> bool| cutting.iter().rfold(0, |bits, &pixel| bits << 1 | u16::from(test(pixel)));
            pieces.push(Piece::new(x as u16, y as u16, bits(is_opaque), bits(is_team)));
            cuttings.push(cutting);
        }
    }
    (pieces, cuttings)
}
