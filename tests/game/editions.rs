//! What a translator or a modder does: export, edit, check and look.

use std::fs;

use encoding_rs::{EUC_KR, GBK};
use engine::text::{PoFile, Progress, Size};
use engine::{Input, Key, Keyboard, Point, SCREEN};
use formats::Files;
use library::Library;
use screens::{Game, Launch, Route};
use tempfile::{TempDir, tempdir};

use crate::player::{Player, library};
use crate::program::{output_of, refusal_of};

fn mod_of(files: &[(&str, &[u8])]) -> (TempDir, Library) {
    let folder = tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let files = Files::with_mod(content::archive(), folder.path()).unwrap();
    (folder, Library { files })
}

fn translation(charset: &str, strings: &[(&str, &str)]) -> String {
    let messages = strings.iter().map(|(key, text)| format!("\nmsgctxt \"{key}\"\nmsgid \"-\"\nmsgstr \"{text}\"\n"));
    format!("msgid \"\"\nmsgstr \"Content-Type: text/plain; charset={charset}\\n\"\n{}", messages.collect::<String>())
}

fn player_on(library: Library, locale: &str, route: Route) -> Player {
    Player::new(Game::new(library, Launch { system_locale: Some(locale.into()), ..Launch::default() }).unwrap(), route)
}

#[test]
fn a_new_language_is_offered_and_borrows_what_it_lacks_from_english() {
    let portuguese = translation("UTF-8", &[("language.name", "Português"), ("options.heading", "Opções")]);
    let (_folder, library) = mod_of(&[("lang/pt_BR.po", portuguese.as_bytes())]);
    let mut player = player_on(library.clone(), "C", Route::Options);
    player.click_text("English").click_text("Português");
    assert!(player.reads("Opções") && player.reads("Back"));
    assert!(player_on(library, "pt_BR.UTF-8", Route::Options).reads("Opções"));
}

#[test]
fn a_correction_in_a_period_charset_leaves_the_rest_of_its_language() {
    let correction = translation("EUC-KR", &[("options.heading", "환경 설정")]);
    let (_folder, modded) = mod_of(&[("lang/ko.po", &EUC_KR.encode(&correction).0)]);
    let player = player_on(modded, "ko_KR", Route::Options);
    assert!(player.reads("환경 설정") && player.reads(&library().words("ko").unwrap().get("button.back")));
}

#[test]
fn a_period_font_draws_the_glyphs_that_it_has() {
    let mut font = vec![0; 87 * 94 * 32];
    let [row, column] = GBK.encode("赤").0[..] else { panic!("赤 is in GB 2312") };
    font[(usize::from(row - 0xa1) * 94 + usize::from(column - 0xa1)) * 32..][..32].fill(0xff);
    let (_folder, modded) = mod_of(&[("font/hzk16", &font)]);
    let inked = |library: &Library, language, text| {
        let mut surface = engine::Surface::new(SCREEN.w, 20);
        let ink = engine::text::Ink::PLAIN.sized(Size::Normal);
        library.typeface(language).unwrap().draw(&mut surface.canvas(), text, Point::default(), ink);
        surface.pixels().iter().filter(|&&pixel| pixel != 0).count()
    };
    assert_eq!(inked(&modded, "zh-CN", "赤"), 16 * 16);
    assert_eq!(inked(&modded, "zh-CN", "壁"), inked(&library(), "zh-CN", "壁"));
    assert_eq!(inked(&modded, "ja", "赤"), inked(&library(), "ja", "赤"));

    let (_folder, cut) = mod_of(&[("font/ja.hzk", &font[1..])]);
    assert!(cut.typeface("ja").unwrap_err().to_string().contains("ja.hzk"));
}

#[test]
fn an_input_method_composes_in_a_field_and_is_off_in_battle() {
    let home = tempdir().unwrap();
    let mut player = Player::at_title(Some(home.path()));
    player.choose("title.skirmish").choose("skirmish.start").wait(0.4);
    player.press(Key::F10).choose("saves.save.heading").wait(0.4);
    assert!(player.host.wish.typing_in.is_some());
    // H would select the headquarters, and Escape would leave the screen.
    player.send(Input::Keyboard(Keyboard::Composing("chibi".into()))).press(Key::H).press(Key::Escape);
    assert!(player.reads("chibi"));
    assert!(player.send(Input::Keyboard(Keyboard::Text("赤壁".into()))).find("赤壁").is_some());

    player.press(Key::Escape).wait(0.4);
    assert!(player.host.wish.typing_in.is_none());
    if player.sees("pause.resign") {
        player.press(Key::Escape);
    }
    let headquarters = player.word("building.headquarters");
    assert_eq!(player.find(&headquarters), None);
    assert!(player.press(Key::H).find(&headquarters).is_some());
}

#[test]
fn export_overwrites_nothing() {
    let (folder, _) = mod_of(&[("mine/lang/ko.po", b"my work")]);
    assert!(refusal_of(folder.path(), "mod export mine", 1).contains("ko.po"));
    assert_eq!(fs::read(folder.path().join("mine/lang/ko.po")).unwrap(), b"my work");
    assert!(!folder.path().join("mine/data").exists());
}

#[test]
fn check_names_the_line_of_each_fault_put_into_an_exported_mod() {
    let home = tempdir().unwrap();
    output_of(home.path(), "mod export mine");
    let file = home.path().join("mine/lang/ja.po");
    let mut lines: Vec<_> = fs::read_to_string(&file).unwrap().lines().map(String::from).collect();
    let faults = [
        ("button.yes", "", "there is no translation"),
        ("skirmish.size", "{sets}", "the placeholders"),
        ("button.no", "𠮷", "no font has"),
        ("options.heading", "あまりにも長すぎてボタンに入らない言葉", "overflows on the title screen"),
    ];
    let expected = faults.map(|(key, text, complaint)| {
        let index = lines.iter().position(|line| *line == format!("msgctxt \"{key}\"")).unwrap();
        lines[index + 2] = format!("msgstr \"{text}\"");
        format!("ja.po:{}: {key}: {complaint}", index + 1)
    });
    fs::write(file, lines.join("\r\n")).unwrap();
    let complaints = refusal_of(home.path(), "check mine", 1);
    assert!(expected.iter().all(|line| complaints.contains(line)) && complaints.contains("4 fault"), "{complaints}");
}

/// Real translations are not kept here. The test runs where a folder of them, with `expected.tsv`, is to be had.
#[test]
fn other_programs_translations_load_with_the_counts_of_msgfmt() {
    let Some(corpus) = crate::program::corpus() else { return };
    let expected = fs::read_to_string(corpus.join("expected.tsv")).unwrap();
    let rows: Vec<_> = expected.lines().filter_map(|row| row.split_once(".po\t")).collect();
    assert!(!rows.is_empty());
    for (name, facts) in rows {
        let file = PoFile::read(&fs::read(corpus.join(format!("{name}.po"))).unwrap());
        let Progress { translated, fuzzy, untranslated } =
            file.unwrap_or_else(|error| panic!("{name}: {error:?}")).progress;
        let counts = format!("\ttranslated={translated}\tfuzzy={fuzzy}\tuntranslated={untranslated}\t");
        assert!(facts.contains(&counts), "{name}: {counts} against {facts}");
    }
}
