//! Bytes to text, as editors save it.

use encoding_rs::UTF_8;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: the text is not valid {encoding}")]
pub struct TextError {
    pub line: usize,
    pub encoding: &'static str,
}

/// Reads UTF-8, or UTF-16 with a byte order mark. The mark is dropped.
pub fn decode_text(bytes: &[u8]) -> Result<String, TextError> {
    let (text, encoding, malformed) = UTF_8.decode(bytes);
    if malformed {
        let sound = text.chars().take_while(|&letter| letter != char::REPLACEMENT_CHARACTER);
        return Err(TextError { line: 1 + sound.filter(|&letter| letter == '\n').count(), encoding: encoding.name() });
    }
    Ok(text.into_owned())
}
