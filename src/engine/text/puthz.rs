//! Draws one-bit glyphs, lit from above and shadowed.

use formats::palette::BLACK;
use formats::{Font, Glyph, Ramp, SpareFont};

use crate::blit::mask_of;
use crate::{Canvas, Point, Rect, ones};

/// From the top of one line of normal text to the top of the next.
pub const LINE_HEIGHT: i32 = 18;

/// Stands for a character that no font has.
const HOLLOW_BOX: Glyph = Glyph {
    advance: 8,
    rows: [0, 0, 0, 0x7e00, 0x4200, 0x4200, 0x4200, 0x4200, 0x4200, 0x4200, 0x4200, 0x4200, 0x4200, 0x7e00, 0, 0],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// ASCII only, for counts and key caps.
    Small,
    Normal,
    Double,
}

impl Size {
    pub const fn height(self) -> i32 {
        match self {
            Self::Small => 7,
            Self::Normal => 16,
            Self::Double => 32,
        }
    }

    const fn zoom(self) -> i32 {
        if matches!(self, Self::Double) { 2 } else { 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    /// The colour of a glyph's top; it darkens by up to two shades towards the bottom.
    pub top: u8,
    pub size: Size,
}

impl Ink {
    pub const PLAIN: Self = Self::of(Ramp::Ivory.shade(10));
    pub const GOLD: Self = Self::of(Ramp::Gold.shade(10));
    pub const DIM: Self = Self::of(Ramp::Stone.shade(8));
    pub const GOOD: Self = Self::of(Ramp::Jade.shade(10));
    pub const BAD: Self = Self::of(Ramp::Flame.shade(7));

    pub const fn of(top: u8) -> Self {
        Self { top, size: Size::Normal }
    }

    pub const fn sized(self, size: Size) -> Self {
        Self { size, ..self }
    }
}

/// The fonts and line-breaking habit of one language.
#[derive(Clone, Copy, Debug)]
pub struct Typeface {
    pub base: Font<'static>,
    /// What the base font lacks.
    pub rare: Option<SpareFont>,
    pub small: Font<'static>,
    /// Glyphs that this language writes differently from the base font.
    pub local_forms: Option<Font<'static>>,
    /// Korean breaks lines only between words, although its syllables would allow more.
    pub keeps_words_whole: bool,
}

impl Typeface {
    fn find(&self, character: char, size: Size) -> Option<Glyph> {
        match size {
            Size::Small => self.small.glyph(character),
            _ => (self.local_forms.and_then(|forms| forms.glyph(character)))
                .or_else(|| self.base.glyph(character))
                .or_else(|| self.rare.filter(|_| !character.is_control())?.glyph(character)),
        }
    }

    /// The first character of a text that has no glyph.
    pub fn missing_glyph(&self, text: &str, size: Size) -> Option<char> {
        text.chars().find(|&character| character != '\n' && self.find(character, size).is_none())
    }

    pub fn width(&self, text: &str, size: Size) -> i32 {
        text.chars().map(|c| i32::from(self.find(c, size).unwrap_or(HOLLOW_BOX).advance)).sum::<i32>() * size.zoom()
    }

    /// What a line covers when drawn at a point, its shadow included.
    pub fn bounds(&self, text: &str, at: Point, size: Size) -> Rect {
        Rect::new(at.x, at.y, self.width(text, size) + size.zoom(), size.height() + size.zoom())
    }

    pub fn draw(&self, canvas: &mut Canvas, text: &str, mut at: Point, ink: Ink) {
        let zoom = ink.size.zoom();
        for character in text.chars() {
            let glyph = self.find(character, ink.size).unwrap_or(HOLLOW_BOX);
            if Rect::new(at.x, at.y, 17 * zoom, 17 * zoom).overlaps(canvas.clip()) {
                put_glyph(canvas, &glyph, at + Point::new(zoom, zoom), zoom, |_| BLACK);
                put_glyph(canvas, &glyph, at, zoom, |row| ink.top - row / 6);
            }
            at.x += i32::from(glyph.advance) * zoom;
        }
    }
}

#[inline(always)]
fn put_glyph(canvas: &mut Canvas, glyph: &Glyph, at: Point, zoom: i32, colour_of_row: impl Fn(u8) -> u8) {
    let (area, rows) = (Rect::new(at.x, at.y, 16, 16), (0..).zip(glyph.rows));
    if zoom == 1 && area.intersection(canvas.clip) == area {
        let first = at.y as usize * canvas.pitch + at.x as usize;
        for (row, bits) in rows.filter(|&(_, bits)| bits != 0) {
            let (under, ink) =
                (&mut canvas.pixels[first + usize::from(row) * canvas.pitch..][..16], colour_of_row(row));
            for (word, bits) in under.as_chunks_mut().0.iter_mut().zip(bits.to_be_bytes()) {
                // The highest bit is the leftmost pixel, so the word is read from its far end.
                let (mask, ink) = (mask_of(bits), u64::from_be_bytes([ink; 8]));
                *word = (u64::from_be_bytes(*word) & !mask | ink & mask).to_be_bytes();
            }
        }
        return;
    }
    for (row, bits) in rows {
        for dot in ones(bits.into()).map(|bit| at + Point::new((15 - bit) * zoom, i32::from(row) * zoom)) {
            match zoom {
                1 => canvas.plot(dot, colour_of_row(row)),
                _ => canvas.fill(Rect::new(dot.x, dot.y, zoom, zoom), colour_of_row(row)),
            }
        }
    }
}
