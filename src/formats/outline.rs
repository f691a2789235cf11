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

/// Appends a frame's body. Returns its number of pieces, and the last two bytes of its record.
fn encode_body(width: usize, pixels: &[u8], bodies: &mut Vec<u8>) -> (usize, [u8; 2]) {
    if pixels.iter().all(|&pixel| is_opaque(pixel) && !is_team(pixel)) {
        bodies.extend(pixels);
        return (0, [Record::OPAQUE, 0]);
    }
    let (pieces, cuttings) = cut(width, pixels);
    bodies.extend(bytemuck::cast_slice::<_, u8>(&pieces));
    let first = cuttings.first().map_or(0, |cutting| cutting[0]);
    let layout = if !is_team(first) && pixels.iter().all(|&pixel| !is_opaque(pixel) || pixel == first) {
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
    let most = pixels.len() / width * width.div_ceil(PIECE_WIDTH);
    let (mut pieces, mut cuttings) = (Vec::with_capacity(most), Vec::with_capacity(most));
    let mut padded = vec![0; width + PIECE_WIDTH];
    for (y, row) in pixels.chunks_exact(width).enumerate() {
        padded[..width].copy_from_slice(row);
        let mut x = 0;
        while let Some(cutting) = padded[x..].first_chunk() {
            let opaque = at_least(cutting, 1);
            if opaque & 1 == 0 {
                x += opaque.trailing_zeros() as usize;
            } else {
                let team = at_least(cutting, TEAM_BASE) & !at_least(cutting, TEAM_BASE + TEAM_SHADES);
                pieces.push(Piece::new(x as u16, y as u16, opaque, team));
                cuttings.push(*cutting);
                x += PIECE_WIDTH;
            }
        }
    }
    (pieces, cuttings)
}

/// A bit for each pixel that is at least a number above 0, leftmost lowest. It works on eight at a time.
#[inline(always)]
fn at_least(pixels: &PiecePixels, least: u8) -> u16 {
    const EACH_BYTE: u64 = u64::MAX / 255;
    const TOP_BITS: u64 = 0x80 * EACH_BYTE;
    /// Multiplying by this gathers the top bits of the bytes in the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let halves: [[u8; 8]; 2] = bytemuck::cast(*pixels);
    u16::from_le_bytes(halves.map(u64::from_le_bytes).map(|word| {
        // Those reach it that carry out of their byte when what it lacks of 256 is added.
        let lack = u64::from(least.wrapping_neg()) * EACH_BYTE;
        let carries = word & lack | (word | lack) & ((word & !TOP_BITS) + (lack & !TOP_BITS));
        ((carries & TOP_BITS).wrapping_mul(GATHER) >> 56) as u8
    }))
}
