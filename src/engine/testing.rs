//! What the crate's tests share.

use std::sync::LazyLock;

use formats::{Font, Glyph};
use proptest::test_runner::{Config, RngSeed};

use crate::text::Typeface;

/// Blank glyphs, 8 wide for ASCII and 16 for the rest.
pub fn typeface() -> Typeface {
    static FONT: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let glyph = |code| (code, Glyph { advance: if code < 128 { 8 } else { 16 }, ..Glyph::default() });
        Font::encode(&(0..=u16::MAX).map(glyph).collect())
    });
    let font = Font::from_bytes(&FONT).unwrap();
    Typeface { base: font, rare: None, small: font, local_forms: None, keeps_words_whole: false }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(208), failure_persistence: None, ..Config::default() }
}
