//! Sprites that are seen through: shadows and smoke, which tint what is under them, and stippled ghosts.

use formats::palette::{TEAM_BASE, TEAM_SHADES, TEAMS};
use formats::{Body, PIECE_WIDTH, Piece, PiecePixels, Sprite, dither};

use crate::blit::{NO_DATA, in_box};
use crate::clipping::Inside;
use crate::{Canvas, Point, Rect, Tint};

impl Canvas<'_> {
    /// Tints what lies under a sprite's shape.
    pub fn stamp(&mut self, sprite: Sprite, at: Point, tint: &Tint) {
        let area = Rect::of_sprite(sprite, at);
        match sprite.body() {
            Body::Masked(pieces, _) | Body::Boxed(pieces, _) | Body::Shape(pieces, _) => {
                self.recolour(area, pieces, |pixel| tint.of(pixel))
            }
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
        let draw = |under: &mut [u8], pixels: &[u8], from: Point, shown: u16| {
            for ((under, &pixel), x) in under.iter_mut().zip(pixels).zip(0..) {
                if shown >> (x % PIECE_WIDTH as i32) & 1 == 1 && dither(from.x + x, from.y) < density {
                    *under = own[usize::from(pixel)];
                }
            }
        };
        let draw_piece = |under: &mut PiecePixels, piece: &Piece, pixels: &PiecePixels, inside: Inside| {
            draw(under, pixels, Point::new(piece.x().into(), piece.y().into()), piece.mask() & inside.bits())
        };
        match sprite.body() {
            Body::Masked(pieces, pixels) => self.each_piece(area, pieces, pixels, draw_piece),
            Body::Boxed(pieces, rows) => self.each_piece(area, pieces, NO_DATA, |under, piece, _, inside| {
                in_box(rows, area, piece).into_iter().for_each(|pixels| draw_piece(under, piece, pixels, inside))
            }),
            Body::Shape(pieces, colour) => self.each_piece(area, pieces, NO_DATA, |under, piece, _, inside| {
                draw_piece(under, piece, &[colour; PIECE_WIDTH], inside)
            }),
            Body::Opaque(rows) => self.each_row(area, rows, |under, pixels, from| draw(under, pixels, from, u16::MAX)),
        }
    }

    pub(crate) fn recolour(&mut self, area: Rect, pieces: &[Piece], colour: impl Fn(u8) -> u8) {
        self.each_piece(
            area,
            pieces,
            NO_DATA,
            #[inline(always)]
            |under, piece, _, inside| {
                let mut bits = piece.mask() & inside.bits();
                // Whole groups of four are quicker unrolled than found bit by bit.
                for (group, pixels) in under.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                    if bits >> (4 * group) & 15 != 15 {
                        break;
                    }
                    pixels.iter_mut().for_each(|pixel| *pixel = colour(*pixel));
                    bits &= !(15 << (4 * group));
                }
                while bits != 0 {
                    let pixel = &mut under[bits.trailing_zeros() as usize % PIECE_WIDTH];
                    *pixel = colour(*pixel);
                    bits &= bits - 1;
                }
            },
        );
    }
}
