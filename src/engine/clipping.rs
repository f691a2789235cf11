//! Finds the pixels under each piece of a sprite, and which of them lie within the clip.

use formats::{BOX_WIDTH, PIECE_WIDTH, Piece, PiecePixels};

use crate::{Canvas, Rect};

const WIDTH: i32 = PIECE_WIDTH as i32;

/// A mask of `N` bytes, of which the first `count` are all ones.
#[inline(always)]
pub fn first_bytes<const N: usize>(count: usize) -> &'static [u8; N] {
    static STEP: [[u8; BOX_WIDTH]; 2] = [[u8::MAX; BOX_WIDTH], [0; BOX_WIDTH]];
    STEP.as_flattened()[BOX_WIDTH - count..].first_chunk().unwrap_or(&[0; N])
}

/// The pixels of a piece that may change.
#[derive(Clone, Copy)]
pub struct Inside {
    start: usize,
    end: usize,
}

impl Inside {
    const ALL: Self = Self { start: 0, end: PIECE_WIDTH };

    /// For a piece that begins at column `x`.
    #[inline(always)]
    fn of(clip: Rect, x: i32) -> Self {
        Self { start: (clip.x - x).clamp(0, WIDTH) as usize, end: (clip.right() - x).clamp(0, WIDTH) as usize }
    }

    /// All ones in each byte before the first that may change.
    #[inline(always)]
    pub fn before(self) -> &'static PiecePixels {
        first_bytes(self.start)
    }

    /// All ones in each byte as far as the last that may change.
    #[inline(always)]
    pub fn up_to_end(self) -> &'static PiecePixels {
        first_bytes(self.end)
    }

    /// One bit for each pixel that may change.
    #[inline(always)]
    pub fn bits(self) -> u16 {
        (u32::MAX << self.start & !(u32::MAX << self.end)) as u16
    }
}

/// The sixteen pixels at an offset. The offset is narrow so that one comparison proves them to be in the buffer.
#[inline(always)]
fn under(pixels: &mut [u8], at: u32) -> Option<&mut PiecePixels> {
    pixels.get_mut(at as usize..(at as usize).wrapping_add(PIECE_WIDTH))?.try_into().ok()
}

/// `y * pitch + x`, by one multiplication of both together. `x * pitch` must fit 16 bits, or it would carry.
#[inline(always)]
pub fn short_offset(piece: &Piece, pitch: u32) -> u16 {
    ((u32::from(piece.x()) | u32::from(piece.y()) << 16).wrapping_mul(pitch | 1 << 16) >> 16) as u16
}

/// As much of the buffer as a 16-bit offset reaches, so that no offset needs checking.
struct Window<'a> {
    pixels: &'a mut [u8; Window::REACH + PIECE_WIDTH],
    pitch: u32,
    corner: u16,
}

impl<'a> Window<'a> {
    const REACH: usize = 1 << 16;

    /// `shown` is the visible part of a sprite whose corner is at offset `corner`. `None` if that is too large.
    #[inline(always)]
    fn onto(pixels: &'a mut [u8], pitch: u32, shown: Rect, corner: u32) -> Option<Self> {
        let (first, span) = (shown.y as usize * pitch as usize, shown.h.max(shown.w) as usize * pitch as usize);
        let start = first.min(pixels.len().checked_sub(Self::REACH + PIECE_WIDTH)?);
        let fits = span <= Self::REACH && first + shown.h as usize * pitch as usize - start <= Self::REACH;
        let pixels = pixels[start..].first_chunk_mut().filter(|_| fits)?;
        Some(Self { pixels, pitch, corner: corner.wrapping_sub(start as u32) as u16 })
    }

    #[inline(always)]
    fn under(&mut self, piece: &Piece) -> &mut PiecePixels {
        let at = short_offset(piece, self.pitch).wrapping_add(self.corner);
        self.pixels[at.into()..].first_chunk_mut().expect("the window is a piece longer than its reach")
    }
}

impl Canvas<'_> {
    /// Hands `draw` the sixteen pixels under each piece of a sprite whose bounds are `area`, with the piece's `data`.
    ///
    /// They may reach past the sprite, the clip and the end of the row: `draw` leaves those as they were.
    #[inline(always)]
    pub(crate) fn each_piece<'a, T>(
        &mut self,
        area: Rect,
        pieces: &[Piece],
        data: &'a [T],
        draw: impl Fn(&mut PiecePixels, &Piece, &'a T, Inside),
    ) {
        let (clip, pitch, pixels) = (self.clip, self.pitch as u32, &mut *self.pixels);
        let shown = area.intersection(clip);
        if shown.is_empty() {
            return;
        }
        let above = |row: i32| pieces.partition_point(|piece| area.y + i32::from(piece.y()) < row);
        let first = if shown.y == area.y { 0 } else { above(shown.y) };
        let end = if shown.bottom() == area.bottom() { pieces.len() } else { above(shown.bottom()) };
        let Some((pieces, data)) = pieces.get(first..end).zip(data.get(first..end)) else { return };
        let corner = (area.y as u32).wrapping_mul(pitch).wrapping_add(area.x as u32);
        let offset = |piece: &Piece| {
            u32::from(piece.y()).wrapping_mul(pitch).wrapping_add(corner).wrapping_add(piece.x().into())
        };
        if shown.w == area.w
            && let Some(mut window) = Window::onto(pixels, pitch, shown, corner)
        {
            // Not `for_each`, which would be compiled apart from the caller's vector instructions.
            for (piece, data) in pieces.iter().zip(data) {
                draw(window.under(piece), piece, data, Inside::ALL);
            }
            return;
        }
        for (piece, data) in pieces.iter().zip(data) {
            let inside = Inside::of(clip, area.x + i32::from(piece.x()));
            // Most pieces of a wide sprite miss a narrow clip. In a small one the test would only be mispredicted.
            if area.w > 3 * WIDTH && inside.start == inside.end {
                continue;
            }
            match under(pixels, offset(piece)) {
                Some(under) => draw(under, piece, data, inside),
                None => overhanging(pixels, offset(piece), inside, &|under| draw(under, piece, data, inside)),
            }
        }
    }
}

/// Draws a piece that hangs over one end of the buffer, by way of a copy.
#[cold]
fn overhanging(pixels: &mut [u8], at: u32, inside: Inside, draw: &dyn Fn(&mut PiecePixels)) {
    let rest = pixels.get_mut(at.wrapping_add(inside.start as u32) as usize..);
    if let Some(part) = rest.and_then(|rest| rest.get_mut(..inside.end - inside.start)) {
        let mut copy = [0; PIECE_WIDTH];
        copy[inside.start..inside.end].copy_from_slice(part);
        draw(&mut copy);
        part.copy_from_slice(&copy[inside.start..inside.end]);
    }
}
