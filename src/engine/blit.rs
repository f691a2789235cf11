//! Mask/OR sprites: `dst = (dst AND mask) OR pixels`, a machine word or a vector at a time.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u8x64};
use formats::palette::{TEAM_BASE, TEAM_SHADES, TEAMS};
use formats::{BOX_WIDTH, Body, PIECE_WIDTH, Piece, PiecePixels, Sprite};

use crate::clipping::{first_bytes, short_offset};
use crate::{Canvas, Point, Rect};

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

/// For each eight bits, a word that has `byte` where the bit is set.
const fn spread(byte: u8) -> [u64; 256] {
    let (mut table, mut index) = ([0; 256], 0);
    while index < 256 * 8 {
        table[index / 8] |= (((index / 8) >> (index % 8) & 1) as u64 * byte as u64) << (index % 8 * 8);
        index += 1;
    }
    table
}

/// What eight bits of a piece stand for. The two lie together, so that one register reaches both.
struct Widened {
    masks: [u64; 256],
    team_offsets: [u64; 256],
}

static WIDENED: [Widened; TEAMS as usize] = {
    let (mut tables, mut team) =
        ([const { Widened { masks: spread(u8::MAX), team_offsets: [0; 256] } }; TEAMS as usize], 0);
    while team < TEAMS {
        tables[team as usize].team_offsets = spread(team * TEAM_SHADES);
        team += 1;
    }
    tables
};

/// A word with all ones in the bytes whose bits are set.
#[inline(always)]
pub(crate) fn mask_of(bits: u8) -> u64 {
    WIDENED[0].masks[usize::from(bits)]
}

/// The data of pieces that have none of their own.
pub(crate) const NO_DATA: &[()] = &[(); usize::MAX];

/// The sixteen pixels of a piece of a boxed sprite. Those past the end of its row are masked out.
#[inline(always)]
pub(crate) fn in_box<'a>(rows: &'a [u8], area: Rect, piece: &Piece) -> Option<&'a PiecePixels> {
    let at = usize::from(short_offset(piece, area.w as u32));
    rows.get(at..at + PIECE_WIDTH)?.first_chunk()
}

/// The mask/OR step for a vector of any width. Comparing its pixels is quicker than widening their stored masks.
#[inline(always)]
fn overlay<S: Simd, V: SimdInt<S, Element = u8>>(simd: S, under: &mut [u8], pixels: V, team: u8) {
    let shifted = (pixels - TEAM_BASE).simd_lt(TEAM_SHADES).select(pixels + team * TEAM_SHADES, pixels);
    pixels.simd_eq(0).select(V::from_slice(simd, under), shifted).store_slice(under);
}

