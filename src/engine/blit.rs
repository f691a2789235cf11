//! Mask/OR sprites: `dst = (dst AND mask) OR pixels`, a machine word or a vector at a time.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};
use formats::palette::{TEAM_BASE, TEAM_SHADES, TEAMS};
use formats::{Body, PIECE_WIDTH, Piece, PiecePixels, Sprite, dither};

use crate::{Canvas, Point, Rect, Tint};

/// The instructions that sprites are drawn with. Every path gives the same pixels.
#[derive(Clone, Copy, Debug)]
pub enum BlitPath {
    Words,
    Vectors(Level),
}

impl BlitPath {
    /// The widest vectors that this processor has.
    pub fn vectors() -> Self {
        Self::Vectors(Level::new())
    }

    /// Vectors, unless the processor has none or `REDCLIFFS_NO_SIMD` is set.
    #[inline]
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<BlitPath> = LazyLock::new(|| {
            let refused = Level::new().is_fallback() || std::env::var_os("REDCLIFFS_NO_SIMD").is_some();
            if refused { BlitPath::Words } else { BlitPath::vectors() }
        });
        *CHOSEN
    }
}

/// For each eight bits, a word whose bytes are all ones where the bit is clear.
static CLEAR_BYTES: [u64; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 * 8 {
        table[index / 8] |= (!(index / 8) >> (index % 8) & 1) as u64 * (0xff << (index % 8 * 8));
        index += 1;
    }
    table
};

impl Rect {
    /// The pixels that a sprite may touch when its anchor is put on a point.
    #[inline(always)]
    pub fn of_sprite(sprite: Sprite, at: Point) -> Self {
        let bounds = sprite.bounds();
        Self::new(bounds.left.into(), bounds.top.into(), bounds.width.into(), bounds.height.into()).moved(at)
    }
}

