use std::fs;

use formats::{Archive, ArchiveWriter, ENTRY_LIMIT, FileError, Files, TextError, decode_text};
use tempfile::TempDir;

fn archive() -> Archive<'static> {
    let mut writer = ArchiveWriter::default();
    writer.add_bytes("lang/en.po", b"packed en");
    writer.add_bytes("lang/zh-CN.po", b"packed zh");
    Archive::open(writer.finish().leak()).unwrap()
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

#[test]
fn loose_files_override_and_add_in_any_letter_case() {
    let folder = folder(&[("Lang/ZH-cn.PO", b"loose zh"), ("Lang/pt-BR.PO", b"loose pt"), ("Lang/.swap", b"")]);
    let files = Files::with_mod(archive(), folder.path()).unwrap();
    assert_eq!(files.list("lang/"), ["lang/en.po", "lang/pt-BR.po", "lang/zh-CN.po"]);
    let texts = files.list("lang/").into_iter().map(|name| files.text(&name).unwrap());
    assert_eq!(texts.collect::<Vec<_>>(), ["packed en", "loose pt", "loose zh"]);
    assert_eq!(files.origin("lang/en.po"), "lang/en.po");
    assert_eq!(files.origin("lang/zh-CN.po"), folder.path().join("Lang").join("ZH-cn.PO").display().to_string());
}

#[test]
fn nothing_outside_the_folder_is_read() {
    let folder = folder(&[("beside.txt", b"beside"), ("mod/inside.txt", b"inside")]);
    let (beside, root) = (folder.path().join("beside.txt"), folder.path().join("mod"));
    let files = Files::with_mod(archive(), &root).unwrap();
    assert!(files.bytes("../beside.txt").is_err() && files.bytes(beside.to_str().unwrap()).is_err());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&beside, root.join("link.txt")).unwrap();
        assert!(matches!(Files::with_mod(archive(), &root), Err(FileError::Outside(_))));
    }
}

#[test]
fn errors_name_the_real_file() {
    let folder = folder(&[("bad.txt", b"one\ntwo \xff"), ("huge.txt", b"")]);
    let path = |name| folder.path().join(name);
    fs::File::create(path("huge.txt")).unwrap().set_len(ENTRY_LIMIT as u64 + 1).unwrap();
    let files = Files::with_mod(archive(), folder.path()).unwrap();
    let message = format!("{}: line 2: the text is not valid UTF-8", path("bad.txt").display());
    assert_eq!(files.text("bad.txt").unwrap_err().to_string(), message);
    assert!(matches!(files.bytes("huge.txt"), Err(FileError::TooLarge(named)) if named == path("huge.txt")));
    assert!(matches!(Files::with_mod(archive(), &path("absent")), Err(FileError::Unreadable { .. })));
}

#[test]
fn notepad_encodings_read_alike() {
    let units = || "\u{feff}赤壁".encode_utf16();
    let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
    for bytes in ["赤壁".as_bytes(), "\u{feff}赤壁".as_bytes(), &little, &big] {
        assert_eq!(decode_text(bytes).as_deref(), Ok("赤壁"));
    }
    assert_eq!(decode_text(b"a\rb\r\n\rc\n").as_deref(), Ok("a\nb\n\nc\n"));
    assert_eq!(decode_text(&little[..5]), Err(TextError { line: 1, encoding: "UTF-16LE" }));
}
