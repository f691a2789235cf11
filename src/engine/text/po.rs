//! A gettext file in which each message's context is its key.

use encoding_rs::{Encoding, UTF_8};
use thiserror::Error;

use super::Catalog;

/// Stands before the file's own header, which `polib` would insist on and be strict about.
const HEADER: &str = "msgid \"\"\nmsgstr \"Language:\"\n\n";

#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{cause}")]
pub struct PoError {
    pub line: u32,
    pub cause: String,
}

/// Counts of messages, as `msgfmt --statistics` gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub translated: usize,
    pub fuzzy: usize,
    pub untranslated: usize,
}

#[derive(Debug)]
pub struct PoFile {
    /// The messages that are translated and not marked fuzzy.
    pub catalog: Catalog,
    pub progress: Progress,
    source: String,
}

impl PoFile {
    pub fn read(bytes: &[u8]) -> Result<Self, PoError> {
        let source = formats::decode_text_as(bytes, declared_charset(bytes)?).map_err(|error| PoError {
            line: error.line as u32,
            cause: format!("the text is not valid {}: see to the charset in the header", error.encoding),
        })?;
        let source = if source.contains('\r') { source.replace("\r\n", "\n").replace('\r', "\n") } else { source };
        let messages = polib::po_file::parse_from_reader(tidied(&source)?.as_bytes())
            .map_err(|error| PoError { line: 1, cause: error.to_string() })?;
        let (mut catalog, mut progress) = (Catalog::default(), Progress::default());
        for message in messages.messages().filter(|message| message.msgctxt().is_some() || !message.msgid().is_empty())
        {
            if !message.is_translated() {
                progress.untranslated += 1;
            } else if message.is_fuzzy() {
                progress.fuzzy += 1;
            } else {
                progress.translated += 1;
                catalog
                    .0
                    .extend(message.msgctxt().zip(message.msgstr().ok()).map(|(key, text)| (key.into(), text.into())));
            }
        }
        Ok(Self { catalog, progress, source })
    }

    pub fn line_of(&self, key: &str) -> Option<usize> {
        let quoted = format!("\"{key}\"");
        let is_context = |line: &str| line.trim().strip_prefix("msgctxt").is_some_and(|rest| rest.trim() == quoted);
        self.source.lines().position(is_context).map(|index| index + 1)
    }
}

/// The header is ASCII in every charset, so it can be read before the charset is known.
fn declared_charset(bytes: &[u8]) -> Result<&'static Encoding, PoError> {
    let line_end = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let lines = bytes.split(|&byte| byte == line_end).map(|line| String::from_utf8_lossy(line).trim().to_lowercase());
    let mut header = (1..)
        .zip(lines)
        .filter(|(_, text)| !text.starts_with('#'))
        .take_while(|(_, text)| !text.starts_with("msgctxt"));
    let Some((line, label)) = header.find_map(|(line, text)| {
        Some((line, text.split_once("charset=")?.1.split(['\\', '"', ';']).next()?.trim().to_owned()))
    }) else {
        return Ok(UTF_8);
    };
    // Gettext's template leaves a placeholder, and its names for the code pages of Windows are not the web's.
    let web_label = match &*label {
        "charset" => "utf-8",
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        other => other,
    };
    let charset = Encoding::for_label(web_label.as_bytes()).map(Encoding::output_encoding);
    charset.ok_or_else(|| PoError { line, cause: format!("no charset is called {label}") })
}

/// `polib` names no line, skips or panics on a malformed one, and needs exactly one blank line before each message.
fn tidied(source: &str) -> Result<String, PoError> {
    let mut tidy = String::with_capacity(source.len()) + HEADER;
    let (mut field, mut is_fuzzy) = ("", false);
    for (line, text) in (1..).zip(source.lines().map(str::trim)) {
        let refusal = |cause: &str| PoError { line, cause: cause.to_owned() };
        if let Some(comment) = text.strip_prefix('#') {
            // The flags of an obsolete message go with it.
            is_fuzzy =
                !comment.starts_with('~') && (is_fuzzy || (comment.starts_with(',') && comment.contains("fuzzy")));
        }
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        let (keyword, quoted) = text.split_at(text.find('"').unwrap_or(text.len()));
        let keyword = keyword.trim_end();
        let is_between_messages = field.is_empty() || field.starts_with("msgstr");
        let is_in_order = match keyword {
            "" => !field.is_empty(),
            "msgctxt" => is_between_messages,
            "msgid" => is_between_messages || field == "msgctxt",
            "msgid_plural" | "msgstr" => field == "msgid",
            _ if keyword.starts_with("msgstr[") => field == "msgid_plural" || field.starts_with("msgstr["),
            _ => false,
        };
        if !is_in_order {
            return Err(refusal("expected msgctxt, msgid and msgstr, in that order"));
        }
        check_string(quoted).map_err(refusal)?;
        if is_between_messages && matches!(keyword, "msgctxt" | "msgid") {
            tidy.push_str(if std::mem::take(&mut is_fuzzy) { "\n#, fuzzy\n" } else { "\n" });
        }
        if !keyword.is_empty() {
            field = keyword;
            tidy.extend([keyword, " "]);
        }
        tidy.extend([quoted, "\n"]);
    }
    Ok(tidy)
}

