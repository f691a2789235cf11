//! One-bit glyphs of up to 16x16 pixels, found by character.
//!
//! A font is a sorted list of little-endian 16-bit characters, then for each an advance and 16 big-endian rows.

use std::collections::BTreeMap;

use byteorder::{BigEndian, ByteOrder};

use crate::Archive;

const CODE_BYTES: usize = 2;
const GLYPH_BYTES: usize = 33;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glyph {
    /// How far the pen moves on.
    pub advance: u8,
    /// Top row first; the highest bit is the leftmost pixel.
    pub rows: [u16; 16],
}

#[derive(Clone, Copy, Debug)]
pub struct Font<'a> {
    codes: &'a [[u8; CODE_BYTES]],
    glyphs: &'a [[u8; GLYPH_BYTES]],
}

impl<'a> Font<'a> {
    pub fn from_bytes(bytes: &'a [u8]) -> Option<Self> {
        let (codes, glyphs) = bytes.split_at(bytes.len() / (CODE_BYTES + GLYPH_BYTES) * CODE_BYTES);
        let (glyphs, rest) = glyphs.as_chunks();
        (rest.is_empty() && glyphs.len() * CODE_BYTES == codes.len())
            .then_some(Self { codes: codes.as_chunks().0, glyphs })
    }

    pub fn encode(glyphs: &BTreeMap<u16, Glyph>) -> Vec<u8> {
        let mut bytes: Vec<u8> = glyphs.keys().flat_map(|code| code.to_le_bytes()).collect();
        for glyph in glyphs.values() {
            bytes.push(glyph.advance);
            bytes.extend(glyph.rows.iter().flat_map(|row| row.to_be_bytes()));
        }
        bytes
    }

    pub fn glyph(&self, character: char) -> Option<Glyph> {
        let code = u16::try_from(character).ok()?;
        let [advance, rows @ ..] =
            &self.glyphs[self.codes.binary_search_by_key(&code, |&c| u16::from_le_bytes(c)).ok()?];
        let mut glyph = Glyph { advance: *advance, ..Glyph::default() };
        BigEndian::read_u16_into(rows, &mut glyph.rows);
        Some(glyph)
    }
}

/// A font that stays compressed in an archive until a glyph is wanted from it.
#[derive(Clone, Copy, Debug)]
pub struct SpareFont {
    pub archive: Archive<'static>,
    pub name: &'static str,
}

impl SpareFont {
    pub fn glyph(&self, character: char) -> Option<Glyph> {
        Font::from_bytes(self.archive.kept(self.name).ok()?)?.glyph(character)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_what_was_encoded_and_refuses_a_cut_font() {
        let red = Glyph { advance: 16, rows: std::array::from_fn(|row| 0x8001 >> row) };
        let bytes = Font::encode(&[('a' as u16, Glyph::default()), ('赤' as u16, red)].into());
        let font = Font::from_bytes(&bytes).unwrap();
        assert_eq!((font.glyph('赤'), font.glyph('壁'), font.glyph('𠮷')), (Some(red), None, None));
        assert!(Font::from_bytes(&bytes[1..]).is_none());
    }
}
