//! Fits text into a width, breaking where Unicode allows.

use icu_segmenter::LineSegmenter;
use icu_segmenter::options::{LineBreakOptions, LineBreakWordOption};

use super::{Size, Typeface};

impl Typeface {
    /// The lines of a text. A word wider than a line is cut.
    pub fn wrap<'a>(&self, text: &'a str, width: i32) -> Vec<&'a str> {
        let mut options = LineBreakOptions::default();
        options.word_option = self.keeps_words_whole.then_some(LineBreakWordOption::KeepAll);
        let segmenter = LineSegmenter::new_for_non_complex_scripts(options);
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let room = self.prefix_within(rest, width).len();
                let last_break =
                    segmenter.segment_str(rest).take_while(|&end| rest[..end].trim_end().len() <= room).last();
                let end = last_break.filter(|&end| end > 0).unwrap_or(rest.ceil_char_boundary(room.max(1)));
                lines.push(rest[..end].trim_end());
                rest = &rest[end..];
                if rest.is_empty() {
                    break;
                }
            }
        }
        lines
    }

    /// The longest start of a line that fits a width.
    pub fn prefix_within<'a>(&self, text: &'a str, mut width: i32) -> &'a str {
        let overflow = text.char_indices().find(|(_, character)| {
            width -= self.width(character.encode_utf8(&mut [0; 4]), Size::Normal);
            width < 0
        });
        &text[..overflow.map_or(text.len(), |(index, _)| index)]
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::typeface;

    #[test]
    fn breaks_between_words_and_cuts_only_what_cannot_fit() {
        assert_eq!(typeface().wrap("wind and fire\n\nunquenchable", 64), ["wind and", "fire", "", "unquench", "able"]);
    }

    #[test]
    fn no_line_starts_with_closing_punctuation() {
        assert_eq!(typeface().wrap("万事俱备，只欠东风。", 64), ["万事俱", "备，只欠", "东风。"]);
    }

    #[test]
    fn korean_words_stay_whole() {
        let korean = crate::text::Typeface { keeps_words_whole: true, ..typeface() };
        assert_eq!(korean.wrap("적벽 동남풍", 64), ["적벽", "동남풍"]);
    }
}
