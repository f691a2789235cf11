//! The 16x16 fonts of DOS: `HZK16` and its kin.
//!
//! Such a file has no header. It holds 32 bytes for each cell of a 94x94 character set, row by row.

use std::collections::BTreeMap;

use encoding_rs::Encoding;

use crate::Glyph;

const SIDE: usize = 94;
const CELL_BYTES: usize = 32;
/// The byte that stands for the first row, or the first column, in an EUC encoding.
const FIRST: u8 = 0xa1;

/// The glyphs that are not blank, by character. None unless the file is whole cells, and no more than the set has.
pub fn read_hzk16(bytes: &[u8], euc: &'static Encoding) -> Option<BTreeMap<u16, Glyph>> {
    let (cells, rest) = bytes.as_chunks::<CELL_BYTES>();
    let glyph = |(index, cell): (usize, &[u8; CELL_BYTES])| {
        let code = [index / SIDE, index % SIDE].map(|place| FIRST + place as u8);
        let character = euc.decode_without_bom_handling_and_without_replacement(&code)?.chars().next()?;
        let rows = std::array::from_fn(|row| u16::from_be_bytes([cell[2 * row], cell[2 * row + 1]]));
        (rows != [0; 16]).then_some((u16::try_from(character).ok()?, Glyph { advance: 16, rows }))
    };
    (rest.is_empty() && (1..=SIDE * SIDE).contains(&cells.len()))
        .then(|| cells.iter().enumerate().filter_map(glyph).collect())
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_JP, GBK};

    use super::*;

    #[test]
    fn a_cell_is_found_by_its_row_and_column() {
        // The first character of row 16 begins the hanzi of GB 2312, and the kanji of JIS X 0208.
        let mut file = vec![0; 15 * SIDE * CELL_BYTES];
        file.extend(0..32);
        for (encoding, character) in [(GBK, '啊'), (EUC_JP, '亜')] {
            let glyphs = read_hzk16(&file, encoding).unwrap();
            assert_eq!(glyphs.keys().collect::<Vec<_>>(), [&(character as u16)]);
            assert_eq!(glyphs[&(character as u16)].rows[..2], [0x0001, 0x0203]);
        }
    }

    #[test]
    fn other_sizes_are_refused() {
        for size in [0, 33, (SIDE * SIDE + 1) * CELL_BYTES] {
            assert_eq!(read_hzk16(&vec![1; size], GBK), None);
        }
    }
}
