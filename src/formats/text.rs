//! Bytes to text, as editors save it.

use encoding_rs::{Encoding, UTF_8};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: the text is not valid {encoding}")]
pub struct TextError {
    pub line: usize,
    pub encoding: &'static str,
}

/// Reads UTF-8, or UTF-16 with a byte order mark. The mark is dropped, and every line end becomes a line feed.
pub fn decode_text(bytes: &[u8]) -> Result<String, TextError> {
    decode_text_as(bytes, UTF_8)
}

/// Reads an encoding, unless a byte order mark tells of another.
pub fn decode_text_as(bytes: &[u8], encoding: &'static Encoding) -> Result<String, TextError> {
    let (text, encoding, malformed) = encoding.decode(bytes);
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
    if malformed {
        let sound = text.chars().take_while(|&letter| letter != char::REPLACEMENT_CHARACTER);
        return Err(TextError { line: 1 + sound.filter(|&letter| letter == '\n').count(), encoding: encoding.name() });
    }
    Ok(text)
}