impl Canvas<'_> {
    /// Draws a sprite with its anchor on a point.
    pub fn blit(&mut self, sprite: Sprite, at: Point) {
        self.blit_team(sprite, at, 0);
    }

    /// Draws a sprite in the colours of a team, from 0 to 7.
    pub fn blit_team(&mut self, sprite: Sprite, at: Point, team: u8) {
        self.blit_by(BlitPath::chosen(), sprite, at, team);
    }

    pub fn blit_by(&mut self, path: BlitPath, sprite: Sprite, at: Point, team: u8) {
        let (area, offset) = (Rect::of_sprite(sprite, at), team % TEAMS * TEAM_SHADES);
        match (sprite.body(), path) {
            (Body::Masked(pieces, pixels), BlitPath::Words) => self.blit_words(area, pieces, pixels, offset),
            (Body::Masked(pieces, pixels), BlitPath::Vectors(level)) => {
                dispatch!(level, simd => self.blit_vectors(simd, area, pieces, pixels, offset))
            }
            (Body::Shape(pieces, colour), _) => self.recolour(area, pieces, |_| colour),
            (Body::Opaque(rows), _) => self.each_row(area, rows, |under, pixels, _| under.copy_from_slice(pixels)),
        }
    }

    /// Tints what lies under a sprite's shape.
    pub fn stamp(&mut self, sprite: Sprite, at: Point, tint: &Tint) {
        let area = Rect::of_sprite(sprite, at);
        match sprite.body() {
            Body::Masked(pieces, _) | Body::Shape(pieces, _) => self.recolour(area, pieces, |pixel| tint.of(pixel)),
            Body::Opaque(_) => self.tint(area, tint),
        }
    }

    /// Draws only `density` of every 16 pixels, each through a tint: for what is planned, hidden or fading.
    pub fn blit_faint(&mut self, sprite: Sprite, at: Point, team: u8, density: u8, tint: &Tint) {
        let area = Rect::of_sprite(sprite, at);
        let (mut own, offset) = (tint.0, team % TEAMS * TEAM_SHADES);
        own.copy_within(
            usize::from(TEAM_BASE + offset)..=usize::from(TEAM_BASE + offset + (TEAM_SHADES - 1)),
            TEAM_BASE.into(),
        );
        let draw = |under: &mut [u8], pixels: &[u8], from: Point| {
            for ((under, &pixel), x) in under.iter_mut().zip(pixels).zip(from.x..) {
                if pixel != 0 && dither(x, from.y) < density {
                    *under = own[usize::from(pixel)];
                }
            }
        };
        let place = |piece: &Piece| Point::new(piece.x().into(), piece.y().into());
        match sprite.body() {
            Body::Masked(pieces, pixels) => {
                self.each_piece(area, pieces, pixels, |under, piece, pixels| draw(under, pixels, place(piece)))
            }
            Body::Shape(pieces, colour) => self.each_piece(area, pieces, pieces, |under, piece, _| {
                let pixels: PiecePixels = std::array::from_fn(|bit| (piece.mask() >> bit & 1) as u8 * colour);
                draw(under, &pixels, place(piece))
            }),
            Body::Opaque(rows) => self.each_row(area, rows, draw),
        }
    }

    /// Hands `draw` the clipped part of each row, the sprite's pixels for it, and their place in the sprite.
    fn each_row(&mut self, area: Rect, rows: &[u8], draw: impl Fn(&mut [u8], &[u8], Point)) {
        for (start, under) in self.rows(area) {
            let from = start - area.corner();
            draw(under, &rows[from.y as usize * area.w as usize + from.x as usize..][..under.len()], from);
        }
    }

    #[inline(never)]
    fn blit_words(&mut self, area: Rect, pieces: &[Piece], pixels: &[PiecePixels], offset: u8) {
        let offsets = u64::from_ne_bytes([offset; 8]);
        self.each_piece(area, pieces, pixels, |under, piece, pixels| {
            for half in 0..2 {
                let word = &mut under.as_chunks_mut().0[half];
                let shifted = u64::from_le_bytes(pixels.as_chunks().0[half])
                    .wrapping_add(offsets & !CLEAR_BYTES[usize::from(piece.team[half])]);
                *word =
                    (u64::from_le_bytes(*word) & CLEAR_BYTES[usize::from(piece.opaque[half])] | shifted).to_le_bytes();
            }
        });
    }

    /// Comparing sixteen pixels at once is quicker than widening their stored masks.
    #[inline(always)]
    fn blit_vectors<S: Simd>(&mut self, simd: S, area: Rect, pieces: &[Piece], pixels: &[PiecePixels], offset: u8) {
        self.each_piece(
            area,
            pieces,
            pixels,
            #[inline(always)]
            |under, _, pixels| {
                let pixels = u8x16::load_array_ref(simd, pixels);
                let shifted = (pixels - TEAM_BASE).simd_lt(TEAM_SHADES).select(pixels + offset, pixels);
                pixels.simd_eq(0).select(u8x16::load_array_ref(simd, under), shifted).store_array(under);
            },
        );
    }

    fn recolour(&mut self, area: Rect, pieces: &[Piece], colour: impl Fn(u8) -> u8) {
        self.each_piece(area, pieces, pieces, |under, piece, _| {
            let mut bits = piece.mask();
            if bits == u16::MAX {
                return under.iter_mut().for_each(|pixel| *pixel = colour(*pixel));
            }
            while bits != 0 {
                let pixel = &mut under[bits.trailing_zeros() as usize % PIECE_WIDTH];
                *pixel = colour(*pixel);
                bits &= bits - 1;
            }
        });
    }

    /// Lets `draw` change the sixteen pixels under each piece, and keeps what falls within the clip.
    ///
    /// A piece may reach past its sprite's box, and so into the next row: it leaves those pixels as they were.
    #[inline(always)]
    fn each_piece<T>(&mut self, area: Rect, pieces: &[Piece], data: &[T], draw: impl Fn(&mut PiecePixels, &Piece, &T)) {
        let (shown, pitch) = (area.intersection(self.clip), self.pitch);
        if shown.is_empty() {
            return;
        }
        let end = (shown.bottom() - 1) as usize * pitch + shown.right() as usize + PIECE_WIDTH;
        if shown == area && end <= self.pixels.len() {
            let target = &mut self.pixels[area.y as usize * pitch + area.x as usize..];
            let last = target.len() - PIECE_WIDTH;
            for (piece, data) in pieces.iter().zip(data) {
                let at = usize::from(piece.y()) * pitch + usize::from(piece.x());
                if at > last {
                    return;
                }
                if let Some(under) = target[at..].first_chunk_mut() {
                    draw(under, piece, data);
                }
            }
            return;
        }
        let first = pieces.partition_point(|piece| area.y + i32::from(piece.y()) < shown.y);
        for (piece, data) in pieces.iter().zip(data).skip(first) {
            let (x, y) = (area.x + i32::from(piece.x()), area.y + i32::from(piece.y()));
            if !(shown.y..shown.bottom()).contains(&y) {
                return;
            }
            let (from, to) = ((shown.x - x).max(0), (self.clip.right() - x).min(PIECE_WIDTH as i32));
            if from >= to {
                continue;
            }
            let at = (y as usize * pitch).wrapping_add_signed(x as isize);
            let (from, to) = (from as usize, to as usize);
            match self.pixels.get_mut(at..).and_then(<[u8]>::first_chunk_mut) {
                Some(under) if to - from == PIECE_WIDTH => draw(under, piece, data),
                Some(under) => {
                    let mut drawn = *under;
                    draw(&mut drawn, piece, data);
                    let inside = u128::MAX << (8 * from) & u128::MAX >> (8 * (PIECE_WIDTH - to));
                    *under =
                        (u128::from_le_bytes(*under) & !inside | u128::from_le_bytes(drawn) & inside).to_le_bytes();
                }
                None => {
                    // The piece hangs over one end of the buffer.
                    let (mut drawn, under) = ([0; PIECE_WIDTH], &mut self.pixels[at.wrapping_add(from)..][..to - from]);
                    drawn[from..to].copy_from_slice(under);
                    draw(&mut drawn, piece, data);
                    under.copy_from_slice(&drawn[from..to]);
                }
            }
        }
    }
}
