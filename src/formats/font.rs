//! One-bit glyphs of up to 16x16 pixels, found by character.
//!
//! A font is a count of runs, the runs, the left halves of its glyphs, then their right halves: like lies beside like,
//! which saves a third once it is compressed. Numbers are little-endian and of 16 bits.

use std::collections::BTreeMap;

use crate::Archive;

/// The first of some consecutive characters, and the index of its glyph.
type Run = [[u8; 2]; 2];
/// The advance, then eight pixels of each row.
type LeftHalf = [u8; 17];
type RightHalf = [u8; 16];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glyph {
    /// How far the pen moves on.
    pub advance: u8,
    /// Top row first; the highest bit is the leftmost pixel.
    pub rows: [u16; 16],
}

/// Two are equal if they are the same bytes in memory.
#[derive(Clone, Copy, Debug)]
pub struct Font<'a> {
    runs: &'a [Run],
    lefts: &'a [LeftHalf],
    rights: &'a [RightHalf],
}

impl PartialEq for Font<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.lefts, other.lefts)
    }
}

impl<'a> Font<'a> {
    pub fn from_bytes(bytes: &'a [u8]) -> Option<Self> {
        let (&count, rest) = bytes.split_first_chunk()?;
        let (runs, halves) = rest.split_at_checked(usize::from(u16::from_le_bytes(count)) * size_of::<Run>())?;
        let glyphs = halves.len() / size_of::<(LeftHalf, RightHalf)>();
        let (lefts, rights) = halves.split_at(glyphs * size_of::<LeftHalf>());
        (rights.len() == glyphs * size_of::<RightHalf>()).then(|| Self {
            runs: bytemuck::cast_slice(runs),
            lefts: lefts.as_chunks().0,
            rights: rights.as_chunks().0,
        })
    }

    pub fn encode(glyphs: &BTreeMap<u16, Glyph>) -> Vec<u8> {
        let begins_run = |(_, code): &(u16, &u16)| code.checked_sub(1).is_none_or(|last| !glyphs.contains_key(&last));
        let runs: Vec<_> = (0..=u16::MAX).zip(glyphs.keys()).filter(begins_run).map(|(at, &code)| [code, at]).collect();
        let numbers = [runs.len() as u16].into_iter().chain(runs.into_iter().flatten());
        let half = |glyph: &Glyph, side: usize| glyph.rows.map(|row| row.to_be_bytes()[side]);
        let lefts = glyphs.values().flat_map(|glyph| [glyph.advance].into_iter().chain(half(glyph, 0)));
        let rights = glyphs.values().flat_map(|glyph| half(glyph, 1));
        numbers.flat_map(u16::to_le_bytes).chain(lefts).chain(rights).collect()
    }

    #[inline]
    pub fn glyph(&self, character: char) -> Option<Glyph> {
        let index = self.index_of(character as usize)?;
        let ([advance, left @ ..], right) = (self.lefts.get(index)?, self.rights.get(index)?);
        Some(Glyph { advance: *advance, rows: std::array::from_fn(|y| u16::from_be_bytes([left[y], right[y]])) })
    }

    fn index_of(&self, code: usize) -> Option<usize> {
        let numbers = |run: &Run| run.map(|number| usize::from(u16::from_le_bytes(number)));
        let (before, after) = self.runs.split_at(self.runs.partition_point(|run| numbers(run)[0] <= code));
        let [first, start] = numbers(before.last()?);
        let end = after.first().map_or(self.lefts.len(), |next| numbers(next)[1]);
        Some(start + code.checked_sub(first)?).filter(|&index| index < end)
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
        let bytes = Font::encode(&[('a' as u16, Glyph::default()), ('b' as u16, red), ('赤' as u16, red)].into());
        let font = Font::from_bytes(&bytes).unwrap();
        assert_eq!((font.glyph('赤'), font.glyph('壁'), font.glyph('𠮷')), (Some(red), None, None));
        assert_eq!(['`', 'a', 'b', 'c'].map(|it| font.glyph(it)), [None, Some(Glyph::default()), Some(red), None]);
        assert!(Font::from_bytes(&bytes[..bytes.len() - 1]).is_none());
    }
}
