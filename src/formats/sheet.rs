//! A list of sprites in one block of bytes: a count, a table of records, and the bodies.

use std::collections::BTreeMap;

use byteorder::{ByteOrder, LE};

use crate::palette::{TEAM_BASE, TEAM_SHADES};
use crate::sprite::{BOX_WIDTH, PIECE_WIDTH, Piece, PiecePixels, Record};
use crate::{Bitmap, Sprite};

/// The part of a record that gives a frame's place and size, trimmed and whole.
const EXTENTS_SIZE: usize = 16;

/// Two are equal if they are the same bytes in memory. The default has no frames.
#[derive(Clone, Copy, Default)]
pub struct Sheet<'a> {
    records: &'a [Record],
    bodies: &'a [u8],
}

impl PartialEq for Sheet<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.records, other.records)
    }
}

impl Eq for Sheet<'_> {}

impl std::fmt::Debug for Sheet<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Sheet({} frames)", self.len())
    }
}

impl<'a> Sheet<'a> {
    /// Reads what [`Sheet::encode`] wrote. Only the table is touched, so unused frames stay on disk.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (count, rest) = bytes.split_at_checked(4)?;
        let (table, bodies) = rest.split_at_checked((LE::read_u32(count) as usize).checked_mul(Record::SIZE)?)?;
        let sheet = Self { records: bytemuck::cast_slice(table), bodies };
        sheet.frames().all(|sprite| sprite.checked_body().is_some()).then_some(sheet)
    }

    #[inline]
    pub fn len(self) -> usize {
        self.records.len()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.records.is_empty()
    }

    /// Counts round and round, as an animation does. A sheet with no frames gives a sprite with no pixels.
    #[inline]
    pub fn frame(self, index: usize) -> Sprite<'a> {
        let record = self.records.get(index).or_else(|| self.records.get(index.checked_rem(self.len())?));
        record.map_or_else(Sprite::default, |record| Sprite { record, bodies: self.bodies })
    }

    pub fn frames(self) -> impl ExactSizeIterator<Item = Sprite<'a>> {
        self.records.iter().map(move |record| Sprite { record, bodies: self.bodies })
    }

    /// Empty borders are trimmed, and frames that look alike share one body.
    pub fn encode(frames: &[Bitmap]) -> Vec<u8> {
        Self::of_outline(&Self::outline(frames)).expect("an outline holds whole frames")
    }

    /// The frames as plain pixels, each after the start of its record. This compresses better than a sheet.
    pub(crate) fn outline(frames: &[Bitmap]) -> Vec<u8> {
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

    /// Encodes the frames of an outline, unless it is cut short.
    pub(crate) fn of_outline(mut outline: &[u8]) -> Option<Vec<u8>> {
        let (mut table, mut bodies, mut known) = (Vec::new(), Vec::new(), BTreeMap::new());
        while !outline.is_empty() {
            let extents = outline.split_off(..EXTENTS_SIZE)?;
            let (width, height) = (LE::read_u16(&extents[4..]), LE::read_u16(&extents[6..]));
            let pixels = outline.split_off(..usize::from(width) * usize::from(height))?.to_vec();
            let (layout, pieces, body) = encode_body(&Bitmap { width, height, anchor: (0, 0), pixels });
            let offset = *known.entry(body).or_insert_with_key(|body| {
                bodies.extend(body);
                (bodies.len() - body.len()) as u32
            });
            table.extend(extents);
            table.extend([offset, pieces].iter().flat_map(|n| n.to_le_bytes()).chain(layout));
        }
        let count = (table.len() / Record::SIZE) as u32;
        Some([&count.to_le_bytes()[..], &table, &bodies].concat())
    }
}

fn trim(frame: &Bitmap) -> Bitmap {
    let (columns, rows) = (0..i32::from(frame.width), 0..i32::from(frame.height));
    let column_used = |&x: &i32| rows.clone().any(|y| frame.get(x, y) != 0);
    let row_used = |&y: &i32| columns.clone().any(|x| frame.get(x, y) != 0);
    let (Some(left), Some(right), Some(top), Some(bottom)) = (
        columns.clone().find(column_used),
        columns.clone().rfind(column_used),
        rows.clone().find(row_used),
        rows.clone().rfind(row_used),
    ) else {
        return Bitmap::default();
    };
    let (width, height) = ((right - left + 1) as u16, (bottom - top + 1) as u16);
    let anchor = (frame.anchor.0.wrapping_sub(left as i16), frame.anchor.1.wrapping_sub(top as i16));
    Bitmap { anchor, ..Bitmap::from_fn(width, height, |x, y| frame.get(left + x, top + y)) }
}

fn is_team(pixel: u8) -> bool {
    (TEAM_BASE..TEAM_BASE + TEAM_SHADES).contains(&pixel)
}

/// The last two bytes of the record, the number of pieces, and the body.
fn encode_body(frame: &Bitmap) -> ([u8; 2], u32, Vec<u8>) {
    let first = frame.pixels.iter().copied().find(|&pixel| pixel != 0).unwrap_or(0);
    if frame.pixels.iter().all(|&pixel| pixel != 0 && !is_team(pixel)) {
        return ([Record::OPAQUE, 0], 0, frame.pixels.clone());
    }
    let (pieces, pixels) = cut(frame);
    let mut body = bytemuck::cast_slice(&pieces).to_vec();
    if !is_team(first) && frame.pixels.iter().all(|&pixel| pixel == 0 || pixel == first) {
        return ([Record::SHAPE, first], pieces.len() as u32, body);
    }
    // Rows are twice as quick to draw as pieces, and worth their room unless they are mostly empty.
    if usize::from(frame.width) <= BOX_WIDTH
        && frame.pixels.len() <= u16::MAX.into()
        && 2 * frame.pixels.len() <= 5 * PIECE_WIDTH * pieces.len()
    {
        body.extend(frame.pixels.iter().chain(&[0; BOX_WIDTH]));
        return ([Record::BOXED, 0], pieces.len() as u32, body);
    }
    body.extend(pixels.as_flattened());
    ([Record::MASKED, 0], pieces.len() as u32, body)
}

/// Each piece starts at the next opaque pixel, so that gaps cost nothing.
fn cut(frame: &Bitmap) -> (Vec<Piece>, Vec<PiecePixels>) {
    let mut cuts = (Vec::new(), Vec::new());
    for y in 0..frame.height {
        let mut from = 0;
        while let Some(x) = (from..i32::from(frame.width)).find(|&x| frame.get(x, y.into()) != 0) {
            let pixels: PiecePixels = std::array::from_fn(|column| frame.get(x + column as i32, y.into()));
            let bits = |test: fn(u8) -> bool| pixels.iter().rfold(0, |bits, &pixel| bits << 1 | u16::from(test(pixel)));
            cuts.extend([(Piece::new(x as u16, y, bits(|pixel| pixel != 0), bits(is_team)), pixels)]);
            from = x + PIECE_WIDTH as i32;
        }
    }
    cuts
}
