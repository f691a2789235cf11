//! Sizes up the codebooks of a Vorbis stream before the decoder builds them: a few bytes can ask for gigabytes.

use crate::MediaError;

/// In numbers. The codebooks of real files hold well under a million.
pub const LARGEST_CODEBOOKS: u64 = 1 << 22;
/// What an entry costs in the tree of codes, in numbers.
const TREE_COST: u64 = 16;
/// The packet's kind, and the word `vorbis`.
const PREAMBLE_BITS: u64 = 7 * 8;

struct Bits<'a> {
    bytes: &'a [u8],
    at: u64,
}

impl Bits<'_> {
    fn take(&mut self, count: u32) -> Option<u64> {
        (0..count).try_fold(0, |number, place| {
            let bit = self.bytes.get((self.at / 8) as usize)? >> (self.at % 8) & 1;
            self.at += 1;
            Some(number | u64::from(bit) << place)
        })
    }

    fn pass_lengths(&mut self, entries: u64) -> Option<()> {
        if self.take(1)? == 1 {
            self.at += 5;
            let mut left = entries;
            while left > 0 {
                left = left.checked_sub(self.take(left.ilog2() + 1)?)?;
            }
        } else {
            let is_sparse = self.take(1)? == 1;
            for _ in 0..entries {
                self.at += if is_sparse { 5 * self.take(1)? } else { 5 };
            }
        }
        Some(())
    }

    fn pass_values(&mut self, entries: u64, dimensions: u64) -> Option<()> {
        let fits = |side: &u64| side.checked_pow(dimensions as u32).is_some_and(|all| all <= entries);
        let count = match self.take(4)? {
            0 => return Some(()),
            1 => (1..=entries).take_while(fits).count() as u64,
            _ => entries * dimensions,
        };
        self.at += 64;
        let width = self.take(4)? + 1;
        self.at += 1 + count * width;
        Some(())
    }
}

/// Takes the stream's third header.
pub fn check(setup: &[u8]) -> Result<(), MediaError> {
    match size(&mut Bits { bytes: setup, at: PREAMBLE_BITS }) {
        Some(..=LARGEST_CODEBOOKS) => Ok(()),
        Some(_) => Err(MediaError::CodebooksTooLarge),
        None => Err(MediaError::damaged("its codebooks are cut short")),
    }
}

/// It stops counting once past the limit.
fn size(bits: &mut Bits) -> Option<u64> {
    let mut size = 0;
    for _ in 0..=bits.take(8)? {
        let (_mark, dimensions, entries) = (bits.take(24)?, bits.take(16)?, bits.take(24)?);
        size += entries * (dimensions + TREE_COST);
        if size > LARGEST_CODEBOOKS {
            break;
        }
        bits.pass_lengths(entries)?;
        bits.pass_values(entries, dimensions)?;
    }
    Some(size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_bytes_that_ask_for_millions_of_entries_are_refused() {
        let setup = |entries: &[u8]| [b"\x05vorbis\0BCV\x01\0", entries, &[0; 8]].concat();
        assert!(check(&setup(&[2, 0, 0])).is_ok());
        assert!(matches!(check(&setup(&[0, 0, 128])), Err(MediaError::CodebooksTooLarge)));
        assert!(matches!(check(&setup(&[0, 1, 0])), Err(MediaError::Damaged(_))));
    }
}
