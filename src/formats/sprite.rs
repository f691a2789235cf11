//! A picture in the form that the blitter reads.

use crate::Bitmap;

/// The pixels in a [`Piece`]: two machine words, or one vector.
pub const PIECE_WIDTH: usize = 16;
pub type PiecePixels = [u8; PIECE_WIDTH];

/// The widest sprite that is [`Body::Boxed`], and so the bytes at the end of a sheet that let a vector read past any row.
pub const BOX_WIDTH: usize = 64;

/// The place and masks of sixteen pixels of one row, of which the first is opaque.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Piece {
    x: [u8; 2],
    y: [u8; 2],
    /// One bit a pixel, leftmost lowest, set where the pixel is opaque.
    pub opaque: [u8; 2],
    /// Likewise, set where the pixel takes its owner's colour.
    pub team: [u8; 2],
}

impl Piece {
    pub(crate) fn new(x: u16, y: u16, opaque: u16, team: u16) -> Self {
        Self { x: x.to_le_bytes(), y: y.to_le_bytes(), opaque: opaque.to_le_bytes(), team: team.to_le_bytes() }
    }

    /// Counted from the left of the sprite's [`Bounds`].
    #[inline(always)]
    pub fn x(&self) -> u16 {
        u16::from_le_bytes(self.x)
    }

    /// Counted from the top of the sprite's [`Bounds`].
    #[inline(always)]
    pub fn y(&self) -> u16 {
        u16::from_le_bytes(self.y)
    }

    #[inline(always)]
    pub fn mask(&self) -> u16 {
        u16::from_le_bytes(self.opaque)
    }
}

/// How a sprite's pixels are laid out. Pieces are in reading order.
#[derive(Clone, Copy, Debug)]
pub enum Body<'a> {
    /// Whole rows, with nothing transparent and no team colour.
    Opaque(&'a [u8]),
    /// Pieces, and the pixels of each, with 0 where it is transparent.
    Masked(&'a [Piece], &'a [PiecePixels]),
    /// Pieces, and whole rows with 0 where they are transparent. A vector draws each row at once.
    Boxed(&'a [Piece], &'a [u8]),
    /// Pieces of one colour, as a shadow is.
    Shape(&'a [Piece], u8),
}

/// The smallest box around a sprite's opaque pixels, counted from its anchor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub left: i16,
    pub top: i16,
    pub width: u16,
    pub height: u16,
}

/// The record of a sprite with no pixels.
static BLANK: Record = Record([0; Record::SIZE]);

/// A frame's line in its sheet's table.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Record(pub [u8; Record::SIZE]);

impl Record {
    pub const SIZE: usize = 26;
    pub const OPAQUE: u8 = 0;
    pub const MASKED: u8 = 1;
    pub const SHAPE: u8 = 2;
    pub const BOXED: u8 = 3;

    #[inline(always)]
    fn short(&self, at: usize) -> u16 {
        u16::from_le_bytes([self.0[at], self.0[at + 1]])
    }

    #[inline(always)]
    fn long(&self, at: usize) -> usize {
        (u32::from(self.short(at)) | u32::from(self.short(at + 2)) << 16) as usize
    }
}

/// One frame of a [`Sheet`](crate::Sheet). Two are equal if they are the same frame of the same sheet.
#[derive(Clone, Copy)]
pub struct Sprite<'a> {
    pub(crate) record: &'a Record,
    pub(crate) bodies: &'a [u8],
}

impl Default for Sprite<'_> {
    /// A sprite with no pixels.
    fn default() -> Self {
        Self { record: &BLANK, bodies: &[] }
    }
}

impl PartialEq for Sprite<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.record, other.record)
    }
}

impl Eq for Sprite<'_> {}

impl std::fmt::Debug for Sprite<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("Sprite").field(&self.bounds()).finish()
    }
}

impl<'a> Sprite<'a> {
    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        let short = |at| self.record.short(at);
        Bounds { left: short(0) as i16, top: short(2) as i16, width: short(4), height: short(6) }
    }

    /// The width and height of the bitmap that it was made from, empty borders included.
    pub fn size(self) -> (i32, i32) {
        (self.record.short(8).into(), self.record.short(10).into())
    }

    /// The anchor of the bitmap that it was made from.
    pub fn anchor(self) -> (i32, i32) {
        ((self.record.short(12) as i16).into(), (self.record.short(14) as i16).into())
    }

    #[inline(always)]
    pub fn body(self) -> Body<'a> {
        self.checked_body().unwrap_or(Body::Shape(&[], 0))
    }

    #[inline(always)]
    pub(crate) fn checked_body(self) -> Option<Body<'a>> {
        let (bytes, count) = (self.bodies.get(self.record.long(16)..)?, self.record.long(20));
        let (pieces, rest) = bytes.split_at_checked(count.checked_mul(size_of::<Piece>())?)?;
        let (pieces, bounds) = (bytemuck::cast_slice(pieces), self.bounds());
        let area = usize::from(bounds.width) * usize::from(bounds.height);
        match self.record.0[24] {
            Record::MASKED => Some(Body::Masked(pieces, rest.as_chunks().0.get(..count)?)),
            Record::SHAPE => Some(Body::Shape(pieces, self.record.0[25])),
            Record::BOXED if usize::from(bounds.width) <= BOX_WIDTH => {
                Some(Body::Boxed(pieces, rest.get(..area + BOX_WIDTH)?))
            }
            Record::OPAQUE => rest.get(..area).map(Body::Opaque),
            _ => None,
        }
    }

    /// The pixel at a place counted from the anchor; 0 where it is transparent.
    pub fn pixel(self, x: i32, y: i32) -> u8 {
        let bounds = self.bounds();
        let within = |place: i32, from: i16, length: u16| {
            u16::try_from(place.saturating_sub(from.into())).ok().filter(|&place| place < length)
        };
        let (Some(x), Some(y)) = (within(x, bounds.left, bounds.width), within(y, bounds.top, bounds.height)) else {
            return 0;
        };
        let find = |pieces: &[Piece]| {
            let index = pieces.partition_point(|piece| (piece.y(), piece.x()) <= (y, x)).checked_sub(1)?;
            let (piece, column) = (pieces[index], usize::from(x.checked_sub(pieces[index].x())?));
            (piece.y() == y && column < PIECE_WIDTH && piece.mask() >> column & 1 == 1).then_some((index, column))
        };
        match self.body() {
            Body::Opaque(rows) | Body::Boxed(_, rows) => {
                rows[usize::from(y) * usize::from(bounds.width) + usize::from(x)]
            }
            Body::Masked(pieces, pixels) => find(pieces).map_or(0, |(index, column)| pixels[index][column]),
            Body::Shape(pieces, colour) => find(pieces).map_or(0, |_| colour),
        }
    }

    /// The bitmap that it was made from.
    pub fn to_bitmap(self) -> Bitmap {
        let ((width, height), (left, top)) = (self.size(), self.anchor());
        let picture = Bitmap::from_fn(width as u16, height as u16, |x, y| self.pixel(x - left, y - top));
        Bitmap { anchor: (left as i16, top as i16), ..picture }
    }
}