fn check_string(quoted: &str) -> Result<(), &'static str> {
    let mut bytes = quoted.bytes().skip(1);
    while let Some(byte) = bytes.find(|byte| matches!(byte, b'"' | b'\\')) {
        match (byte, bytes.next()) {
            (b'"', None) => return Ok(()),
            (b'"', _) => return Err("a quotation mark inside a string is written \\\""),
            (_, Some(b'n' | b'r' | b't' | b'"' | b'\\')) => {}
            _ => return Err("a backslash is written \\\\"),
        }
    }
    Err("a quotation mark is missing")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SAMPLE: &str = r#"msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

#, fuzzy
#~ msgid "Obsolete"
#~ msgstr "古"

msgctxt "greeting"
msgid "Hello, {name}"
msgstr "{name}殿、"
"功能表"

#, c-format, fuzzy
msgctxt "guess"
msgid "Guess"
msgstr "推"

msgctxt "empty"
msgid "Empty"
msgstr ""
"#;

    fn assert_is_the_sample(bytes: &[u8]) {
        let file = PoFile::read(bytes).unwrap();
        assert_eq!(file.catalog.entries().collect::<Vec<_>>(), [("greeting", "{name}殿、功能表")]);
        assert_eq!(file.progress, Progress { translated: 1, fuzzy: 1, untranslated: 1 });
    }

    #[test]
    fn keeps_only_finished_translations_however_the_file_is_spaced() {
        let headless = SAMPLE.split_once("\n\n").unwrap().1;
        for source in [
            SAMPLE,
            &SAMPLE.replace('\n', " \r\n\r\n  "),
            &SAMPLE.replace("\n\n", "\n"),
            &SAMPLE.replace('\n', "\r"),
            headless,
        ] {
            assert_is_the_sample(source.as_bytes());
        }
    }

    /// The second byte of 功 in Big5, and of 表 in Shift_JIS, is a backslash.
    #[test]
    fn reads_the_charset_that_the_header_declares() {
        for label in ["GBK", "gb2312", "Big5", "Shift_JIS", "EUC-JP", "EUC-KR"] {
            let source = SAMPLE.replace("UTF-8", label);
            assert_is_the_sample(&Encoding::for_label(label.as_bytes()).unwrap().encode(&source).0);
        }
    }

    #[test]
    fn names_the_line_of_a_fault() {
        let faults = [
            ("UTF-8", "Klingon", 2),
            ("功能表\"", "功能表", 11),
            ("功能表", "功\"能", 11),
            ("功能表", "C:\\games", 11),
            ("msgid \"Guess", "msgd \"Guess", 15),
            ("msgstr \"推\"", "", 18),
        ];
        for (sound, broken, line) in faults {
            assert_eq!(PoFile::read(SAMPLE.replace(sound, broken).as_bytes()).unwrap_err().line, line, "{broken}");
        }
        assert_eq!(PoFile::read(&encoding_rs::SHIFT_JIS.encode(SAMPLE).0).unwrap_err().line, 6);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn a_damaged_file_is_read_or_refused_at_one_of_its_lines(at in 0..SAMPLE.len(), cut in 0..9_usize, noise in "[\"#, \nm赤\\\\]{0,3}") {
            let mut source = SAMPLE.as_bytes().to_vec();
            source.splice(at..SAMPLE.len().min(at + cut), noise.bytes());
            if let Err(error) = PoFile::read(&source) {
                prop_assert!((1..=source.split(|&byte| byte == b'\n').count()).contains(&(error.line as usize)));
            }
        }
    }
}