/// Draws the first `count` pixels of each row with one vector of `N`, for as long as `under` leaves room for a box's row.
/// Each slice comes with the distance from one of its rows to the next.
#[inline(always)]
fn overlay_rows<S: Simd, V: SimdInt<S, Element = u8>, const N: usize>(
    simd: S,
    (mut under, pitch): (&mut [u8], usize),
    (mut rows, width): (&[u8], usize),
    count: usize,
    team: u8,
) {
    let inside = V::from_slice(simd, first_bytes::<N>(count));
    let (pitch, width) = (pitch as u32 as usize, width as u32 as usize);
    if under.len() < BOX_WIDTH || rows.len() < N {
        return;
    }
    loop {
        overlay(simd, &mut under[..N], V::from_slice(simd, &rows[..N]) & inside, team);
        if under.len() < pitch + BOX_WIDTH || rows.len() < width + N {
            return;
        }
        (under, rows) = (&mut under[pitch..], &rows[width..]);
    }
}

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

    #[inline]
    pub fn blit_by(&mut self, path: BlitPath, sprite: Sprite, at: Point, team: u8) {
        let (area, team) = (Rect::of_sprite(sprite, at), team % TEAMS);
        match (sprite.body(), path) {
            (Body::Boxed(_, rows), BlitPath::Vectors(level)) if self.blit_box(level, area, rows, team) => {}
            (Body::Boxed(pieces, rows), _) => {
                self.blit_words(area, pieces, NO_DATA, team, move |piece, ()| in_box(rows, area, piece))
            }
            (Body::Masked(pieces, pixels), BlitPath::Words) => {
                self.blit_words(area, pieces, pixels, team, |_, pixels| Some(pixels))
            }
            (Body::Masked(pieces, pixels), BlitPath::Vectors(level)) => {
                dispatch!(level, simd => self.blit_vectors(simd, area, pieces, pixels, team))
            }
            (Body::Shape(pieces, colour), _) => self.recolour(area, pieces, |_| colour),
            (Body::Opaque(rows), _) => self.each_row(area, rows, |under, pixels, _| under.copy_from_slice(pixels)),
        }
    }

    /// False if it shows so near the end of the buffer that there is no room for a vector.
    #[inline(always)]
    fn blit_box(&mut self, level: Level, area: Rect, rows: &[u8], team: u8) -> bool {
        let (shown, pitch) = (area.intersection(self.clip), self.pitch);
        if shown.is_empty() {
            return true;
        }
        let (from, width, start) =
            (shown.corner() - area.corner(), area.w as usize, shown.y as usize * pitch + shown.x as usize);
        let Some(under) = self.pixels.get_mut(start..start + (shown.h - 1) as usize * pitch + BOX_WIDTH) else {
            return false;
        };
        let (under, rows, count) =
            ((under, pitch), (&rows[from.y as usize * width + from.x as usize..], width), shown.w as usize);
        dispatch!(level, simd => match count {
            ..=32 => overlay_rows::<_, u8x32<_>, 32>(simd, under, rows, count, team),
            _ => overlay_rows::<_, u8x64<_>, BOX_WIDTH>(simd, under, rows, count, team),
        });
        true
    }

    /// Hands `draw` the clipped part of each row, the sprite's pixels for it, and their place in the sprite.
    pub(crate) fn each_row(&mut self, area: Rect, rows: &[u8], draw: impl Fn(&mut [u8], &[u8], Point)) {
        for (start, under) in self.rows(area) {
            let from = start - area.corner();
            draw(under, &rows[from.y as usize * area.w as usize + from.x as usize..][..under.len()], from);
        }
    }

    #[inline(never)]
    fn blit_words<'a, T>(
        &mut self,
        area: Rect,
        pieces: &[Piece],
        data: &'a [T],
        team: u8,
        pixels: impl Fn(&Piece, &'a T) -> Option<&'a PiecePixels>,
    ) {
        let Widened { masks, team_offsets } = &WIDENED[usize::from(team)];
        self.each_piece(
            area,
            pieces,
            data,
            #[inline(always)]
            |under, piece, data, inside| {
                let Some(pixels) = pixels(piece, data) else { return };
                for half in 0..2 {
                    let read = |pixels: &PiecePixels| u64::from_le_bytes(pixels.as_chunks().0[half]);
                    let mask =
                        masks[usize::from(piece.opaque[half])] & !read(inside.before()) & read(inside.up_to_end());
                    let shifted = read(pixels).wrapping_add(team_offsets[usize::from(piece.team[half])]);
                    under.as_chunks_mut().0[half] = (read(under) & !mask | shifted & mask).to_le_bytes();
                }
            },
        );
    }

    #[inline(always)]
    fn blit_vectors<S: Simd>(&mut self, simd: S, area: Rect, pieces: &[Piece], pixels: &[PiecePixels], team: u8) {
        self.each_piece(
            area,
            pieces,
            pixels,
            #[inline(always)]
            |under, _, pixels, inside| {
                let read = |pixels: &PiecePixels| u8x16::load_array_ref(simd, pixels);
                overlay(simd, under, read(pixels) & !read(inside.before()) & read(inside.up_to_end()), team);
            },
        );
    }
}
