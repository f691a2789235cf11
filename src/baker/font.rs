//! The fonts, taken from packages: GNU Unifont, /efont/ for Japanese forms, and X11's 5x7 for small print.

use std::collections::BTreeMap;
use std::convert::Infallible;

use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::{DrawTarget, OriginDimensions, Pixel, Point, Size};
use formats::{Font, Glyph};
use u8g2_fonts::types::{FontColor, VerticalPosition};
use u8g2_fonts::{FontRenderer, fonts};

use crate::{Entry, Job};

pub fn job() -> Job {
    // The name is part of the cache's key, and so must change with the encoding.
    let encoding = xxhash_rust::xxh3::xxh3_64(include_bytes!("../formats/font.rs"));
    Job::new(format!("font-{encoding:x}"), ["src/baker/font.rs"], |_| {
        let japanese = FontRenderer::new::<fonts::u8g2_font_b16_t_japanese3>();
        let small = FontRenderer::new::<fonts::u8g2_font_5x7_tr>();
        Ok(vec![
            // The replacement character is left out, so that text holding one is reported as having no glyph.
            font("font/base", ' '..'\u{fffd}', unifont),
            font("font/ja", '\u{3041}'..='\u{9fff}', |character| traced(&japanese, character, 14)),
            font("font/ko", "!?:;".chars(), |mark| unifont(mark).map(set_apart)),
            font("font/small", ' '..='~', |character| traced(&small, character, 6)),
        ])
    })
}

fn font(name: &str, characters: impl Iterator<Item = char>, glyph: impl Fn(char) -> Option<Glyph>) -> Entry {
    let glyphs: BTreeMap<_, _> =
        characters.filter_map(|character| Some((character as u16, glyph(character)?))).collect();
    Entry::stored(name, Font::encode(&glyphs))
}

/// Narrow letters lose their side bearings, which reads better than a fixed pitch. Digits keep one width.
fn unifont(character: char) -> Option<Glyph> {
    let source = baremetal_unifont::get_glyph(character).filter(|_| !character.is_control())?;
    let rows: [u16; 16] = std::array::from_fn(|y| (0..16).fold(0, |row, x| row << 1 | u16::from(source.get(x, y))));
    let inked = rows.iter().fold(0, |all, row| all | row);
    let (left, advance) = match inked {
        _ if source.width() == 16 => (0, 16),
        _ if character.is_ascii_digit() => (1, 7),
        0 => (0, 4),
        _ => (inked.leading_zeros(), 17 - inked.leading_zeros() - inked.trailing_zeros()),
    };
    Some(Glyph { advance: advance.max(3) as u8, rows: rows.map(|row| row << left) })
}

/// A Hangul syllable fills its square, and a mark right beside it would read as one more stroke.
fn set_apart(Glyph { advance, rows }: Glyph) -> Glyph {
    Glyph { advance: advance + 1, rows: rows.map(|row| row >> 2) }
}

fn traced(renderer: &FontRenderer, character: char, baseline: i32) -> Option<Glyph> {
    let mut tracing = Tracing::default();
    let ink = FontColor::Transparent(BinaryColor::On);
    let drawn =
        renderer.render(character, Point::new(0, baseline), VerticalPosition::Baseline, ink, &mut tracing).ok()?;
    Some(Glyph { advance: drawn.advance.x as u8, rows: tracing.0 })
}

#[derive(Default)]
struct Tracing([u16; 16]);

impl OriginDimensions for Tracing {
    fn size(&self) -> Size {
        Size::new(16, 16)
    }
}

impl DrawTarget for Tracing {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, _) in pixels {
            if (0..16).contains(&x) && (0..16).contains(&y) {
                self.0[y as usize] |= 0x8000 >> x;
            }
        }
        Ok(())
    }
}
